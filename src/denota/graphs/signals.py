"""The names by which the linker describes items to the network. A model ignores any that it never learned."""

from enum import StrEnum, auto


class Feature(StrEnum):
    ENTITY = auto()
    NAME = auto()
    ALIAS = auto()
    INFLECTED = auto()
    MISSPELT = auto()
    INITIALS = auto()
    PART = auto()
    SAME_CASE = auto()
    CAPITALISED = auto()
    BEST_SPAN = auto()
    """No better match overlaps its words."""
    BEST_CANDIDATE = auto()
    FIRST_OF_SPAN = auto()
    SEVERAL_WORDS = auto()
    SCHEMA_WORD = auto()
    """Its words also name a class or a relation."""
    NAMESAKES = auto()
    HAS_NAMESAKES = auto()
    CLASS_BESIDE = auto()
    QUALIFIED = auto()
    """It is tied to what the question names next, as in `Paris, Texas`."""
    AFTER_PREPOSITION = auto()
    """In a small graph, this marks a name as surely as a capital does."""
    COMPARED = auto()
    """It comes after `than`."""
    AFFIRMED = auto()
    """It narrows a noun with no negation before it, as in `which Bach pieces are not fugues`."""
    FEW_EDGES = auto()
    MANY_EDGES = auto()
    HUB = auto()

    CLASS = auto()
    ROLE = auto()
    """The class of what a relation leads to."""
    ASKED_FOR = auto()
    """The class is what the question wants, as in `which books` and `how many books`."""
    RELATION = auto()
    REVERSED = auto()
    COMPOUND = auto()
    TO_NAMED = auto()
    TO_NAMELESS = auto()
    TO_TEXT = auto()
    TO_NUMBER = auto()
    TO_DATE = auto()
    TO_ONE = auto()
    TO_OWN_CLASS = auto()
    WHOLE_NAME_SAID = auto()
    HALF_NAME_SAID = auto()
    TARGET_SAID = auto()
    SOURCE_SAID = auto()
    OF_BEST_CANDIDATE = auto()

    NUMERAL = auto()
    IN_WORDS = auto()
    YEAR_LIKE = auto()
    DATE = auto()
    UNSPOKEN = auto()
    UNKNOWN = auto()


class Link(StrEnum):
    NAMES_ENTITY = auto()
    MAY_NAME_ENTITY = auto()
    NAMES_CLASS = auto()
    NAMES_RELATION = auto()
    PREFIX = auto()
    DIMENSION = auto()
    """An adjective or verb that goes with the relation, as `heavy` does with `weight`."""
    NAMES_TARGET = auto()
    NAMES_SOURCE = auto()
    LEADS_FROM = auto()
    LEADS_TO = auto()
    NAMES_NUMBER = auto()
    VAGUE = auto()
    UNKNOWN = auto()
    UNKNOWN_NAME = auto()
