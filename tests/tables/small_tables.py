"""Small tables, and shorthand for running programs and linking questions on them."""

from datetime import date

from denota.language.programs import parse
from denota.language.question import Question
from denota.options import ReadOptions
from denota.tables.reading import read_table
from denota.tables.world import TableWorld

TODAY = date(2021, 4, 15)

ORDERS = """\
Order ID,Customer,Region,Product,Date,Shipped,Units,Sales,Discount,Returned
7,Ann,West,Tea,2020-03-05,2020-03-08,2,$10.10,0.1,Yes
7,Ann, west ,Green tea,2020-03-05,2020-03-06,1,$20.20,0,No
8,Bo,East,Coffee,2021-03-15,2021-03-25,4,$30.30,0.25,No
9,Cy,,Tea,2020-01-31,,3,,0.1,No
10,Bo,East,Cocoa,2020-07-04,2020-07-05,4,$5.00,,Yes
11,Di,North,Tea,2021-01-02,2021-01-04,0,$40.00,0.5,No
"""


def world_of(text, aliases=None, name="orders.csv", **options):
    return TableWorld(read_table(text.encode(), ReadOptions(**options), name), aliases)


def program_of(world, text):
    return parse(text, world.language, world.bind)


def answer_of(world, text):
    return world.answer(program_of(world, text))


def details_of(world, text):
    return world.details(program_of(world, text))


def link(world, question):
    return world.link(Question(question), TODAY)
