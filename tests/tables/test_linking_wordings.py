"""Cells, times and conditions that a question says indirectly."""

import pytest
from tables.small_tables import answer_of, link, world_of

from denota.language.operators import UNKNOWN
from denota.language.question import Question
from denota.tables.literals import CONDITION

LOG = "When,Units\n2021-01-04 09:30,1\n2021-03-10 18:20,2\n2021-04-14 23:05,3\n"
STAFF = "Name,DOB,Salary\nAnn,1960-05-01,40\nBo,1999-07-23,70\n"


def world_with(header, cells):
    return world_of(f"Units,{header}\n" + "".join(f"1,{cell}\n" for cell in cells.split("|") * 2))


def spoken(world, question):
    items = link(world, question).items
    return {item.text: item for item in items if item.explains and not item.phrase and item.text != "all"}


def conditions(world, question):
    context = link(world, question)
    return {context.question.quote(words) for words in context.conditions}


def unknown(world, question):
    return [item.text for item in link(world, question).items if UNKNOWN in item.types]


@pytest.mark.parametrize(
    ("header", "cells", "words", "value"),
    [
        ("Sky", "Fog|Ice", "foggy", '"Fog"'),
        ("Sky", "Fog|Ice", "icy", '"Ice"'),
        ("Region", "North|West", "northern", '"North"'),
        ("Diagnosis", "Allergy|Asthma", "allergic", '"Allergy"'),
        ("Diagnosis", "Allergy|Asthma", "asthmatic", '"Asthma"'),
        ("Status", "Paid|Late|Sent", "unpaid", '{"Late" "Sent"}'),
        ("Sex", "M|F", "girls", '"F"'),
        ("Sex", "Male|Female", "boys", '"Male"'),
        ("Size", "S|M|L", "medium", '"M"'),
        ("Side", "CR|DR", "debits", '"DR"'),
        ("patient_id", "P007|P112", "patient 7", '"P007"'),
        ("Order", "SO-1042|SO-1043", "order #1042", '"SO-1042"'),
    ],
)
def test_a_cell_in_other_words_is_noted_and_required(header, cells, words, value):
    world, question = world_with(header, cells), f"Units for {words}?"
    assert spoken(world, question).keys() == {value}
    assert spoken(world, question)[value].note.startswith("Read ")
    assert conditions(world, question)


@pytest.mark.parametrize(
    ("cells", "words", "values"),
    [
        ("A|A-|B|B+", "a B or B+", {'"B"', '"B+"', '{"B" "B+"}'}),
        ("A|A-|B|B+", "a B plus", {'"B+"'}),
        ("A|A-|B|B+", "an A+", set()),
        ("P1|P2", "P1s", {'"P1"'}),
        ("7A|7B", "9C", set()),
        ("SAINSBURYS 12|SHELL 4", "Sainsbury's", {'"SAINSBURYS 12"'}),
        ("Not started|Done", "those that haven't started", {'"Not started"'}),
        ("M|T|W|F", "men", set()),
        ("Arm|Leg", "the army", set()),
        ("Steel knife|Oak shelf", "knives", {'"Steel knife"'}),
        ("South|East|West", "the South East", set()),
        ("Paid|Partly paid|Late", "unpaid", set()),
        ("Paid|Not paid|Late", "unpaid", {'{"Late" "Not paid"}'}),
        ("Paid|Late|", "unpaid", set()),
    ],
)
def test_only_the_cell_that_is_meant(cells, words, values):
    assert spoken(world_with("Kind", cells), f"Units for {words}?").keys() == values


def test_a_grade_that_is_not_there_cannot_be_dropped():
    world = world_with("Grade", "A|B|C")
    assert '"C-"' in unknown(world, "Units for C-?")
    assert conditions(world, "Units for C-?") == {"C"}


def test_numbers_after_the_name_of_a_column_of_codes_are_codes():
    world = world_with("sensor_id", "S1|S2|S3")
    assert '{"S1" "S2"}' in spoken(world, "Units for sensors 1 and 2?")
    assert not spoken(world, "Units for sensor 9?")
    assert '"9"' in unknown(world, "Units for sensor 9?")


def test_a_grade_is_no_initial():
    items = link(world_with("Grade", "A|B|C"), "Average units for boys").items
    assert not [item.text for item in items if item.text[0] == '"' and item.explains]


def test_a_cell_as_written_beats_another_form_of_the_word():
    world = world_of("Dept,Title\nEngineering,Clerk\nSales,Engineer\n")
    assert spoken(world, "Who is in engineering?").keys() == {'"Engineering"'}
    assert '"Engineer"' in spoken(world, "Who are the engineers?")


def test_in_may_is_the_month_and_not_a_person():
    world = world_of("Owner,Due\nMay,2021-01-05\nTom,2021-05-20\nAnn,2021-06-01\n")
    assert spoken(world, "What is due in May?").keys() == {"5"}
    assert '"May"' in spoken(world, "What does May own?")


