import pytest

import denota
from denota.datasets.examples import Example, read_examples, write_examples
from denota.language.programs import parse
from denota.synthesis.tables.round_trip import back_translated, reworded

SALES = """City,Product,Price,Stock
Lisbon,Tea,2.5,10
Lisbon,T-Shirt,1500,20
Porto,Tea,4,30
Porto,Rice,6,40
Braga,Rice,8,50
Faro,Soap,9,60
"""
IN_LISBON = '(where all "Lisbon" [City]) (sum v0 [Stock])'
CASES = {  # the program, what the back-translator writes, and what is kept
    "faithful": (IN_LISBON, "what ' s the total stock in lisbon ?", "What's the total stock in Lisbon?"),
    "marks in a value": (
        '(where all "T-Shirt" [Product]) (sum v0 [Stock])',
        "what is the total stock of t - shirt ?",
        "What is the total stock of T-Shirt?",
    ),
    "marks in numbers": (
        "(above all 2.5 [Price]) (below v0 1000 [Price]) (count v1)",
        "how many rows have a price above 2 . 5 and below 1 , 000 ?",
        "How many rows have a price above 2.5 and below 1,000?",
    ),
    "the original wording": (IN_LISBON, "add up the stock in lisbon .", None),
    "another answer": (IN_LISBON, "what is the average stock in lisbon ?", None),
    "a condition lost": (IN_LISBON, "what is the total stock ?", None),
    "a condition added": (IN_LISBON, "what is the total stock in lisbon with a price above 1 ?", None),
    "the same answer by chance": (
        "(above all 7 [Price]) (count v0)",
        "how many rows have a price below 7 ?",
        None,
    ),
    "a coined word": (IN_LISBON, "what is the total stocke in lisbon ?", None),
    "nothing": (IN_LISBON, "", None),
}


@pytest.fixture(scope="module")
def model():
    return denota.load()


@pytest.fixture
def example(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text(SALES)
    world = denota.read(path)

    def make(question, text):
        answer = tuple(world.answer(parse(text, world.language, world.bind)))
        return Example("grammar-1", question, str(path), False, answer, (text,))

    return make


@pytest.mark.parametrize("case", CASES)
def test_only_a_new_question_that_is_read_back_is_kept_and_only_once(case, example, model):
    program, written, expected = CASES[case]
    original = example("Add up the stock in Lisbon", program)
    teacher = example("What's the total? Is it average? How many rows have a price of, and with, 5?", program)
    kept = reworded([original, original], lambda programs: [written] * len(programs), model, [teacher])
    assert [(own.question, own.programs, own.answer) for own in kept] == (
        [(expected, original.programs, original.answer)] if expected else []
    )


def test_programs_get_questions_in_their_teachers_words(example, model, tmp_path):
    asked = [(city, column) for city in ("Lisbon", "Porto", "Braga", "Faro") for column in ("Price", "Stock")]
    texts = {own: '(where all "{}" [City]) (sum v0 [{}])'.format(*own) for own in asked}
    teachers = [example(f"What is the total {own[1]} in {own[0]}?", texts[own]) for own in asked[1:]]
    examples = [example("sum it", texts[own]) for own in asked[:2]]
    examples.append(Example("", "Humidity?", examples[0].source, False, None, ('(absent "humidity")',), True))
    kept = back_translated(examples, teachers * 2, model, seed=0)
    assert [own.question for own in kept] == ["What is the total price in Lisbon?"]
    write_examples(tmp_path / "back.jsonl", kept)
    assert read_examples(tmp_path / "back.jsonl")[0].programs == examples[0].programs


def test_teachers_must_have_programs(example, model):
    with pytest.raises(denota.InputError, match="a back-translator cannot be trained"):
        back_translated([example("sum it", IN_LISBON)], [], model, seed=0)
