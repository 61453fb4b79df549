"""How people spell plurals, numbers and dates, and how carelessly they type."""

import math
import re
from datetime import date
from random import Random

from denota.language.numerals import CARDINALS, plain
from denota.tables.literals import ordinal

_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women", "mouse": "mice"}
_UNCHANGED = {
    "staff",
    "fish",
    "sheep",
    "aircraft",
    "people",
    "deer",
    "equipment",
    "data",
    "children",
    "men",
    "women",
}
_COMMANDS = (
    "show|give|tell|find|get|list|calculate|compute|work out|figure out|please|display|return|let me|I"
)
_NUMBER_WORDS = {value: word for word, value in reversed(CARDINALS.items()) if 2 <= value <= 12}


def plural(noun: str) -> str:
    match = re.fullmatch(r"(.*?)(\w+)((?: (?:of|per|in|on|at|to|for) .*)?)", noun)
    if not match:
        return noun
    before, word, after = match.groups()
    if word in _UNCHANGED or re.search(r"([^sui]s|[^e]ed|sold|paid|\d)$", word):
        return noun
    if word.endswith("person") or word in _IRREGULAR:
        word = _IRREGULAR.get(word) or word.replace("person", "people")
    elif re.search("[^aeiou]y$", word):
        word = word[:-1] + "ies"
    elif word.endswith("sis"):
        word = word[:-2] + "es"
    else:
        word += "es" if re.search("(s|x|z|ch|sh)$", word) else "s"
    return before + word + after


def rounded(number: float, digits: int) -> float:
    return round(number, digits - 1 - math.floor(math.log10(abs(number)))) if number else 0.0


def say_count(count: int, random: Random) -> str:
    return _NUMBER_WORDS.get(count, str(count)) if random.random() < 0.3 else str(count)


def say_number(number: float, unit: str, random: Random) -> str:
    text, chance = plain(number), random.random()
    if number >= 1e9 and number % 1e8 == 0 and chance < 0.8:
        text = plain(number / 1e9) + random.choice(["bn", " billion"])
    elif number >= 1e6 and number % 1e4 == 0 and chance < 0.75:
        text = plain(number / 1e6) + random.choice(["m", "M", " million", " million"])
    elif 1e3 <= number < 1e6 and number % 100 == 0 and chance < 0.3:
        text = plain(number / 1e3) + random.choice(["k", "k", "k", "K", " thousand"])
    elif number >= 1e3 and number % 1 == 0 and chance < 0.65:
        text = f"{int(number):,}"
    elif not unit and chance < 0.1 and number % 1 == 0:
        text = _NUMBER_WORDS.get(int(number), text)
    if unit == "%":
        return text + random.choice(["%", "%", "%", " percent", ""])
    if not unit or number < 0 or random.random() < 0.4:
        return text
    if unit in "$€£¥₹":
        return f"{text} dollars" if unit == "$" and random.random() < 0.15 else unit + text
    return f"{text} {unit}"


def say_day(day: date, style: int) -> str:
    """One of the ways to write a day in full, chosen by any whole number."""
    ways = [
        f"{day}", f"{day}", f"{day:%B} {day.day}, {day.year}", f"{day.day} {day:%B} {day.year}",
        f"{day:%b} {day.day} {day.year}", f"{day:%B} {ordinal(day.day)}, {day.year}",
        f"the {ordinal(day.day)} of {day:%B} {day.year}", f"{day.day} {day:%b} {day.year}",
        f"{day.month}/{day.day}/{day.year}" if day.day > 12 else f"{day:%B} {day.day} {day.year}",
    ]  # fmt: skip
    return ways[style % len(ways)]


def tidy(text: str) -> str:
    """Settles the spaces, articles and capitals of a sentence put together from parts."""
    text = re.sub(r" ([,.?!:;])(?![\w=])", r"\1", " ".join(text.split()))
    text = re.sub(r"\ba (?=[aeioAEIO]|un[^i]|u[^nst]|hour)", "an ", text)
    text = re.sub(r"\b(the|in|for|total|average|number of) \1\b", r"\1", text, flags=re.IGNORECASE)
    text = re.sub(
        r"(?<=[?!] )[a-z]|(?<=[a-z]{3}\. )(?:how|wh|show|list|give|can|thank|it|just)",
        lambda m: m[0].capitalize(),
        text,
    )
    text = re.sub(rf"^((?:{_COMMANDS}) [^.?]*)\?", r"\1.", text.replace("the either ", "the "))
    return text[0].upper() + text[1:]


def carelessly(text: str, random: Random) -> str:
    """The text as it might be typed in a hurry."""
    if random.random() < 0.04 and (words := [*re.finditer(r"\b[A-Za-z][a-z]{5,}\b", text)]):
        word = random.choice(words)
        at = random.randrange(word.start() + 2, word.end() - 1)
        slip = random.choice([text[at + 1] + text[at], text[at + 1], text[at] + text[at : at + 2]])
        text = text[:at] + slip + text[at + 2 :]
    chance = random.random()
    if chance < 0.25:
        text = text.lower().replace("what's", random.choice(["what's", "whats"]))
    elif chance < 0.33 and text[1:2].islower():
        text = text[0].lower() + text[1:]
    return text.rstrip("?.") if random.random() < (0.7 if chance < 0.33 else 0.12) else text
