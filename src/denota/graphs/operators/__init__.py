"""The graph language. Importing a module declares its operators."""

from denota.graphs.operators import measures, sets, tallies  # noqa: F401
from denota.graphs.operators.types import GRAPH

__all__ = ["GRAPH"]