@pytest.mark.parametrize(
    ("words", "values"),
    [
        # Today is Thursday 15 April 2021.
        ("in 1Q21", {"2021-01-01..2021-03-31"}),
        ("in Mar-21", {"2021-03-01..2021-03-31", "3"}),
        ("in the last fortnight", {"2021-04-02..2021-04-15"}),
        ("in the last couple of weeks", {"2021-04-02..2021-04-15"}),
        ("the month before last", {"2021-02-01..2021-02-28"}),
        ("the same month last year", {"2020-04-01..2020-04-30"}),
        ("last weekend", {"2021-04-10..2021-04-11"}),
        ("last Friday", {"2021-04-09"}),
        ("in the last week of March", {"2021-03-25..2021-03-31"}),
        ("by the end of February", {"1900-01-01..2021-02-28"}),
        ("before the end of the year", {"1900-01-01..2021-12-31"}),
        ("this March", {"2021-03-01..2021-03-31"}),
        ("last summer", {"2020-06-01..2020-08-31"}),
        ("last winter", {"2020-12-01..2021-02-28"}),
        ("next Monday", {"2021-04-19"}),
        ("due by Friday", {"1900-01-01..2021-04-16"}),
        ("by year end", {"1900-01-01..2021-12-31"}),
        ("this morning", {"2021-04-15", "0..11"}),
        ("from 10pm to 6am", {"22", "5", "{0..5 22..23}"}),
        ("in the morning", {"0..11"}),
        ("after 6pm", {"18..23"}),
        ("at or after 6pm", {"18"}),
        ("from 9am to 5pm", {"9", "16", "9..16"}),
    ],
)
def test_a_time_is_offered_with_no_wider_rival(words, values):
    assert spoken(world_of(LOG), f"Units {words}?").keys() == values
    assert conditions(world_of(LOG), f"Units {words}?")


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("in quarter 2 of 2021", "2021-04-01..2021-06-30"),
        ("in the second half of March", "2021-03-16..2021-03-31"),
        ("in the week of 8 March", "2021-03-08..2021-03-14"),
        ("due within 10 days", "2021-04-15..2021-04-25"),
        ("of the runner-up", "2"),
        ("in week 10 of 2021", "2021-03-08..2021-03-14"),
        ("in the last 2 full months", "2021-02-01..2021-03-31"),
        ("over three quarters", "75"),
        ("below minus five", "-5"),
    ],
)
def test_other_wordings(words, value):
    assert value in spoken(world_of(LOG), f"Units {words}?")


@pytest.mark.parametrize(
    ("words", "births"),
    [
        ("are over 50", "1870-04-16..1970-04-15"),
        ("are 50 or older", "1870-04-16..1971-04-15"),
        ("are younger than 30", "1991-04-16..2021-04-15"),
        ("are aged between 30 and 39", "1981-04-16..1991-04-15"),
        ("are aged 30-39", "1981-04-16..1991-04-15"),
        ("are in their 30s", "1981-04-16..1991-04-15"),
        ("women under 30 have a salary", "1991-04-16..2021-04-15"),
        ("are 21 years old", "1999-04-16..2000-04-15"),
    ],
)
def test_an_age_is_a_range_of_birth_dates_and_no_limit(words, births):
    found = spoken(world_of(STAFF), f"How many {words}?")
    assert {text: item.types for text, item in found.items()} == {births: {CONDITION}}


@pytest.mark.parametrize("question", ["Whose salary is over 50?", "Who earns over 50?"])
def test_other_numbers_are_no_ages(question):
    assert spoken(world_of(STAFF), question).keys() == {"50"}


def test_a_status_is_required_though_a_date_has_its_stem():
    world = world_of("Opened,Status\n2021-01-05,Open\n2021-01-20,Done\n")
    assert conditions(world, "How many are open?") == {"open"}
    assert conditions(world, "How many were opened?") == set()


def test_the_start_of_a_name_is_required_in_small_letters_too():
    world = world_with("Customer", "Stark Industries|Acme|Hooli")
    assert conditions(world, "units for stark") == {"stark"}
    assert conditions(world, "units for industries") == set()


@pytest.mark.parametrize(
    ("table", "word", "is_offered"),
    [
        (LOG, "margin", True),
        ("Team,Score\nA,21–14\nB,3–7\n", "margin", False),
        (LOG, "duration", True),
        ("Start,End\n2021-01-05,2021-01-20\n", "duration", False),
    ],
)
def test_a_noun_that_nothing_could_mean_is_offered_for_declining(table, word, is_offered):
    assert (f'"{word}"' in unknown(world_of(table), f"What is the greatest {word}?")) == is_offered


def test_vowel_signs_stay_in_their_words():
    assert Question("किताब कितनी है?").words == ["किताब", "कितनी", "है", "?"]
    world = world_with("City", "नई दिल्ली|पुरानी दिल्ली|काम|कम")
    assert spoken(world, "Units for काम?").keys() == {'"काम"'}
    assert spoken(world, "Units for दिल्ली?").keys() == {'~"दिल्ली"'}
    assert answer_of(world, '(count (where all ~"दिल्ली" [City]))') == ["4"]
