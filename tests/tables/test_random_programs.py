"""Any program that code assistance offers runs, reads, round-trips and agrees with DuckDB."""

import csv
import io
import math
import os
import random
from collections import Counter
from datetime import date, datetime

import duckdb
import pytest

from denota.language.computer import FIRST_OPERATOR, Computer
from denota.language.programs import parse, reading, show
from denota.language.question import Question
from denota.language.terms import ANSWER, Undefined
from denota.language.world import Context, Item
from denota.tables.operators import TABLE, matching, summaries
from denota.tables.reading import read_table
from denota.tables.results import Listing, RowSet
from denota.tables.table import Kind
from denota.tables.world import TableWorld

OPERATORS = tuple(TABLE.operators.values())
TABLES = int(os.environ.get("DENOTA_RANDOM_TABLES", "24"))
PROGRAMS_PER_TABLE = 50

CELLS = {
    "Region": ["West", "west", "East", "North West", "Île d'Or", 'the "Cape"', "50% off\\"],
    'Rep\'s "name" [x]': ["Ann", "ANN", "Bo", "Ann Lee", "Zoë", "West", "{0}"],
    "Units": ["0", "1", "2", "2", "3", "-4", "1,200"],
    "Price": ["$0.10", "$0.20", "$0.30", "$0.30", "$1.50", "-$0.30", "$1,000,000.10"],
    "t": ["0.1", "0.2", "0.3", "0.333333333333333", "-0.6", "2"],
    "_row": ["1", "2", "3", "9000000000000"],
    "Order ID": ["7", "7", "8", "12"],
    "Year": ["2019", "2020", "2020", "2021"],
    "Date": [
        "2019-12-31",
        "2020-01-01",
        "2020-03-05",
        "2020-03-05",
        "2020-03-31",
        "2021-03-05",
        "1969-07-20",
    ],
    "Shipped": ["2020-03-05 00:00", "2020-03-05 23:59", "2020-03-06 08:30", "2021-01-02 08:00"],
    "Result": ["W 21–14", "L 7–10", "W 3–0 (OT)", "L 14–21", "Bye"],
    "Place": ["Lyon, France", "Paris, france", "Lyon", "Rome, Lazio, Italy"],
    "Time": ["1:02:03", "59:10", "2:00.5", "DNF"],
    "Term": ["1990–95", "1995–2001", "2020"],
    "Opened": ["May 2005", "3 June 2020 (est.)", "Spring 2020", "March 2020"],
    "Weight": ["12", "3", "3", "7", "8", "9", "10", "3 (est.)", "unknown"],
}
LITERALS = """"west" | "Ann" | "île d'or" | "the \\"Cape\\"" | "st" | "%" | "France"
| ~"west" | ~"ann lee" | ~"w"
| {"East" "Bo"} | {"Lyon" ~"cape"} | 0 | 1 | 2 | 3 | 0.3 | -4 | 13 | 2020 | 202003 | 1..3 | 0.1..0.3
| {2019 2021} | {1..2 12} | 2020-03-05 | 2020-03-01..2020-03-31 | {2019-12-31 2021-01-01..2021-12-31}
| more/less"""
PHRASES = """west | East or North West | Ann Lee | "st" | starts with a | in 2020 | March
| Q1 2020 | on Friday | March 1-15 | 3 months ago | so far this year | summer | 2 weeks | 50 cents
| between 1 and 3 | over $0.20 | top 2 | third | 1.5k | 10% | last year | 5 March 2020 | more or less | 1990s
| after 8 am | 1:02:03 | French | Lyon | Bangkok | November to February | weekends | 3/5/2020 | 0"""


def random_world(rng):
    headers = rng.sample(sorted(CELLS), rng.randint(4, 7))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headers)
    blanks = {header: rng.choice([0, 0, 0.3]) for header in headers[1:]}
    for _ in range(rng.choice([1, 3, 8, 12, 12, 20])):
        writer.writerow("" if rng.random() < blanks.get(h, 0) else rng.choice(CELLS[h]) for h in headers)
    return TableWorld(read_table(text.getvalue().encode(), name="random.csv"))


