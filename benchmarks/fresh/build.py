"""Run each question's SQL on its table, and write an examples file for `denota eval`."""

import argparse
import json
import math
from decimal import Decimal
from pathlib import Path

import duckdb

from denota.files import replacing

SIGNIFICANT_DIGITS = 6


def number_text(number: float) -> str:
    if math.isclose(number, round(number), rel_tol=1e-12):
        return str(round(number))
    decimals = SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(abs(number)))
    # The metric wants an exact match for a whole number, so rounding must leave a decimal.
    rounded = f"{number:.{max(decimals, 1)}f}"
    # Trailing zeros state the precision, so they go only where nothing was rounded away.
    return rounded.rstrip("0") if math.isclose(float(rounded), number, rel_tol=1e-12) else rounded


def answer_text(cell: object) -> str:
    if cell is None:
        raise ValueError("a question's SQL gave NULL, which is no answer")
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float | Decimal):
        return number_text(float(cell))
    return str(cell).strip()


def compute_answer(table: Path, sql: str) -> list[str]:
    """The distinct values in the result's first column, with the table loaded as `t`."""
    with duckdb.connect() as database:
        # Without BOOLEAN among the candidates, Yes and No stay the text that the SQL compares.
        database.execute(
            "CREATE TABLE t AS FROM read_csv(?, header = true, nullstr = ['', 'NA'],"
            " auto_type_candidates = ['BIGINT', 'DOUBLE', 'DATE', 'VARCHAR'])",
            [str(table)],
        )
        rows = database.execute(sql).fetchall()
    return list(dict.fromkeys(answer_text(row[0]) for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="the table corpus's folder of CSV files")
    parser.add_argument("out", type=Path, help="the examples file to write")
    arguments = parser.parse_args()
    lines = []
    for line in Path(__file__).with_name("questions.jsonl").read_text(encoding="utf-8").splitlines():
        entry = json.loads(line)
        table = (arguments.tables / entry["table"]).resolve()
        label = {"decline": True} if entry.get("decline") else {"answer": compute_answer(table, entry["sql"])}
        example = {"id": entry["id"], "question": entry["question"], "table": str(table), **label}
        lines.append(json.dumps(example) + "\n")
    with replacing(arguments.out) as scratch:
        scratch.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
