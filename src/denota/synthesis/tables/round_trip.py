"""New questions for known programs, written by a back-translator and checked by a parser."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from denota.answering.answerer import Answerer
from denota.datasets.examples import Example
from denota.errors import InputError
from denota.language.programs import parse
from denota.language.terms import Call
from denota.language.world import World
from denota.learning.backtranslation.subwords import Pair, spell
from denota.learning.backtranslation.translator import BackTranslator
from denota.learning.settings import Settings
from denota.model import Model
from denota.options import read_date
from denota.progress import report, track
from denota.sources import Worlds
from denota.synthesis.tables.written import is_offered

_NEEDLESS_SPACE = re.compile(
    r"""
    [ ](?=[?!.,:;%)]) | (?<=[($£€\#])[ ]   # beside a mark
    | (?<=\d[ ][.:])[ ](?=\d) | (?<=\d[ ],)[ ](?=\d{3}\b)   # inside a number
    | [ ](?=['/-]) | (?<=[/-])[ ] | (?<=')[ ](?=(?:s|t|d|m|re|ve|ll)\b)   # inside a word
    """,
    re.VERBOSE,
)


def back_translated(
    examples: Sequence[Example], teachers: Sequence[Example], model: Model, seed: int
) -> list[Example]:
    """Those of `examples` whose new question survives a round trip through `model`.

    The back-translator learns from `teachers`. In both, only examples with an answer and a program count.
    """
    pairs = [Pair(spell(program), own.question) for own, program, _ in _with_programs(teachers)]
    if not pairs:
        raise InputError("no example has an answer and a program, so a back-translator cannot be trained")
    translator, _ = BackTranslator.pretrained(pairs, Settings(seed=seed), {})
    return reworded(examples, partial(translator.write, seed=seed), model, teachers)


def reworded(
    examples: Sequence[Example],
    write: Callable[[Sequence[str]], Sequence[str]],
    model: Model,
    known: Sequence[Example],
) -> list[Example]:
    """`write` gives a question for each spelt program. It must differ from those of `examples` and
    `known`, but have only their words and its program's, since subwords can join into words like "byable"."""
    originals = list(_with_programs(examples))
    texts = track(write([spell(program) for _, program, _ in originals]), "Reading back", len(originals))
    seen, kept = {_wording(own) for own in (*examples, *known)}, []
    lexicon = {word for own in (*examples, *known) for word in _words(own.question)}
    for (example, program, world), text in zip(originals, texts, strict=True):
        new = replace(example, id=f"{example.id}-back", question=_as_typed(text, program), extra={})
        coined = set(_words(new.question)).difference(lexicon, _words(spell(program)))
        if coined or _wording(new) in seen:
            continue
        if _is_read_back(new, program, world, model.answerer("table")):
            seen.add(_wording(new))
            kept.append(new)
    report(f"{len(kept):,} of {len(originals):,} back-translated questions survived a round trip.")
    return kept


def _with_programs(examples: Sequence[Example]) -> Iterator[tuple[Example, Call, World]]:
    worlds = Worlds(remember=None)
    for example in examples:
        if example.programs and example.answer is not None:
            world = worlds(example)
            with example.placing_errors():
                program = parse(example.programs[0], world.language, world.bind)
            yield example, program, world


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _wording(example: Example) -> tuple[str, ...]:
    return example.source, *re.findall(r"\w+", example.question.lower())


def _as_typed(text: str, program: Call) -> str:
    """The back-translator writes in lower case, with spaces around every mark."""
    text = _NEEDLESS_SPACE.sub("", text)
    values = (value for own in program.constants() for value in re.findall(r'"([^"]+)"', own.wording))
    for value in values:
        pattern = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", value)))
        text = re.sub(rf"(?<!\w){pattern}(?!\w)", value.replace("\\", r"\\"), text, flags=re.IGNORECASE)
    return text[:1].upper() + text[1:]


def _is_read_back(example: Example, program: Call, world: World, answerer: Answerer) -> bool:
    if not example.question or not is_offered(example.question, program, world):
        return False
    answer = answerer.ask(world, example.question, read_date(example.today), always_answer=False)
    # A reading that drops a condition is declined.
    if answer.declined or answer.answer != world.answer(program):
        return False
    # Answers such as 0, 1 and "no" often agree by chance.
    return _parts(parse(answer.program, world.language, world.bind)) == _parts(program)


def _parts(program: Call) -> Counter[str]:
    """Its operators and constants, in any order."""
    operators = (step.operator.name for step in program.steps())
    return Counter([*operators, *(constant.text for constant in program.constants())])
