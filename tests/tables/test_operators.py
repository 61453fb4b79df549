"""What each operator means, with values worked out by hand from `ORDERS`."""

import random
import re

import pytest
from tables.small_tables import ORDERS, answer_of, details_of, program_of, world_of

from denota.language.programs import reading
from denota.language.terms import Undefined
from denota.tables.operators import TABLE, matching

WORLD = world_of(ORDERS)
WEST, EAST = '(where all "West" [Region])', '(where all "East" [Region])'
TEA, NONE = '(where all "Tea" [Product])', '(where all "Juice" [Product])'
RETURNED = '(where all "Yes" [Returned])'
BY_REGION = "(sum_by all [Region] [Sales])"
UNITS_WEST, UNITS_EAST = f"(sum {WEST} [Units])", f"(sum {EAST} [Units])"

CASES = {
    # No rows
    f"(count {NONE})": "0",
    f"(sum {NONE} [Sales])": "0",
    f"(select {NONE} [Customer])": "",
    f"(any {NONE})": "no",
    f"(any {WEST})": "yes",
    "(count (where all 2020-05-01..2020-05-31 [Date]))": "0",
    # Blanks
    '(select (where_not all "West" [Region]) [Customer])': "Bo|Cy|Di",
    "(count (where_not all 0.1 [Discount]))": "4",
    "(count (below all 100 [Sales]))": "5",
    "(count (at_least all 0 [Discount]))": "5",
    "(mean all [Sales])": "21.12",
    "(median all [Sales])": "20.2",
    "(min all [Sales])": "5",
    "(max all [Sales])": "40",
    "(select (blank all [Region]) [Customer])": "Cy",
    "(count (filled all [Shipped]))": "5",
    "(count_distinct all [Region])": "3",
    "(select (count_by all [Region]) [Region])": "West|East|(blank)|North",
    "(sum (count_by all [Region]) measure)": "6",
    # Order
    "(select (first all [Date]) [Customer])": "Cy",
    "(select (last all [Date]) [Customer])": "Bo",
    "(select (first all position) [Customer])": "Ann",
    "(select (last all position) [Customer])": "Di",
    '(select (next (where all "Cocoa" [Product]) [Date]) [Customer])': "Di",
    '(select (previous (where all "Cocoa" [Product]) [Date]) [Product])': "Tea|Green tea",
    '(select (previous (where all "Cocoa" [Product]) position) [Customer])': "Cy",
    "(select (sort_up all [Sales]) [Order ID])": "10|7|8|11|9",
    "(select (sort_down all [Customer]) [Customer])": "Di|Cy|Bo|Ann",
    '(count (longest_run (where all "No" [Returned])))': "3",
    # Time
    "(select (count_by all [Date].month) [Date].month)": "2020-01|2020-03|2020-07|2021-01|2021-03",
    "(select (count_by all [Date].month_name) [Date].month_name)": "January|March|July",
    "(select (argmax (sum_by all [Date].quarter [Units]) measure) [Date].quarter)": "2020-Q1",
    "(count (where all 3 [Date].month_name))": "3",
    "(select (where all 6..7 [Date].weekday) [Date])": "2020-07-04|2021-01-02",
    "(count (above all 2020-03-01..2020-03-31 [Date]))": "3",
    "(count (at_least all 2020-03-01..2020-03-31 [Date]))": "5",
    "(count (at_most all 2020-03-01..2020-03-31 [Date]))": "3",
    "(count (below all 2020-03-01..2020-03-31 [Date]))": "1",
    "(mean (sum_by all [Date] [Units]) measure)": "2.8",
    "(mean all (days_between [Date] [Shipped]))": "3.4",
    "(spread all [Date])": "409",
    # Counting
    "(count_distinct all [Order ID])": "5",
    "(select (count_distinct_by all [Customer] [Order ID]) measure)": "2|1",
    f"(share {RETURNED} all)": "33.3333333333",
    f"(share {RETURNED} {WEST})": "50",
    f"(select (argmax (share_by {RETURNED} [Product] all) measure) [Product])": "Cocoa",
    # Scale and sign
    "(mean all [Discount])": "0.19",
    f"(minus {UNITS_WEST} {UNITS_EAST})": "-5",
    f"(difference {UNITS_WEST} {UNITS_EAST})": "5",
    f"(change {UNITS_EAST} {UNITS_WEST})": "-62.5",
    f"(percentage {UNITS_WEST} {UNITS_EAST})": "37.5",
    f"(ratio {UNITS_WEST} {UNITS_EAST})": "0.375",
    f"(add {UNITS_WEST} {UNITS_EAST})": "11",
    f"(is_more {UNITS_WEST} 3)": "no",
    f"(is_less {UNITS_WEST} {UNITS_EAST})": "yes",
    f"(is_equal (sum {WEST} [Sales]) (value (where all 8 [Order ID]) [Sales]))": "yes",
    f"(which_way {UNITS_WEST} {UNITS_EAST} more/fewer)": "fewer",
    "(sum all (times [Units] [Sales]))": "181.6",
    "(max all (plus [Units] [Discount]))": "4.25",
    "(min all (subtract [Units] [Discount]))": "-0.5",
    "(select (argmax all (divide [Sales] [Units])) [Product])": "Green tea",
    # Lists
    "(select all [Product])": "Tea|Green tea|Coffee|Cocoa",
    "(select (argmax all [Units]) [Product])": "Coffee|Cocoa",
    "(select (argmin all [Sales]) [Sales])": "$5.00",
    "(select (highest all 2 [Sales]) [Customer])": "Di|Bo",
    "(select (highest all 1 [Units]) [Product])": "Coffee|Cocoa",
    "(select (lowest all 2 [Discount]) [Order ID])": "7|9",
    "(count (highest all 99 [Sales]))": "5",
    "(select (nth_highest all 2 [Units]) [Customer])": "Cy",
    "(select (nth_lowest all 2 [Units]) [Product])": "Green tea",
    f"(show {BY_REGION})": "North|East|West|(blank)",
    "(select (mean_by all [Customer] [Units]) measure)": "4|3|1.5|0",
    "(select (median_by all [Product] [Units]) measure)": "4|2|1",
    "(select (max_by all [Returned] [Sales]) measure)": "40|10.1",
    "(select (min_by all [Returned] [Sales]) measure)": "20.2|5",
    "(count (count_by all (pair [Customer] [Returned])))": "6",
    "(most_common all [Customer])": "Ann|Bo",
    "(least_common all [Region])": "North",
    "(alphabetically_first all [Product])": "Cocoa",
    "(alphabetically_last all [Region])": "West",
    # Matching
    '(count (where all "WEST" [Region]))': "2",
    f"(count {TEA})": "3",
    '(count (where all ~"tea" [Product]))': "4",
    '(count (where all ~"co" [Product]))': "0",
    '(count (where all {"Cocoa" ~"green"} [Product]))': "2",
    '(count (starts_with all "co" [Product]))': "2",
    '(count (ends_with all "A" [Product]))': "5",
    '(count (contains all "ee" [Product]))': "2",
    # Rows against rows
    f"(count (either {WEST} {TEA}))": "4",
    f"(count (without {TEA} {WEST}))": "2",
    f"(select (where_not all {TEA} [Customer]) [Customer])": "Bo",
    f"(select (above all {WEST} [Sales]) [Customer])": "Bo|Di",
    "(count (above all (mean all [Sales]) [Sales]))": "2",
    '(select (same (where all "Coffee" [Product]) [Units]) [Product])': "Cocoa",
    "(count (exceeds all [Discount] [Units]))": "1",
    "(count (equals all [Date].month [Shipped].month))": "5",
}

