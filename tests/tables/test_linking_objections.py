"""Programs that plainly mean something else, and what a refusal says."""

import pytest
from tables.small_tables import link, world_of

from denota.answering.candidates import run_candidate
from denota.language.programs import parse

SHIFTS = world_of("""\
Who,Day,Hours,Hourly Rate,Desk Size,Gross Pay,State
Al,2021-01-04,7,20,3,140,Not started
Al,2021-02-04,8,20,3,160,Done
Bo,2021-01-05,6,30,4,180,Done
Cy,2021-02-05,5,25,3,125,Done
""")
GAMES = world_of("Home,Away,Gate\nAvon,Bury,5\nBury,Cork,6\nCork,Avon,7\n")
JANUARY, FEBRUARY = (f"(sum (where all {month} [Day].month_name) [Hours])" for month in (1, 2))
AL = '(where all "Al" [Who])'


def candidate(world, question, text):
    context = link(world, question)
    items = {item.text: item for item in reversed(context.items)}
    return run_candidate(parse(text, world.language, items.__getitem__), 0.0, world, context)


@pytest.mark.parametrize(
    ("question", "wrong", "reason", "right"),
    [
        ("How many are not Al's?", f"(count {AL})", '"not"', '(count (where_not all "Al" [Who]))'),
        (
            "Which haven't run over 6 hours?",
            "(show (above all 6 [Hours]))",
            '"haven\'t"',
            "(show (at_most all 6 [Hours]))",
        ),
        (
            "How did hours change from January to February?",
            f"(minus {JANUARY} {FEBRUARY})",
            "wrong direction",
            f"(minus {FEBRUARY} {JANUARY})",
        ),
        (
            "Growth in hours between January and February",
            f"(change {FEBRUARY} {JANUARY})",
            "wrong direction",
            f"(change {JANUARY} {FEBRUARY})",
        ),
        (
            "Did hours go down from January to February?",
            f"(is_less {JANUARY} {FEBRUARY})",
            "wrong direction",
            f"(is_more {JANUARY} {FEBRUARY})",
        ),
        ("What is Al's total gross pay?", f"(select {AL} [Gross Pay])", '"total"', f"(sum {AL} [Gross Pay])"),
        ("Al's hourly rate", f"(sum {AL} [Hourly Rate])", "is a rate", f"(mean {AL} [Hourly Rate])"),
        ("How big is Al's desk?", f"(sum {AL} [Desk Size])", "for each Who", f"(max {AL} [Desk Size])"),
        (
            "Who isn't due until February?",
            "(show (below all 2 [Day].month_name))",
            '"isn\'t"',
            "(show (where all 2 [Day].month_name))",
        ),
        (
            "What was left at the end of January?",
            JANUARY,
            'when "end of January" starts',
            "(select (last (where all 1 [Day].month_name) [Day]) [Hours])",
        ),
        ("How many extra periods are there?", "(count all)", '"extra"', "(sum all [Hours])"),
        (
            "How many rota slots are there?",
            "(count_distinct all [Who])",
            '"rota"',
            "(count_distinct all [Day])",
        ),
        ("How many hours did Al do?", f"(count {AL})", "counts rows", f"(sum {AL} [Gross Pay])"),
    ],
)
def test_the_wrong_reading_is_objected_to_and_another_is_not(question, wrong, reason, right):
    assert reason in candidate(SHIFTS, question, wrong).objection
    assert not candidate(SHIFTS, question, wrong).is_sound
    assert candidate(SHIFTS, question, right).objection is None


@pytest.mark.parametrize(
    ("question", "program"),
    [
        ("Which have not been started?", '(show (where all "Not started" [State]))'),
        ("Is Al there or not?", f"(any {AL})"),
        ("How far did hours fall from January to February?", f"(minus {JANUARY} {FEBRUARY})"),
        ("Al's total desk size", f"(sum {AL} [Desk Size])"),
        ("Al's hours", f"(sum {AL} [Hours])"),
        ("How many shifts of Al's ran for hours?", f"(count {AL})"),
        ("What is the highest pay?", "(max all [Gross Pay])"),
        ("What is the total pretax pay?", "(sum all [Gross Pay])"),
        ("How much has Al taken up so far?", f"(sum {AL} [Desk Size])"),
        ("Desk size of Al and Bo", f'(sum (either {AL} (where all "Bo" [Who])) [Desk Size])'),
    ],
)
def test_fair_readings_stand(question, program):
    assert candidate(SHIFTS, question, program).objection is None


def test_another_modifier_is_another_column():
    refusal = candidate(SHIFTS, "What is the total net pay?", "(sum all [Gross Pay])").objection
    assert refusal == 'No "net pay" in this table. The nearest is Gross Pay.'


def test_a_fee_is_of_one_kind_but_a_cost_may_have_another_name():
    cards = world_of("Card,Annual Fee,Postage Cost\nAvon,5,7\nBury,6,9\n")
    assert "Annual Fee" in candidate(cards, "The top transfer fee?", "(max all [Annual Fee])").objection
    assert candidate(cards, "The top delivery cost?", "(max all [Postage Cost])").is_sound


def test_a_number_in_a_header_is_met_by_that_column_alone():
    towns = world_of("Town,Under18,Over65\nAvon,5,7\nBury,6,9\n")
    assert candidate(towns, "How many are past 65?", "(sum all [Over65])").is_sound
    assert '"65"' in candidate(towns, "How many are past 65?", "(sum all [Under18])").objection


def test_a_team_plays_on_both_sides():
    program = '(count (where all "Avon" [Home]))'
    assert "both Home and Away" in candidate(GAMES, "How many games did Avon play?", program).objection
    assert candidate(GAMES, "How many games did Avon host?", program).objection is None


CLAIMS = world_of("""\
Date,Claimant,Shop,Plan,Paid (£)
2019-06-01,Owen Price,Pret,Basic,4
2020-07-01,Owen Price,Pret,Basic,5
2020-08-01,Raj Mehta,Uber,Plus,6
""")


@pytest.mark.parametrize(
    ("question", "words", "reason"),
    [
        ("Paid at Starbucks?", "Starbucks", 'No "Starbucks" in this table. Its columns are Date,'),
        ("Claimants on the Gold plan?", "Gold", 'No "Gold" in this table. Plan has Basic and Plus.'),
        (
            "Paid on June 13?",
            "June 13",
            'The table\'s dates do not settle which day "June 13" is. Add the year.',
        ),
        ("Paid in mid July 2020?", "mid July 2020", 'It is not clear when "mid July 2020" starts and ends.'),
        ("Paid over $5?", "$", 'No "$" in this table, whose amounts are in £.'),
        ("standard deviation of paid", "standard deviation", '"standard deviation" is not among the things'),
    ],
)
def test_a_refusal_gives_the_real_cause(question, words, reason):
    assert CLAIMS.explain_absence(words, link(CLAIMS, question)).startswith(reason)
