"""Just enough inflection for the grammar."""

import re

_PAST = {
    "write": "wrote written", "run": "ran run", "make": "made made", "sell": "sold sold",
    "buy": "bought bought", "teach": "taught taught", "take": "took taken", "lead": "led led",
    "fly": "flew flown", "eat": "ate eaten", "build": "built built", "win": "won won", "hold": "held held",
    "grow": "grew grown", "sing": "sang sung", "have": "had had", "go": "went gone", "lie": "lay lain",
    "come": "came come", "find": "found found", "keep": "kept kept", "stand": "stood stood",
    "send": "sent sent", "show": "showed shown", "hang": "hung hung", "drive": "drove driven",
    "speak": "spoke spoken", "put": "put put", "cut": "cut cut", "pay": "paid paid", "get": "got got",
    "draw": "drew drawn", "bring": "brought brought", "know": "knew known", "give": "gave given",
    "lend": "lent lent", "feed": "fed fed", "fall": "fell fallen", "deal": "dealt dealt", "wed": "wed wed",
    "cost": "cost cost", "set": "set set", "sit": "sat sat", "meet": "met met", "read": "read read",
    "hit": "hit hit", "see": "saw seen", "do": "did done", "leave": "left left",
    "oversee": "oversaw overseen",
}  # fmt: skip
_PLURALS = {
    "person": "people",
    "have": "has",
    "go": "goes",
    "do": "does",
    "child": "children",
    "species": "species",
    "volcano": "volcanoes",
}
_DOUBLED = {
    "run",
    "win",
    "star",
    "stop",
    "ship",
    "big",
    "hot",
    "wet",
    "thin",
    "put",
    "cut",
    "get",
    "pen",
    "ban",
    "wed",
    "set",
    "sit",
    "hit",
    "fit",
    "refer",
    "control",
}
_IRREGULAR_DEGREES = {
    "good": ("better", "best"),
    "bad": ("worse", "worst"),
    "near": ("nearer", "nearest"),
    "pricey": ("pricier", "priciest"),
    "far": ("farther", "farthest"),
}


def _with_s(word: str) -> str:
    if word in _PLURALS:
        return _PLURALS[word]
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|ch|sh)$", word) else "s")


def _suffixed(word: str, ending: str) -> str:
    if word in _DOUBLED:
        return word + word[-1] + ending
    if ending != "ing" and re.search("[^aeiou]y$", word):
        return f"{word[:-1]}i{ending}"
    return (
        word[0] + "y" if word in ("lie", "tie", "die") and ending == "ing" else word.removesuffix("e")
    ) + ending


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    *before, last = head.split()
    is_plural = last.endswith("s") and not last.endswith(("ss", "us"))
    return " ".join([*before, last if is_plural else _with_s(last)]) + of + rest


def indefinite(phrase: str) -> str:
    return f"{'an' if phrase[0] in 'aeio' else 'a'} {phrase}"


def verb(phrase: str, form: str) -> str:
    """`form` is `base`, `s`, `ing`, `past` or `participle`. Words after the first stay as they are."""
    word, *rest = phrase.split()
    past, participle = _PAST[word].split() if word in _PAST else [_suffixed(word, "ed")] * 2
    forms = {"base": word, "s": _with_s(word), "ing": _suffixed(word, "ing"), "past": past}
    return " ".join([forms.get(form, participle), *rest])


def degree(adjective: str, is_superlative: bool) -> str:
    if adjective in _IRREGULAR_DEGREES:
        return _IRREGULAR_DEGREES[adjective][is_superlative]
    if adjective.startswith("-"):  # the lack of a quality, as in `least expensive`
        return f"{'least' if is_superlative else 'less'} {adjective[1:]}"
    if len(adjective) > 7 or adjective.endswith(("ed", "ent", "ar", "ant", "ful")):
        return f"{'most' if is_superlative else 'more'} {adjective}"
    return _suffixed(adjective, "est" if is_superlative else "er")
