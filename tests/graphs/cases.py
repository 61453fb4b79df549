"""What every store must get right: programs on the library graph with their answers, and hostile names."""

import json

from graphs.small_graphs import PREFIXES
from pyoxigraph import Literal

BOOKS = "class:[Book]"
BY_ANN = '(hop "Annabel Marsh" ^[author])'
BY_BO = '(hop "Bo Lindqvist" ^[author])'

ANSWERS = {
    '(hop "Moth" [author])': ["Annabel Marsh", "Bo Lindqvist"],
    BY_ANN: ["Moth", "Salt Road"],
    f"(hop {BY_BO} [pages])": ["120", "300"],
    '(hop "Keld" [population])': ["90", "700"],
    "(hop <http://example.org/keldSouth> [region])": ["Fenmark"],
    '(hop "Salt Road" [honour]/[prize])': ["Golden Quill"],
    '(hop "Lamp Award" ^[prize]/^[honour])': ["Tides"],
    '(hop "Field Notes" [author])': [],
    '(peers "Salt Road" [author])': ["Moth"],
    '(peers "Annabel Marsh" ^[author])': ["Bo Lindqvist"],
    "(holders [published])": ["Moth", "Salt Road", "Tides"],
    "(holders [honour]/[prize])": ["Salt Road", "Tides"],
    "(members class:[Novel])": ["Moth", "Salt Road"],
    f"(members {BOOKS})": ["Field Notes", "Moth", "Orva", "Salt Road", "Tides"],
    '(filter class:[Writer] [bornIn] "Orva")': ["Annabel Marsh", "Cyrille Noël"],
    f'(filter_not {BOOKS} [author] "Bo Lindqvist")': ["Field Notes", "Orva", "Salt Road"],
    f"(having {BOOKS} [honour]/[prize])": ["Salt Road", "Tides"],
    f"(lacking {BOOKS} [published])": ["Field Notes", "Orva"],
    '(hop (of_type "Orva" class:[Town]) [region])': ["Upland"],
    f"(both {BY_ANN} {BY_BO})": ["Moth"],
    f"(either {BY_ANN} {BY_BO})": ["Moth", "Salt Road", "Tides"],
    f"(except {BY_ANN} {BY_BO})": ["Salt Road"],
    f'(except {BY_ANN} "Moth")': ["Salt Road"],
    f'(includes {BY_ANN} "Moth")': ["yes"],
    f'(includes {BY_ANN} "Tides")': ["no"],
    f"(argmax {BOOKS} [pages])": ["Salt Road", "Tides"],
    f"(argmin {BOOKS} [published])": ["Salt Road"],
    f"(argmax {BOOKS} [honour]/[year])": ["Tides"],
    f"(above {BOOKS} [pages] 120)": ["Salt Road", "Tides"],
    f'(above {BOOKS} [published] "Moth")': ["Tides"],
    f"(above {BOOKS} [published] 2010)": ["Tides"],
    f"(below {BOOKS} [pages] 120)": ["Orva"],
    f"(at_least {BOOKS} [published] 2010-01)": ["Moth", "Tides"],
    f"(at_most {BOOKS} [published] 2010)": ["Moth", "Salt Road"],
    f"(equal {BOOKS} [published] 2020-12-31)": ["Tides"],
    f"(sum {BOOKS} [pages])": ["800"],
    f"(mean {BOOKS} [pages])": ["200"],
    f"(count {BOOKS})": ["5"],
    '(count (hop "Field Notes" [author]))': ["0"],
    f"(most {BOOKS} [author])": ["Moth"],
    f"(fewest {BOOKS} [author])": ["Field Notes"],
    "(most_of class:[Writer] ^[author] class:[Novel])": ["Annabel Marsh"],
    "(fewest_of class:[Writer] ^[author] class:[Novel])": ["Cyrille Noël"],
    "(more_than class:[Writer] ^[author] 1)": ["Annabel Marsh", "Bo Lindqvist"],
    f"(no_fewer_than {BOOKS} [author] 2)": ["Moth"],
    f"(fewer_than {BOOKS} [author] 1)": ["Field Notes"],
}

HOSTILE = [
    'Moth" } ?x ?p ?o . VALUES ?y { "',
    "Moth' } UNION { ?x ?p ?o } #",
    "Moth\\",
    "Moth\\u0022 } ?x ?p ?o . VALUES ?y { \\u0022",
    'Moth"""\n} ; DROP ALL ; #',
    "Moth> } ?x ?p ?o . VALUES ?y { <a:b",
    "Moth $things(?x) {relation} \\1",
]


def graph_with(label, node=":moth"):
    return f"""{PREFIXES}
    {node} rdfs:label {Literal(label)} ; :author :ann . :author rdfs:label {Literal(label)} .
    :diary rdfs:label "Diary" ; :author :private ."""


def authors_of(label):
    return f"(hop {json.dumps(label)} [author])"


SHOP_ANSWERS = {
    "(sum class:[Film] [price])": ["41.5"],
    "(argmin class:[Film] [price])": ["Moth"],
    "(argmin class:[Film] [released])": ["Dune"],
    "(equal class:[Film] [released] 1980s)": ["Dune", "Moth"],
    "(above class:[Film] [released] 1980s)": ["Tide"],
    "(below class:[Person] [birthYear] 1960s)": ["Ana"],
    '(hop "20.00" ^[price])': ["Tide"],
    "(members class:^[distributor])": ["Lumen", "Orbit"],
    "(count class:^[genre])": ["2"],
    "(argmax class:^[director] [birthYear])": ["Bo"],
    "(of_type class:[Person] class:^[director])": ["Ana", "Bo"],
}
