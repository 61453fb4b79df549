"""The table language. Importing each module declares its operators."""

# A new network numbers its operators in this order, so another would change the model that a seed gives.
from denota.tables.operators import picks, groups, measures, summaries, arithmetic, filters  # noqa: F401, I001
from denota.tables.operators.types import TABLE

__all__ = ["TABLE"]
