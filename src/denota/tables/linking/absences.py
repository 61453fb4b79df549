"""What to tell a user whose words match nothing in the table."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process, utils

from denota.language.operators import UNKNOWN
from denota.language.world import Context
from denota.tables.fields import Field
from denota.tables.linking.signals import Link
from denota.tables.table import Kind

MAX_COMPARED = 2000


def explain_absence(words: str, context: Context, columns: Sequence[Field]) -> str:
    own = [item for item in context.items if UNKNOWN in item.types and str(item.value) == words]
    if own and own[0].note:
        return own[0].note
    texts = [field for field in columns if field.kind is Kind.TEXT and field.coded[1]]
    missing = f'No "{words}" in this table.'
    for field in texts:
        cells = field.sources[0].encoded[1][:MAX_COMPARED].to_pylist()
        if near := process.extract(
            words, cells, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=70, limit=3
        ):
            return f"{missing} The nearest in {field.name}: {_listed([cell for cell, _, _ in near])}."
    # A name is likelier a value than a column.
    places = [place for item in own for place, _ in item.links]
    if words[0].isupper() and (home := _likely_column(places, context, texts)):
        return f"{missing} {home.name} has {_listed(home.first_values, home.coded[1])}."
    return f"{missing} Its columns are {_listed([field.name for field in columns], most=15)}."


def _likely_column(places: Sequence[int], context: Context, texts: Sequence[Field]) -> Field | None:
    """The column that is named beside these words, or else the only one that could hold them."""
    free = [
        item
        for item in context.items
        if isinstance(item.value, Field)
        and item.value in texts
        and not any(link is Link.HOLDS_CELL for _, link in item.links)
    ]
    beside = {place + step for place in places for step in (-1, 1)}
    fields: list[Field] = [item.value for item in free if not beside.isdisjoint(item.explains)]
    if not fields:
        fields = [item.value for item in free if _holds_names(item.value)]
        fields = [field for field in fields if field.coded[1] < len(field.coded[0])] or fields
    return fields[0] if len(fields) == 1 else None


def _holds_names(field: Field) -> bool:
    return not field.sources[0].is_identifier and any(
        cell[0].isupper() and len(cell) > 3 for cell in field.first_values
    )


def _listed(names: Sequence[str], total: int = 0, most: int = 6) -> str:
    shown, left = [name[:40] for name in names[:most]], max(total, len(names)) - most
    shown += [f"{left:,} more"] * (left > 0)
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else shown[0]
