"""A question, split into the words that links refer to."""

import re
import threading
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import groupby

import Stemmer

from denota.errors import InputError

MAX_QUESTION_LENGTH = 1000

STOP_WORDS = frozenset(
    """a about after all also am an and any are as at be been before being between both but by can could did
    do does doing during each either ever for from get give had has have having he her here him his how i if
    in into is it its list many me much my no nor not of on or other our out over per please s she should
    show so some t tell than that the their them then there these they this those to under up us was we were
    what whats when where whether which while who whom whose why will with would you your""".split()  # noqa: SIM905
)

IDLE = frozenset(
    """different distinct various individual unique separate single particular specific certain known existing
    available actual exact every whole entire kind kinds type types sort sorts find display return fetch
    identify enumerate""".split()  # noqa: SIM905
)
"""Words that narrow nothing when they stand before a noun."""

# Accents, and the vowel signs of Hebrew, Arabic and the scripts of India and South-East Asia.
_MARKS = (
    "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670\u0900-\u0963\u0981-\u09e3\u0a01-\u0a75\u0a81-\u0ae3"
    "\u0b01-\u0b63\u0b82-\u0bd7\u0c00-\u0c63\u0c81-\u0ce3\u0d00-\u0d4d\u0d57\u0d81-\u0df3\u0e31-\u0e3a\u0e47-\u0e4e"
    "\u0eb1-\u0ecd\u102b-\u103e\u17b6-\u17d3"
)
WORD = rf"[^\W_]+(?:[{_MARKS}]+[^\W_]*)*+"
_WORD = re.compile(rf"{WORD}|\S")
_CASE_CHANGE = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z]{2})(?=\d)|(?<=\d)(?=[A-Z][a-z])"
)
_IRREGULAR = {
    "won": "win", "winner": "win", "winners": "win", "lost": "loss", "lose": "loss", "loses": "loss",
    "losing": "loss", "drew": "draw", "drawn": "draw", "sold": "sale", "sell": "sale", "sells": "sale",
    "selling": "sale", "paid": "pay", "spent": "spend", "built": "build", "born": "birth", "died": "death",
    "men": "man", "women": "woman", "children": "child", "wrote": "write", "written": "write",
    "writer": "write", "writers": "write", "director": "direct", "directors": "direct", "bought": "buy",
}  # fmt: skip
_stemmers = threading.local()


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The stem of a folded word."""
    if not word.isalpha():
        return word
    if not hasattr(_stemmers, "english"):
        _stemmers.english = Stemmer.Stemmer("english")
    return str(_stemmers.english.stemWord(_IRREGULAR.get(word, word)))


def name_words(name: str) -> list[str]:
    """The folded words of a header or a relation's name, with CamelCase and snake_case taken apart."""
    return [
        fold(word)
        for word in _WORD.findall(_CASE_CHANGE.sub(" ", name))
        if word[0].isalnum() or word in "%#$"
    ]


class Question:
    """Words are runs of letters and digits, or single marks."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_QUESTION_LENGTH:
            raise InputError(
                f"question: {len(text):,} characters is over the limit of {MAX_QUESTION_LENGTH:,}"
            )
        if not any(character.isalnum() for character in text):
            raise InputError("question: it has no words")
        self.text = " ".join(unicodedata.normalize("NFC", text.encode(errors="replace").decode()).split())
        self.offsets = [match.span() for match in _WORD.finditer(self.text)]
        self.written = [self.text[start:end] for start, end in self.offsets]
        self.words = [fold(word) or word for word in self.written]
        self.stems = [stem(word) for word in self.words]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def cues(self) -> dict[str, int]:
        """What an operator's cues can name, each with its word: the words, `^first`, `-est` and `-er`."""
        endings = {
            f"-{end}": place
            for place, word in enumerate(self.words)
            for end in ("est", "er")
            if word.endswith(end)
        }
        # The `t` of `t-shirt` is not that of `isn't`.
        words = {
            word: place
            for place, word in enumerate(self.words)
            if word != "t" or not self.is_hyphenated(place)
        }
        return words | endings | {f"^{self.words[0]}": 0}

    @cached_property
    def places(self) -> list[int]:
        """Those of the words that are not marks."""
        return [place for place, word in enumerate(self.words) if word[0].isalnum()]

    def is_content(self, word: int) -> bool:
        return self.words[word][0].isalnum() and self.words[word] not in STOP_WORDS

    def is_followed_by_content(self, word: int) -> bool:
        return word + 1 < len(self) and self.is_content(word + 1)

    def is_hyphenated(self, word: int) -> bool:
        """Whether a hyphen ties this word to the next, as it does the `t` of `t-shirt`."""
        end = self.offsets[word][1]
        return self.text[end : end + 1] == "-" and self.text[end + 1 : end + 2].isalpha()

    def is_capitalised(self, word: int) -> bool:
        """Whether a word is written as a name. The first word's capital says nothing, nor does shouting."""
        is_first = word == 0 or self.words[word - 1] in ".?!"
        return (
            not is_first
            and self.written[word][0].isupper()
            and self.words[word] != "i"
            and not self.text.isupper()
        )

    def words_in(self, start: int, end: int) -> tuple[int, ...]:
        """The words that overlap these characters."""
        return tuple(word for word, (left, right) in enumerate(self.offsets) if left < end and right > start)

    def quote(self, words: Collection[int]) -> str:
        """The question's text from the first of `words` to the last."""
        return self.text[self.offsets[min(words)][0] : self.offsets[max(words)][1]]

    def runs_outside(self, explained: Collection[int]) -> Iterator[tuple[int, ...]]:
        """Each unbroken run of content words that are not in `explained`."""
        run: list[int] = []
        for word in range(len(self) + 1):
            if word < len(self) and self.is_content(word) and word not in explained:
                run.append(word)
            elif run:
                yield tuple(run)
                run = []

    def names_and_words_outside(self, explained: Collection[int]) -> Iterator[tuple[int, ...]]:
        """The same words one by one, but for capitalised neighbours, which stay together."""
        for run in self.runs_outside(explained):
            for is_name, words in groupby(run, self.is_capitalised):
                group = tuple(words)
                yield from [group] if is_name else ((word,) for word in group)


def word_before(place: int, question: Question) -> str:
    """Nothing at the question's start, where an index would come round to its last word."""
    return question.words[place - 1] if place > 0 else ""