def random_context(world, rng):
    """What the linker offers for a jumble of phrases, or anything that `denota run` would take."""
    question = Question(" ".join(rng.sample(PHRASES.split("|"), 6)))
    if rng.random() < 0.4:
        return world.link(question, date(2021, 6, 1))
    atoms = ["all", *(atom.strip() for atom in LITERALS.split("|"))]
    constants = [*map(world.bind, atoms), *world.schema.constants.values()]
    return Context(question, [Item(constant, "") for constant in constants])


def random_program(context, rng, compared):
    """Left to chance, earlier results would drown among the items, and operators that need them be rare."""
    computer = Computer(context, OPERATORS, max_expressions=rng.randint(1, 7))

    def weight(option):
        if option >= computer.first_item:
            return 1
        if option < FIRST_OPERATOR:
            return 20
        operator = OPERATORS[option - FIRST_OPERATOR]
        return 1 / (1 + compared[operator.name]) * (1 if ANSWER in operator.gives else 3)

    while True:
        state = computer.start()
        while options := state.options:
            state = computer.advance(state, rng.choices(options, [*map(weight, options)])[0])
        if state.program and (rng.random() < 0.1 or is_telling(state.program)):
            return state.program


def is_telling(program):
    """Most random programs have no result or no rows, which would test little."""
    try:
        return all(not isinstance(step.value, RowSet) or len(step.value) for step in program.steps())
    except Undefined:
        return False


def expected_rows(world, program):
    """The interpreter's result, with each cell typed as the export has it."""
    result = program.value
    if not isinstance(result, Listing):
        return [[getattr(result, "value", None) or world.answer(program)[0]]]
    columns = [
        result.rows.labels(field)
        if field.kind is Kind.TEXT or field.label
        else [
            label if math.isnan(number) else number
            for number, label in zip(
                result.rows.numbers(field).tolist(),
                result.rows.labels(field) if result.rows.grouping else [None] * len(result.rows),
                strict=True,
            )
        ]
        for field in result.fields
    ]
    return [list(row) for row in zip(*columns, strict=True)]


def comparable(cell):
    """Numbers and dates as floats, even where a `(blank)` group made their column text."""
    if cell is None:
        return cell
    try:
        return float(cell)
    except (TypeError, ValueError):
        try:
            return (datetime.fromisoformat(str(cell)) - datetime(1970, 1, 1)).total_seconds()
        except ValueError:
            return cell


def check(world, database, program):
    """Whether the program had an answer."""
    text = show(program)
    parsed = parse(text, TABLE, world.bind)
    assert show(parsed) == text
    assert reading(parsed) == reading(program)
    try:
        answer, details = world.answer(program), world.details(program)
    except Undefined:
        return False
    assert world.answer(parsed) == answer
    found = [[*map(comparable, row)] for row in database.execute(details.query).fetchall()]
    expected = [[*map(comparable, row)] for row in expected_rows(world, program)]
    assert len(found) == len(expected) == len(answer), details.query
    for row, wanted in zip(found, expected, strict=True):
        close = [
            pytest.approx(cell, rel=1e-9, abs=1e-6) if isinstance(cell, float) else cell for cell in wanted
        ]
        assert row == close, details.query
    return True


def test_random_programs_agree_with_duckdb(monkeypatch):
    database = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
    compared = Counter()
    for seed in range(TABLES):
        if seed == TABLES // 2:  # the rest are run as large tables are
            monkeypatch.setattr(matching, "MANY_VALUES", 0)
            monkeypatch.setattr(summaries, "MANY_ROWS", 0)
        rng = random.Random(seed)
        world = random_world(rng)
        database.register("exported", world.export())
        database.execute("CREATE OR REPLACE TABLE t AS FROM exported")
        for number in range(PROGRAMS_PER_TABLE):
            if number % 10 == 0:
                context = random_context(world, rng)
            program = random_program(context, rng, compared)
            try:
                if check(world, database, program):
                    compared.update(step.operator.name for step in program.steps())
            except Exception as error:
                error.add_note(f"table {seed}: {show(program)}")
                raise
    assert set(TABLE.operators) - set(compared) == {"absent"}
