"""The table language. Importing each module declares its operators."""

from denota.tables.operators import arithmetic, filters, groups, picks, summaries
from denota.tables.operators.types import TABLE

__all__ = ["TABLE", "arithmetic", "filters", "groups", "picks", "summaries"]
