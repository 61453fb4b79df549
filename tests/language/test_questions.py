"""Questions as words, and numbers as they are said and written."""

import pytest

from denota.errors import InputError
from denota.language.numerals import numerals, plain
from denota.language.question import Question, name_words


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,234.5 or .5", [1234.5, 0.5]),
        ("-3 and 1990-1995", [-3, 1990, 1995]),
        ("1.5k, $2m and 3 billion", [1500, 2e6, 3e9]),
        ("5 m of rope", [5]),
        ("the 2nd and the third", [2, 3]),
        ("forty-two", [42]),
        ("half a million", [500_000]),
        ("two thousand five hundred", [2500]),
        ("a hundred and fifty", [150]),
        ("two hundred and fifty thousand", [250_000]),
        ("five hundred thousand", [500_000]),
        ("between two hundred and three hundred", [200, 300]),
        ("someone in A4", []),
    ],
)
def test_numerals(text, values):
    assert [numeral.value for numeral in numerals(Question(text))] == values


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (3.0, "3"),
        (-0.0, "0"),
        (0.1 + 0.2, "0.3"),
        (2 / 3, "0.666666666667"),
        (1e-7, "0.0000001"),
        (2**50, "1125899906842624"),
    ],
)
def test_plain_numbers(number, text):
    assert plain(number) == text


def test_headers_are_taken_apart():
    assert name_words("HTTPStatus_code2 Año %") == ["http", "status", "code", "2", "ano", "%"]


def test_only_a_capital_inside_a_sentence_marks_a_name():
    question = Question("Did I see Ann? Tell me")
    assert [word for place, word in enumerate(question.written) if question.is_capitalised(place)] == ["Ann"]


@pytest.mark.parametrize(("text", "cause"), [("?!", "no words"), ("x" * 1001, "over the limit")])
def test_a_bad_question_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Question(text)
