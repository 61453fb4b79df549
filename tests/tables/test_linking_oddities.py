"""Odd headers and questions link without a crash, and the same way whatever was asked before."""

import csv
import io
import random

import pytest
from tables.small_tables import link, world_of

HEADERS = [
    "%", "#", "$", "()", "?!", "no", "No.", "NO2", "t", "a t", "of the", "pH", "m2", "Sq Ft", "日本",
    "ﾞ", "é", "²", "٣", "½ price", "x" * 300, "Time", "Wait", "JP_Sales", "EU_Sales", "Home", "Away",
    "To", "Net (k€)", "5Y", "İ",
]  # fmt: skip
CELLS = [
    ["1", "0", "-3", ""], ["", "", "", ""], ["Will Hart", "J Moss", "Hart, Al", "Will Hart"],
    ["P007", "P008"] * 2, ["2021-01-04", "2020-12-31", "", "2022-05-01"], ["ﾞ", "日本", "?", ", x"],
    ["3:45", "0:00"] * 2, ["EA", "GM"] * 2,
]  # fmt: skip
WORDS = [
    *HEADERS, "not", "isn't", "'", "t", "may", "May", "how many", "2 hours", "an hour", "0 mins",
    "end of", "next", "at the end of March", "since April", "Will", "Jon Moss", "General Motors",
    "P7", "7", "€", "euro", "to", "EA", "5%", "unpaid", "us", "the", "summer", "last", "over 50", "-",
    "sales", "Japan", "until after 1 May",
]  # fmt: skip


def described(world, question):
    context = link(world, question)
    return [(item.text, item.features, item.links) for item in context.items], context.conditions


@pytest.mark.parametrize("seed", range(12))
def test_links_do_not_depend_on_earlier_questions(seed):
    chance, text = random.Random(seed), io.StringIO()
    columns = [[header, *chance.choice(CELLS)] for header in chance.sample(HEADERS, 12)]
    csv.writer(text).writerows(zip(*columns, strict=True))
    drawn = (" ".join(chance.choices(WORDS, k=chance.choice([1, 1, 2, 3, 6])))[:1000] for _ in range(30))
    questions = [question for question in drawn if any(map(str.isalnum, question))]
    forward, backward = (world_of(text.getvalue(), header_row=1) for _ in range(2))
    links = {question: described(forward, question) for question in questions}
    for question in reversed(questions):
        assert described(backward, question) == links[question]
        assert forward.explain_absence(question, link(forward, question))


@pytest.mark.parametrize(
    ("question", "neutral"),
    [
        ("may we see what it is for", "may we see what it is for?"),
        ("Euro sales in 2021", "Euro sales in 2021?"),
    ],
)
def test_the_last_word_does_not_stand_before_the_first(question, neutral):
    world = world_of("Day,amt_usd\n2021-05-04,10\n2021-03-10,25\n")
    assert described(world, question) == described(world, neutral)
