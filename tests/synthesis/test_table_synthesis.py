import csv
import json
import re
import subprocess
import sys
from datetime import date, timedelta
from random import Random

import pytest

from denota.datasets.examples import Example, read_examples
from denota.language.programs import parse
from denota.synthesis.tables.build import FILES, build, fold_of
from denota.synthesis.tables.edges import at_the_edges
from denota.synthesis.tables.english import plural
from denota.synthesis.tables.phrasebook import phrasebook
from denota.synthesis.tables.written import fault_in
from denota.tables.operators import TABLE
from denota.tables.reading import read_table
from denota.tables.world import TableWorld

ORDERS = """@ {name} | order, purchase
= Order ID | order number | Ref
= Placed | order date, date | Ordered On
= City | city, town | Ship City
= Product | product, item | Goods
= Revenue | revenue, takings | Net Sales | large, larger, largest / small, smaller, smallest
= Qty | quantity, units | Units
= Returned | return status | Sent Back
: Returned = Yes | were returned, came back
How much did Lisbon bring in? => (sum (where all "Lisbon" [City]) [Revenue])
average quantity by product => (show (mean_by all [Product] [Qty]))
What is the humidity? => (absent "humidity")
Takings for a value that is never said => (sum (above all 77 [Qty]) [Revenue])
"""
ANIMALS = """@ animals.csv | animal, creature
= Name | name | Called
= City | city, town | Zoo City
= Wingspan | wingspan | Span
"""
CITIES = ["Lisbon", "Porto", "Braga", "Faro"]


def name_in(fold, folder):
    return next(name for n in range(999) if fold_of(folder / (name := f"orders{n}.csv")) == fold)


def write_orders(path):
    random = Random(0)
    rows = [
        [
            f"A-{100 + n}",
            date(2024, 1, 5) + timedelta(n * 13),
            random.choice(CITIES),
            random.choice(["Kettle", "Lamp", "Toaster"]),
            random.randrange(50, 3000),
            random.randrange(1, 30),
            random.choice(["Yes", "No"]),
        ]
        for n in range(40)
    ]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(
            [["Order ID", "Placed", "City", "Product", "Revenue", "Qty", "Returned"], *rows]
        )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("synthesis")
    (folder / "written").mkdir()
    (folder / "corpus").mkdir()
    names = [name_in(fold, folder) for fold in (0, 1, 2)]
    for name in names:
        write_orders(folder / "corpus" / name)
    (folder / "corpus" / "animals.csv").write_text(
        "Name,City,Wingspan\nPip,Oslo,31\nMoss,Oslo,45\nTern,Bergen,72\nWren,Bergen,14\n"
    )
    text = "".join(ORDERS.format(name=name) for name in names) + ANIMALS
    (folder / "written" / "some.txt").write_text(text)
    build(folder / "written", folder / "corpus", folder / "out", count=400, seed=0)
    return folder


@pytest.fixture(scope="module")
def files(folder):
    return {name: read_examples(folder / "out" / f"{name}.jsonl") for name in FILES}


def test_every_example_can_be_taught_and_its_program_gives_its_answer(files):
    worlds = {}
    for example in (example for examples in files.values() for example in examples):
        if example.source not in worlds:
            worlds[example.source] = TableWorld(read_table(example.source))
        world, (program,) = worlds[example.source], example.programs
        assert fault_in(example.question, program, world) is None
        assert str(example.today) == "2025-06-15"
        assert example.decline == program.startswith("(absent")
        if not example.decline:
            assert tuple(world.answer(parse(program, TABLE, world.bind))) == example.answer


def test_a_written_question_that_cannot_be_taught_is_left_out(files):
    assert [example.question for example in files["written"]] == [
        "How much did Lisbon bring in?",
        "average quantity by product",
        "What is the humidity?",
    ]


def test_held_and_unused_tables_are_in_no_training_file(folder, files):
    sources = {name: {example.source for example in examples} for name, examples in files.items()}
    training = sources["written"] | sources["varied"] | sources["grammar"]
    held = sources["held-written"] | sources["held-grammar"]
    assert training.isdisjoint(held)
    assert any(source.endswith(name_in(1, folder)) for source in held)
    assert not any(source.endswith(name_in(0, folder)) for source in training | held)


def test_reserved_phrasings_are_only_for_measuring(files):
    assert not any("reserved_phrasing" in example.extra for example in files["grammar"])
    assert any("reserved_phrasing" in example.extra for example in files["held-grammar"])
    used, every = (
        sum(len(meaning.phrasings) for rule in phrasebook(with_reserved).values() for meaning in rule)
        for with_reserved in (False, True)
    )
    assert 0.07 < 1 - used / every < 0.13


def test_the_grammar_keeps_every_city_that_it_names(files):
    checked = 0
    for example in files["grammar"]:
        for city in CITIES if not example.decline else ():
            if re.search(rf"\b{city}\b", example.question, re.IGNORECASE):
                assert city.lower() in example.programs[0].lower(), example.question
                checked += 1
    assert checked > 20


def test_the_grammar_is_varied_and_some_of_it_unanswerable(files):
    examples = files["grammar"]
    operators = {name for example in examples for name in re.findall(r"\((\w+) ", example.programs[0])}
    assert len(examples) == 400
    assert len(operators) >= 30
    assert 0.03 < sum(example.decline for example in examples) / len(examples) < 0.15


def test_the_command_repeats_itself_with_any_number_of_processes(folder):
    command = [sys.executable, "-m", "denota.synthesis.tables", folder / "written", folder / "corpus"]
    subprocess.run([*command, "--out", folder / "again", "--count", "400", "--jobs", "2"], check=True)
    for name in FILES:
        first, second = ((folder / out / f"{name}.jsonl").read_text() for out in ("out", "again"))
        assert first == second
        assert json.loads(first.splitlines()[0])["id"] == f"{name}-1"


def test_every_rule_that_a_phrasing_names_is_there():
    rules = phrasebook(True)
    phrasings = (phrasing for rule in rules.values() for meaning in rule for phrasing in meaning.phrasings)
    named = {name for phrasing in phrasings for name in re.findall(r"<(\w+)>", phrasing)}
    assert named - {"mark", "either"} == rules.keys() - {"question", "unrelated"}


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("city", "cities"),
        ("point of sale", "points of sale"),
        ("salesperson", "salespeople"),
        ("units sold",) * 2,
    ],
)
def test_plurals(one, many):
    assert plural(one) == many


def test_limits_and_years_move_out_of_the_data_and_keep_their_programs(tmp_path):
    (tmp_path / "crew.csv").write_text(
        "Name,Age,Joined\nAna,31,2020-05-01\nBen,45,2021-02-03\nCy,52,2021-07-09\n"
    )
    asked = {
        "How many are older than 40?": "(above all 40 [Age]) (count v0)",
        "How many joined in 2021?": "(where all 2021 [Joined].year) (count v0)",
    }
    source = str(tmp_path / "crew.csv")
    originals = [Example("", question, source, False, ("2",), (own,)) for question, own in asked.items()]
    moved = list(at_the_edges(originals * 20, seed=0))
    assert {(own.programs[0].split()[0], own.answer, own.decline) for own in moved} == {
        ("(above", ("0",), False),
        ("(where", None, True),
    }
    assert "How many are older than 52?" in {own.question for own in moved}
