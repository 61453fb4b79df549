"""The example files that the page offers."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the repository's `examples` folder inside the package.
_FOLDERS = (_PACKAGE / "examples", _PACKAGE.parents[1] / "examples")

SAMPLES = {
    "orders.csv": "A shop's sales, order by order",
    "medals.csv": "A small medal table",
    "films.ttl": "A graph of films and people",
}


def sample_path(name: str) -> Path:
    return next(folder / name for folder in _FOLDERS if folder.is_dir())
