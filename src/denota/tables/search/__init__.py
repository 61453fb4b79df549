"""Exhaustive search for table programs that give a known answer.

Only the search uses a canonical order, cue words and pruning. The decoder may write any valid program.
"""

from denota.tables.search.endings import Search

__all__ = ["Search"]