DECLINED = {
    f"(mean {NONE} [Sales])": "no rows match",
    f"(max {NONE} [Sales])": "no rows match",
    "(mean (blank all [Region]) [Sales])": "Sales is blank in every matching row",
    f"(ratio (count all) (count {NONE}))": "division by zero",
    f"(share {WEST} {NONE})": "no rows",
    "(value all [Units])": "One Units is needed",
    f"(count (above all {NONE} [Sales]))": "no Sales to compare with",
    "(count (where all 2019 [Date].year))": "No data for 2019. Date (year) covers 2020 to 2021.",
    "(count (where all 2022-01-01..2022-01-31 [Date]))": "Date covers 2020-01-31 to 2021-03-15",
    '(absent "Bangkok")': "Bangkok",
}

READINGS = {
    f"(sum {WEST} [Sales])": 'The total Sales of the rows where Region is "West"',
    f"(count (above {WEST} 1 [Units]))": 'The number of rows where Region is "West" and Units is above 1',
    '(count (where_not all {"West" "East"} [Region]))': (
        'The number of rows where Region is neither "East" nor "West"'
    ),
    "(count (where all {3 4} [Date].month_name))": "The number of rows where Date (month) is March or April",
    f"(select (argmax {BY_REGION} measure) [Region])": "The Region with the highest total Sales",
    f"(select (above (mean_by {TEA} [Region] [Units]) 1 measure) [Region])": (
        'Each Region where the average Units is above 1, over the rows where Product is "Tea"'
    ),
    "(mean (sum_by all [Date] [Sales]) measure)": "The average of the total Sales for each Date",
    f'{WEST} (where v0 "Yes" [Returned]) (share v1 v0)': (
        'The percentage of (the rows where Region is "West") in which Returned is "Yes"'
    ),
    # A reading never runs the program, so one that is declined has a reading too.
    f"(count (above all (mean {NONE} [Sales]) [Sales]))": (
        'The number of rows where Sales is above (the average Sales of the rows where Product is "Juice")'
    ),
}


