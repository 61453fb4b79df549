"""How much the reader accepts. Past a limit it refuses at once, before memory runs out."""

from typing import NamedTuple

from denota.errors import InputError


class Limit(NamedTuple):
    most: int
    of: str

    def check(self, amount: int, place: str) -> None:
        if amount > self.most:
            raise InputError(f"{place}: over the limit of {self.most:,} {self.of}")


FILE_BYTES = Limit(2_000_000_000, "bytes in a file")
UNPACKED_BYTES = Limit(2_000_000_000, "bytes once unpacked")
COLUMNS = Limit(5_000, "columns")
CELLS = Limit(250_000_000, "cells")
SHEET_CELLS = Limit(50_000_000, "cells in a sheet")
CELL_CHARACTERS = Limit(1_000_000, "characters in a cell")
