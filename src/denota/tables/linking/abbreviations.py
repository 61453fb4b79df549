"""How words are shortened: to their initials, or to a few of their letters."""

from collections.abc import Iterator, Sequence

from denota.language.question import STOP_WORDS, Question

MAX_INITIALS = 5


def is_skeleton(short: str, long: str) -> bool:
    """`qty` is a skeleton of `quantity`: its letters in order, and few of them vowels."""
    letters = iter(long)
    return (
        2 <= len(short) <= min(len(long) - 1, 5)
        and short[0] == long[0]
        and sum(letter in "aeiou" for letter in short[1:]) <= (len(short) > 3)
        and all(letter in letters for letter in short)
    )


def acronyms(words: Sequence[str]) -> list[str]:
    """The initials of several words, with and without the stop words."""
    spellings = (words, [word for word in words if word not in STOP_WORDS])
    return [*dict.fromkeys("".join(word[0] for word in each) for each in spellings if len(each) > 1)]


def initials(question: Question) -> Iterator[tuple[list[int], str]]:
    """The acronyms of each short run of words, with the places of those that are not stop words."""
    places = question.places
    for start in range(len(places)):
        said: list[str] = []
        content: list[int] = []
        for place in places[start : start + MAX_INITIALS] if question.is_content(places[start]) else ():
            if not (word := question.words[place]).isalpha():
                break
            said.append(word)
            content = content + [place] * (word not in STOP_WORDS)
            if len(content) > 1 and (content[-1] == place or word == "for"):
                yield from ((content, letters) for letters in acronyms(said))


def acronym_at(place: int, question: Question) -> str:
    """The letters of a word that is written in capitals, as `EA` and `RPGs` are. Or else nothing."""
    letters = question.written[place].removesuffix("s")
    is_acronym = 2 <= len(letters) <= MAX_INITIALS and letters.isalpha() and letters.isupper()
    return letters.lower() if is_acronym and not question.text.isupper() else ""