@pytest.mark.parametrize("program", CASES)
def test_answer(program):
    assert "|".join(answer_of(WORLD, program)) == CASES[program]


@pytest.mark.parametrize("program", DECLINED)
def test_no_answer(program):
    with pytest.raises(Undefined, match=re.escape(DECLINED[program])):
        answer_of(WORLD, program)


@pytest.mark.parametrize("program", READINGS)
def test_reading(program):
    assert reading(program_of(WORLD, program)) == READINGS[program]


def test_every_operator_has_a_case():
    assert set(re.findall(r"\((\w+) ", " ".join([*CASES, *DECLINED]))) == set(TABLE.operators)


def test_shuffling_the_rows_changes_only_what_goes_by_file_order():
    header, *rows = ORDERS.splitlines()
    random.Random(1).shuffle(rows)
    shuffled = world_of("\n".join([header, *rows]))
    for program, expected in CASES.items():
        if "position" not in program and "longest_run" not in program:
            assert sorted("|".join(answer_of(shuffled, program)).lower().split("|")) == sorted(
                expected.lower().split("|")
            )


def test_a_month_is_declined_only_if_the_dates_never_pass_through_it():
    winter = world_of("Day,Units\n2020-11-20,1\n2021-01-20,2\n")
    assert answer_of(winter, "(count (where all 12 [Day].month_name))") == ["0"]
    with pytest.raises(Undefined, match=r"No data for July\. Day covers 2020-11-20 to 2021-01-20"):
        answer_of(winter, "(count (where all 7 [Day].month_name))")
    with pytest.raises(Undefined, match="No data for Q2"):
        answer_of(winter, "(count (where all 2 [Day].quarter_name))")


def test_decimal_amounts_add_up_exactly():
    ledger = world_of(
        "Account,Amount,Before\nA,0.1,0\nA,0.2,0\nB,0.3,0\nC,-0.6,0\nD,1000000.1,1000000\nD,-1000000.1,0\n"
    )
    assert answer_of(ledger, "(sum all [Amount])") == answer_of(ledger, "(mean all [Amount])") == ["0"]
    assert answer_of(ledger, "(select (argmax (sum_by all [Account] [Amount]) measure) [Account])") == [
        "A",
        "B",
    ]
    assert answer_of(ledger, "(count (where all 0.1 (subtract [Amount] [Before])))") == ["2"]


def test_a_breakdown_by_two_keys_can_be_written_nested():
    keys = "(pair [Region] [Returned])"
    table = details_of(WORLD, f"(select (argmax (sum_by all {keys} [Sales]) measure) {keys})").table
    assert table == {"columns": ["Region", "Returned"], "rows": [["North", "No"]], "units": [None, None]}


def test_among_many_values_a_cell_is_told_from_those_with_the_same_ends(monkeypatch):
    monkeypatch.setattr(matching, "MANY_VALUES", 0)
    codes = ["abcd-1-wxyz", "abcd-2-wxyz", "abcdwxyz", "ab", "Ñandú 東京都", "ñandú 西京都"]
    world = world_of("Code,Units\n" + "".join(f"{code},{n}\n" for n, code in enumerate(codes)))
    found = [
        answer_of(world, f'(select (where all "{code.upper()}" [Code]) [Units])')
        for code in (*codes, "abcd-3-wxyz", "a")
    ]
    assert found == [["0"], ["1"], ["2"], ["3"], ["4"], ["5"], [], []]
