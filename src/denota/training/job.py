"""One training run, from top to bottom."""

import math
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

import torch
from msgspec.structs import asdict

from denota.answering.answerer import Answerer
from denota.errors import InputError
from denota.files import PathLike
from denota.learning.actor import Actor, Lesson
from denota.learning.course import run_course
from denota.learning.crew import Crew
from denota.learning.learner import Learner
from denota.learning.objectives import objective_of
from denota.learning.runs import Checkpoint, claim, load_checkpoint, save_quality
from denota.learning.settings import Settings
from denota.programmer import folder
from denota.programmer.export import export
from denota.progress import report, track
from denota.sources import Worlds
from denota.training import jargon
from denota.training.calibration import calibrate
from denota.training.splits import Splits, fingerprint, split
from denota.training.start import Start, start

EPOCHS = 4
LEAST_UPDATES, LEAST_UPDATES_FROM_A_MODEL = 400, 40
RATE, RATE_FROM_A_MODEL = 3e-3, 3e-4
MAY_CHANGE = {"device", "checkpoint_seconds", "actors", "scheduler", "lookahead"}
"""The settings that a resumed run need not keep."""


def run_job(
    files: Sequence[Path],
    out: Path,
    dev: PathLike | None,
    init: PathLike | None,
    settings: Settings,
    resume: bool,
) -> None:
    objective_of(settings)
    splits = split(files, dev, settings)
    torch.set_num_threads(1)  # more threads gain little on so small a network, and change its sums
    origin = start(splits.kind, init, settings)
    recipe = settings.model_dump(exclude=MAY_CHANGE) | {
        "examples": fingerprint([*splits.training, *splits.held_out]),
        "dev": fingerprint(splits.dev),
        "init": origin.fingerprint(),
    }
    with claim(out, recipe, resume) as began:
        splits = splits.dated(began)
        actor = Actor(settings, origin.featurizer, Worlds(remember=None))
        origin, splits = _with_vocabulary(origin, splits, actor)
        checkpoint = load_checkpoint(out)
        with _crew(actor, splits) as crew:
            learner = _learner(crew, origin, _lessons(crew, splits, checkpoint), splits.shares)
            validation = splits.dev or splits.held_out
            run_course(learner, list(crew.prepare(validation, [()] * len(validation))), out, checkpoint)

        origin.blend_back(settings.blend)
        stored = origin.stored({**export(origin.network, origin.featurizer.blueprint), **_reranker(learner)})
        if learner.back_translation_quality:
            save_quality(out, learner.back_translation_quality._asdict())
        if splits.held_out and (learner.update or settings.reranker):
            stored = replace(
                stored, judge=asdict(calibrate(Answerer(stored), splits.held_out, actor.open_world))
            )
        folder.save(stored, out)


def _with_vocabulary(origin: Start, splits: Splits, actor: Actor) -> tuple[Start, Splits]:
    """Learn the examples' jargon, and put its meanings into their questions, as answering will."""
    if not origin.graphs or actor.settings.epochs == 0:
        return origin, splits
    vocabulary = jargon.learn_vocabulary(Answerer(origin.stored({})), splits.training, actor.open_world)
    for term in vocabulary[len(origin.vocabulary) :]:
        report(f"Learned that {term.stems!r} means {term.meaning!r}.")
    training, held_out, dev = (
        [jargon.translated(example, vocabulary, actor.open_world) for example in part]
        for part in (splits.training, splits.held_out, splits.dev)
    )
    return origin._replace(vocabulary=vocabulary), Splits(training, splits.shares, held_out, dev)


def _crew(actor: Actor, splits: Splits) -> AbstractContextManager[Crew]:
    if not actor.settings.actors and actor.settings.scheduler is None:
        return nullcontext(Crew(actor))
    from denota.training.cluster import cluster

    return cluster(actor, [*splits.training, *splits.held_out, *splits.dev])


def _lessons(crew: Crew, splits: Splits, checkpoint: Checkpoint | None) -> list[Lesson]:
    count, actor = len(splits.training), crew.actor
    prepared = crew.prepare(splits.training, checkpoint.buffers if checkpoint else [None] * count)
    lessons = list(track(prepared, "Reading" if checkpoint else "Searching", count))
    if checkpoint:
        return [own._replace(explored=seen) for own, seen in zip(lessons, checkpoint.explored, strict=True)]
    if actor.settings.warm_start and actor.objective.uses_buffer:
        found = sum(bool(lesson.buffer) for lesson in lessons)
        if not found and actor.objective.draws == "nothing":
            raise InputError("no program gives the answer of any example, so there is nothing to learn from")
        report(f"{found:,} of {count:,} training examples have a program that gives their answer.")
    return lessons


def _learner(crew: Crew, origin: Start, lessons: Sequence[Lesson], shares: Sequence[float]) -> Learner:
    settings, is_trained = crew.actor.settings, bool(origin.graphs)
    least, rate = (LEAST_UPDATES_FROM_A_MODEL, RATE_FROM_A_MODEL) if is_trained else (LEAST_UPDATES, RATE)
    epochs = max(EPOCHS, least // math.ceil(len(lessons) / settings.batch_size))
    return Learner(
        crew.actor,
        origin.network,
        lessons,
        shares,
        epochs if settings.epochs is None else settings.epochs,
        rate if settings.learning_rate is None else settings.learning_rate,
        is_trained,
        crew,
        origin.graphs,
    )


def _reranker(learner: Learner) -> Mapping[str, bytes]:
    """It is a new one even after `mapo-bt`, whose own back-translator has learned from wrong programs too."""
    if not learner.actor.settings.reranker:
        return {}
    if not (translator := learner.pretrained_back_translator()):
        raise InputError("no program gives the whole answer of any example, so a reranker cannot be trained")
    return translator.export()
