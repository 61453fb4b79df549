"""A run that starts from an older model can learn what the language has gained since."""

import pytest
from learning.tiny import NARROW, table_examples, write_lines

import denota
from denota.programmer import folder
from denota.tables.operators import TABLE

QUESTION = "How large is Nice?"


@pytest.fixture(scope="module")
def cities(tmp_path_factory):
    return table_examples(tmp_path_factory.mktemp("cities"))


def trained_without(cities, name, **older):
    with pytest.MonkeyPatch.context() as patch:
        for part, value in older.items():
            patch.setattr(TABLE, part, value)
        return denota.train(cities, cities.with_name(name), **NARROW, learning_rate=0.01, epochs=20)


def test_new_features_and_links_change_no_answer_until_they_are_learned(cities):
    old = trained_without(cities, "plain", features=TABLE.features[1::2], links=TABLE.links[1::2])
    new = denota.train(cities, cities.with_name("grown"), init=old.path, epochs=0)
    blueprint = folder.load(new.path).blueprint
    assert (set(blueprint.features), set(blueprint.links)) == (set(TABLE.features), set(TABLE.links))
    before, after = (
        own.ask(cities.with_name("cities.csv"), QUESTION, always_answer=True) for own in (old, new)
    )
    assert (after.program, after.confidence) == (before.program, pytest.approx(before.confidence, abs=1e-3))


def test_a_new_operator_is_learned_from_programs_that_use_it(cities):
    operators = {name: own for name, own in TABLE.operators.items() if name != "median"}
    old = trained_without(cities, "no-median", operators=operators)
    table, program = cities.with_name("cities.csv"), "(median all [Area])"
    example = {"question": "What is the median area?", "table": table.name, "programs": [program]}
    path = cities.with_name("medians.jsonl")
    write_lines(path, [example | {"answer": denota.run(table, program).answer}])
    new = denota.train(path, cities.with_name("median"), init=old.path, learning_rate=0.01)
    assert new.ask(table, example["question"], always_answer=True).program == program
