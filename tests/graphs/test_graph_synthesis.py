"""Synthetic graph examples can be written by the programmer, give their answers, and follow the seed."""

from functools import cache
from random import Random

import pytest
from graphs.small_graphs import context_of, program_of

from denota.errors import InputError
from denota.graphs import read_graph
from denota.graphs.operators import GRAPH
from denota.language.computer import Computer
from denota.language.operators import ABSENT
from denota.synthesis.graphs.generating import examples
from denota.synthesis.graphs.inventing import HELD_BLUEPRINTS, TRAINING_BLUEPRINTS, Inventor
from denota.synthesis.graphs.sketches import table_sketch, write
from denota.tables.reading import read_table


def test_examples_align_and_give_their_answers(tmp_path):
    drawn, opened = examples(tmp_path, tmp_path / "graphs", 150, seed=0, held_out=False), cache(read_graph)
    assert len(drawn) == 150
    assert 10 < sum(example.decline for example in drawn) < 35
    for example in drawn:
        world = opened(example.source)
        program = program_of(world, example.programs[0])
        computer = Computer(context_of(world, example.question), tuple(GRAPH.operators.values()))
        assert computer.rewrite(program) is not None, example.question
        if example.decline:
            assert program.operator is ABSENT
        else:
            assert tuple(world.answer(program)) == example.answer


def test_the_seed_settles_the_examples(tmp_path):
    def questions(seed):
        return [example.question for example in examples(tmp_path, tmp_path / "graphs", 20, seed, False)]

    assert questions(1) == questions(1) != questions(2)


@pytest.mark.parametrize("seed", range(8))
def test_no_naming_style_gives_two_relations_of_a_class_one_name(seed):
    rng = Random(seed)
    for blueprint in TRAINING_BLUEPRINTS + HELD_BLUEPRINTS:
        for kind in Inventor(rng).sketch("any", blueprint).kinds:
            meanings = {(way.atom, way.target.name, *way.nouns, *way.phrases) for way in kind.ways}
            assert len({meaning[:2] for meaning in meanings}) == len(meanings), blueprint[0]
            names = [f"[{measure.predicate}]" for measure in kind.measures]
            names += {way.atom for way in kind.ways}
            assert len(set(names)) == len(names), blueprint[0]


def test_a_table_is_read_as_a_graph(tmp_path):
    rows = "".join(
        f"Tree {letter * 3},{['Oak', 'Ash', 'Elm'][n % 3]},{n}\n" for n, letter in enumerate("bcdfghjklm")
    )
    (tmp_path / "trees.csv").write_text(f"Tree,Species,Height\n{rows}")
    world = read_graph(write(table_sketch("trees", read_table(tmp_path / "trees.csv")), tmp_path))
    assert world.answer(program_of(world, '(sum (filter class:[Tree] [species] "Oak") [height])')) == ["18"]


def test_a_missing_corpus_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a folder of tables"):
        examples(tmp_path / "gone", tmp_path, 1, seed=0, held_out=False)
