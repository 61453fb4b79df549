"""One training run, from top to bottom."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from denota.answering.answerer import Answerer
from denota.errors import InputError
from denota.files import PathLike
from denota.learning.actor import Actor
from denota.learning.course import run_course
from denota.learning.learner import Learner
from denota.learning.objectives import objective_of
from denota.learning.runs import claim, load_checkpoint
from denota.learning.settings import Settings
from denota.programmer import folder
from denota.programmer.export import export
from denota.progress import report, track
from denota.sources import Worlds
from denota.training.calibration import calibrate
from denota.training.splits import fingerprint, split
from denota.training.start import start

EPOCHS = 6
LEAST_UPDATES, LEAST_UPDATES_FROM_A_MODEL = 400, 40
RATE, RATE_FROM_A_MODEL = 1.5e-3, 3e-4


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
    recipe = settings.model_dump(exclude={"device", "checkpoint_seconds"}) | {
        "init": init and str(init),
        "examples": fingerprint([*splits.training, *splits.held_out]),
        "dev": fingerprint(splits.dev),
    }
    torch.set_num_threads(1)  # more threads gain little on so small a network, and change its sums
    featurizer, network, judge = start(splits.kind, init, settings)
    with claim(out, recipe, resume):
        actor = Actor(settings, featurizer, Worlds(remember=None))
        checkpoint = load_checkpoint(out)
        lessons = [
            actor.prepare(example, checkpoint.buffers[place])._replace(explored=checkpoint.explored[place])
            if checkpoint
            else actor.prepare(example)
            for place, example in enumerate(track(splits.training, "Searching", len(splits.training)))
        ]
        found = sum(bool(lesson.buffer) for lesson in lessons)
        report(f"{found:,} of {len(lessons):,} training examples have a program that gives their answer.")
        if not found and actor.objective.draws == "nothing":
            raise InputError("no program gives the answer of any example, so there is nothing to learn from")
        validation = [actor.prepare(example, ()) for example in splits.dev or splits.held_out]

        least = LEAST_UPDATES_FROM_A_MODEL if init else LEAST_UPDATES
        epochs = max(EPOCHS, least // math.ceil(len(lessons) / settings.batch_size))
        rate = RATE_FROM_A_MODEL if init else RATE
        learner = Learner(
            actor,
            network,
            lessons,
            splits.shares,
            epochs if settings.epochs is None else settings.epochs,
            rate if settings.learning_rate is None else settings.learning_rate,
            is_trained=init is not None,
        )
        run_course(learner, validation, out, checkpoint)

        blueprint = featurizer.blueprint
        stored = folder.Stored(blueprint, export(network, blueprint), featurizer.encoder.files, asdict(judge))
        if splits.held_out and learner.update:
            judge = calibrate(Answerer(stored), splits.held_out, actor.open_world)
        folder.save(replace(stored, judge=asdict(judge)), out)
