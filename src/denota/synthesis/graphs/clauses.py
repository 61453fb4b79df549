"""Words for a tie between the thing described and some other."""

from random import Random
from typing import NamedTuple

from denota.language.terms import Term
from denota.synthesis.graphs.english import indefinite, verb
from denota.synthesis.graphs.schema import Way

_PREPOSITIONS = {"in", "on", "at", "through", "to", "for", "from", "with", "into", "under", "of"}


class Phrase(NamedTuple):
    term: Term
    text: str
    is_plural: bool = False


class Clause(NamedTuple):
    """One condition, in the forms that a sentence may need."""

    modifier: str
    """After a noun: `that Ada wrote`."""
    main: str
    """After `which books`: `did Ada write`."""
    is_inverted: bool = False
    """Whether `main` has a subject of its own, so that `and` cannot join it to another."""


def be(is_plural: bool, is_past: bool = False) -> str:
    return [["is", "are"], ["was", "were"]][is_past][is_plural]


def have(is_plural: bool) -> str:
    return "have" if is_plural else "has"


def do(is_plural: bool, is_past: bool = False) -> str:
    return "did" if is_past else "do" if is_plural else "does"


def finite(phrase: str, is_plural: bool, is_past: bool = False) -> str:
    if phrase.startswith("be "):
        return be(is_plural, is_past) + phrase[2:]
    return verb(phrase, "past" if is_past else "base" if is_plural else "s")


def inverted(phrase: str, subject: Phrase, is_past: bool = False, negation: str = "") -> str:
    if phrase.startswith("be "):
        return f"{be(subject.is_plural, is_past)} {subject.text} {negation}{phrase[3:]}"
    return f"{do(subject.is_plural, is_past)} {subject.text} {negation}{phrase}"


def is_sole(way: Way) -> bool:
    """Whether a bare `of` or `has` can mean only this tie."""
    rivals = [other for other in way.source.ways if other.target is way.target and other is not way]
    return way.source is not way.target and all(other.to_one and other.back.to_one for other in rivals)


def tie_clause(rng: Random, way: Way, other: Phrase, is_plural: bool, is_negated: bool = False) -> Clause:
    """For things that are the source of `way`, when `other` is its target."""
    that = rng.choice(["that", "that", "which", "who" if way.source.is_person else "that"])
    no, text, is_past = "not " * is_negated, other.text, rng.random() < 0.15
    options: list[Clause] = []
    for phrase in way.phrases:
        if phrase.startswith("be "):
            main = f"{be(is_plural, is_past)} {no}{phrase[3:]} {text}"
            reduced = f"{no}{phrase[3:]} {text}"
        else:
            denied = do(is_plural, is_past) + rng.choice([" not", " not", "n't"])
            main = f"{denied} {phrase} {text}" if no else f"{finite(phrase, is_plural, is_past)} {text}"
            reduced = f"{no}{verb(phrase, 'ing')} {text}"
        options += [Clause(f"{that} {main}", main), Clause(reduced, main)]
    for phrase in way.back.phrases:
        main, (*body, last) = inverted(phrase, other, is_past, no), phrase.split()
        if no and not phrase.startswith("be "):
            options.append(Clause(f"that {text} {do(other.is_plural, is_past)} not {phrase}", main, True))
        elif not no:
            options.append(
                Clause(
                    f"{rng.choice(['that ', 'which ', ''])}{text} {finite(phrase, other.is_plural, is_past)}",
                    main,
                    True,
                )
            )
            if last in _PREPOSITIONS:
                options.append(
                    Clause(
                        f"{last} which {text} {finite(' '.join([*body, '']), other.is_plural)}", main, True
                    )
                )
        if not body and phrase != "have":
            passive = f"{no}{verb(phrase, 'participle')} by {text}"
            options.append(Clause(passive, f"{be(is_plural, is_past)} {passive}"))
    for noun in way.nouns[:2]:
        having = f"{do(is_plural)} not have" if no else have(is_plural)
        main = rng.choice([f"{having} {text} as {indefinite(noun)}", f"{having} the {noun} {text}"])
        modifiers = [
            f"whose {noun} is {no}{text}",
            f"with{'out' * is_negated} {rng.choice(['the ', ''])}{noun} {text}",
        ]
        options.append(Clause(rng.choice(modifiers), main))
    for noun in way.back.nouns[:1]:
        main = f"{be(is_plural)} {no}the {noun} of {text}"
        options.append(Clause(f"{that} {main}", main))
    if is_sole(way) and not way.back.to_one:
        word = rng.choice(["in", "in", "of"]) if way.target.is_place or not way.phrases else "of"
        main = rng.choice(
            [inverted("have", other, negation=no), f"{be(is_plural)} {no}in {text}"][: 1 + (word == "in")]
        )
        options += [Clause(f"{'outside' if no else word} {text}", main, main.startswith("do"))] * (
            3 if way.target.is_place else 1
        )
    if is_sole(way) and not way.to_one:
        main = f"{do(is_plural)} not have {text}" if no else f"{have(is_plural)} {text}"
        options += [Clause(f"with{'out' * is_negated} {text}", main)] * (1 if text[0].isupper() else 3)
    if is_sole(way) and way.target.is_category and len(text.split()) == 1:
        main = f"{be(is_plural)} {no}{text}"
        options += [Clause(f"{that} {main}", main)] * 2
    return rng.choice(options)
