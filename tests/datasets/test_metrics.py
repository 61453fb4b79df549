import pickle
import random
from datetime import date, timedelta

import pytest

from denota.datasets.metrics import Target
from denota.datasets.wtq_values import canonical_value
from denota.errors import InputError

VALUES = {  # expected, predicted, whether they match
    "case and outer spaces": ("West", " WEST ", True),
    "accents count": ("Peña", "Pena", False),
    "composed or not": ("Pe\u00f1a", "Pen\u0303a", True),
    "expected precision": ("97,219.37", "97219.374", True),
    "beyond expected precision": ("97,219.37", "97219.376", False),
    "half rounds either way": ("2.68", "2.675", True),
    "trailing zero is precision": ("2.50", "2.54", False),
    "prediction too coarse": ("97219.374", "97219.37", False),
    "more digits than an answer has": ("33.333333333333336", "33.3333333333", True),
    "whole is exact": ("12", "12.01", False),
    "whole with float noise": ("3", "3.0000000000000004", True),
    "whole with a point": ("12", "12.0", True),
    "large whole is exact": ("123456789012345", "123456789012346", False),
    "long identifier": ("7340019285561047213", "7340019285561047213", True),
    "neighbouring identifier": ("7340019285561047213", "7340019285561047214", False),
    "identifier through a float": ("7340019285561047213", "7.340019285561047e+18", False),
    "leading zeros lost": ("00082", "82", False),
    "leading zeros gained": ("82", "00082", False),
    "leading zeros kept": ("00082", "00082", True),
    "code like an exponent": ("1E5", "100000", False),
    "exponent": ("1.5e-07", "0.00000015", True),
    "tiny is not zero": ("0.00000000001", "0", False),
    "negative zero": ("0", "-0", True),
    "currency": ("1200", "$1,200 ", True),
    "currency expected": ("$1,200", "1200", True),
    "percent": ("48", "48%", True),
    "percent is not a fraction": ("0.48", "48%", False),
    "brackets are negative": ("-300", "(300)", True),
    "brackets are not positive": ("300", "(300)", False),
    "currency around brackets": ("-300", "$(300)", True),
    "currency in brackets": ("-300", "($300)", True),
    "sign after currency": ("-5", "$-5", True),
    "minus sign": ("-5", "−5", True),
    "plus sign": ("13", "+13%", True),
    "decimal comma": ("1234.5", "1.234,50 €", True),
    "decimal comma after zero": ("0.125", "0,125", True),
    "spaced thousands": ("1234567", "1\u00a0234\u00a0567", True),
    "lakhs": ("123456", "1,23,456", True),
    "a list is no number": ("123", "1,2,3", False),
    "units count": ("5 kg", "5 lb", False),
    "nan is text": ("NaN", "nan", True),
    "named month": ("2020-03-04", "March 4, 2020", True),
    "day first": ("2020-03-04", "Wed, 4th Mar 2020", True),
    "short year": ("1962-07-01", "7/1/62", True),
    "dotted date": ("2020-03-04", "04.03.2020", True),
    "version is no date": ("2010-02-01", "1.2.10", False),
    "unsettled order, month first": ("2020-03-04", "3/4/2020", True),
    "unsettled order, day first": ("3/4/2020", "2020-04-03", True),
    "unsettled order, padded": ("3/4/2020", "03/04/2020", True),
    "unsettled order, swapped": ("3/4/2020", "4/3/2020", False),
    "another day": ("2020-03-04", "March 5, 2020", False),
    "midnight": ("2020-03-04", "2020-03-04 00:00:00", True),
    "time of day": ("2020-03-04T13:05:00", "3/4/2020 1:05 PM", True),
    "another time": ("2020-03-04 13:05", "2020-03-04 14:05", False),
    "month": ("2020-03", "Mar 2020", True),
    "month is not its first day": ("2020-03-01", "March 2020", False),
}

WTQ = {
    "accents": ("Štadión", "stadion", True),
    "dashes and quotes": ("1990–91 ‘A’", "1990-91 'a'", True),
    "citations": ("Paris", "Paris[1][note 2]†", True),
    "leading bracket stays": ("", "[a]", False),
    "leading citation goes": ("", "[1]", True),
    "aside": ("Finland", "Finland (FIN)", True),
    "aside needs its space": ("Finland", "Finland(FIN)", False),
    "layers": ("Thriller", '"Thriller" (single)[3]', True),
    "inner quotes": ('a" and "b', '"a" and "b"', False),
    "one full stop": ("Inc", "Inc.", True),
    "only one full stop": ("Inc", "Inc..", False),
    "inner whitespace": ("New York", "New\n York", True),
    "unit in the target": ("10 years", "10", True),
    "unit in the prediction": ("10", "10 years", False),
    "commas in the target": ("1,245", "1245.0", True),
    "commas in the prediction": ("1245", "1,245", False),
    "underscores": ("1000", "1_000", False),
    "no rounding": ("3.33", "3.3333", False),
    "within a millionth": ("0.5", "0.5000009", True),
    "truncated just below a whole": ("3", "2.9999999", False),
    "leading zeros": ("7", "007", True),
    "date": ("May 9, 2004", "2004-05-09", True),
    "unknown fields must agree": ("October", "2004-10-xx", False),
    "unknown year": ("October", "XX-10-xx", True),
    "year alone": ("2004", "2004-xx-xx", True),
    "huge year": ("2004", "9" * 400 + "-xx-xx", False),
}


@pytest.mark.parametrize(
    ("metric", "expected", "predicted", "matches"),
    [
        pytest.param(metric, *case, id=f"{metric}: {name}")
        for metric, cases in (("values", VALUES), ("f1", VALUES), ("wtq", WTQ))
        for name, case in cases.items()
    ],
)
def test_one_value(metric, expected, predicted, matches):
    target = Target([expected], metric)
    assert target.admits(predicted) is matches
    assert target.reward([predicted]) == float(matches)


@pytest.mark.parametrize(
    ("metric", "expected", "predicted", "reward"),
    [
        ("values", ["a", "b"], ["B", "a", "b"], 1),
        ("values", ["a", "b"], ["a"], 0),
        ("values", ["a", "b"], ["a", "A"], 0),
        ("values", ["a"], ["a", "b"], 0),
        ("values", ["0.5"], ["0.46", "0.52"], 0),
        ("values", ["1.5", "1.52"], ["1.52", "9"], 0),
        ("values", ["1200"], ["$1,200", "1200"], 1),
        ("values", [], [], 1),
        ("values", [], ["0"], 0),
        ("values", ["0"], [], 0),
        ("wtq", ["2", "a"], ["A.", "2.0", "2"], 1),
        ("wtq", ["2"], ["2", "2 (b)"], 0),
        ("wtq", ["a", "b"], ["a", "c"], 0),
        ("f1", ["a", "b", "c"], ["a", "x"], 0.4),
        ("f1", ["0.5"], ["0.46", "0.52"], 2 / 3),
        ("f1", ["a"], ["b"], 0),
        ("f1", ["a"], [], 0),
        ("f1", [], ["a"], 0),
        ("f1", [], [], 1),
    ],
)
def test_sets(metric, expected, predicted, reward):
    assert Target(expected, metric).reward(predicted) == pytest.approx(reward)


@pytest.mark.parametrize(
    ("text", "canonical"),
    {
        "2nd": "2.0",
        "$26,000": "26000.0",
        "4.0 million": "4000000.0",
        "74 ft": "74.0",
        "12.21 (+0.7)": "12.21",
        "27 September": "xxxx-09-27",
        "December 1985": "1985-12-xx",
        "01/06/2014": "2014-01-06",
        "2012 Olympics": "2012 Olympics",
        "1986/87": "1986/87",
        "1:22": "1:22",
    }.items(),
)
def test_canonical_values_come_from_the_text(text, canonical):
    assert canonical_value(text) == canonical


def test_given_canonical_values_replace_derived_ones():
    assert Target(["Stage 3"], "wtq", ["3.0"]).admits("3")
    assert not Target(["10 years"], "wtq", ["10 years"]).admits("10")


def test_what_the_search_reads_survives_a_trip_to_a_worker():
    target = pickle.loads(pickle.dumps(Target(["$5", "5", "Oslo", "007", "2.5"], "f1")))  # noqa: S301
    assert (target.size, target.numbers) == (4, (2.5, 5))
    assert target.precision_recall(["oslo", "7"]) == (0.5, 0.25)
    assert not any(map(target.admits_number, (7, float("nan"), float("inf"), float("-inf"))))


@pytest.mark.parametrize("metric", ["values", "wtq"])
def test_a_computed_number_is_admitted_as_its_text_is(metric):
    rng = random.Random(0)
    for _ in range(300):
        numbers = [rng.uniform(-1, 1) * 10 ** rng.randint(0, 7) for _ in range(3)]
        target = Target([f"{x:,.{rng.randint(0, 4)}f}" for x in numbers], metric)
        for x in (*numbers, *target.numbers, *(x + 0.01 for x in target.numbers)):
            text = f"{x:.12g}"
            assert target.admits_number(float(text)) == target.admits(text)
        assert all(map(target.admits_number, target.numbers))


@pytest.mark.parametrize(
    "spelling", ["%m/%d/%Y", "%d/%m/%y", "%d.%m.%Y", "%Y/%m/%d", "%d-%b-%y", "%A, %B %d, %Y"]
)
def test_a_date_matches_its_iso_form_and_not_the_next_day(spelling):
    for offset in random.Random(0).sample(range(30_000), 50):
        day = date(1950, 1, 1) + timedelta(offset)
        assert Target([day.isoformat()], "values").admits(day.strftime(spelling))
        assert not Target([(day + timedelta(1)).isoformat()], "values").admits(day.strftime(spelling))


@pytest.mark.parametrize("metric", ["values", "wtq", "f1"])
def test_any_text_matches_itself(metric):
    rng = random.Random(0)
    pieces = [*'0123456789-/.,()[]$%+ :²٣"', "e+99", "xx", "May", "2020", "9" * 400]
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 7)))
        assert Target([text], metric).reward([text]) == 1


def test_unknown_metric():
    with pytest.raises(InputError, match="choose from values, wtq, f1"):
        Target(["a"], "exact")
