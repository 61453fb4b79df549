"""A small graph, and shorthand for running programs and linking questions on it."""

from datetime import date

import pyoxigraph

from denota.graphs import read_graph
from denota.language.programs import parse
from denota.language.question import Question
from denota.options import ReadOptions

TODAY = date(2021, 4, 15)

PREFIXES = """\
@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""

LIBRARY = f"""{PREFIXES}
:Novel rdfs:subClassOf :Book .
:salt a :Novel ; rdfs:label "Salt Road" ; :author :ann ; :pages 300 ; :published "2001-05-04"^^xsd:date ;
    :honour [ :prize :quill ; :year 2002 ] .
:moth a :Novel ; rdfs:label "Moth" ; :author :ann, :bo ; :pages 120 ; :published "2010-01-20"^^xsd:date .
:tides a :Book ; rdfs:label "Tides"@en, "Gezeiten"@de ; :author :bo ; :pages 300 ;
    :published "2020-12-31"^^xsd:date ; :honour [ :prize :lamp ; :year 2021 ] .
:orvaBook a :Book ; rdfs:label "Orva" ; :author :cy ; :pages 80 .
:notes a :Book ; rdfs:label "Field Notes" .

:ann a :Writer ; rdfs:label "Annabel Marsh" ; skos:altLabel "Nan Fenwick" ; :bornIn :orva .
:bo a :Writer ; rdfs:label "Bo Lindqvist" ; :bornIn :keldNorth .
:cy a :Writer ; rdfs:label "Cyrille Noël" ; :bornIn :orva .

:orva a :Town ; rdfs:label "Orva" ; :region :upland ; :population 5000 .
:keldNorth a :Town ; rdfs:label "Keld" ; :region :upland ; :population 700 .
:keldSouth a :Town ; rdfs:label "Keld" ; :region :fenmark ; :population 90 .
:upland a :Region ; rdfs:label "Upland" .
:fenmark a :Region ; rdfs:label "Fenmark" .
:quill a :Prize ; rdfs:label "Golden Quill" .
:lamp a :Prize ; rdfs:label "Lamp Award" .
"""

SHOP = f"""{PREFIXES}
@prefix schema: <https://schema.org/> .
:Dune a :Film ; :director :Ana ; :distributor :Orbit ; :genre "Drama" ; :runtime 150 ; :shelf "101" ;
    :released "1984-12-14"^^schema:Date ; :price "12.50" ; :priceCurrency "EUR" ; :barcode "4006381333931" .
:Moth a :Film ; :director :Ana ; :distributor :Lumen ; :genre "Comedy" ; :runtime 95 ; :shelf "B12" ;
    :released "1989-12-31" ; :price "9" ; :priceCurrency "EUR" ; :barcode "4006381333948" .
:Tide a :Film ; :director :Bo ; :distributor :Orbit ; :genre "Drama" ; :runtime 110 ; :shelf "204" ;
    :released "1990-01-01"^^xsd:date ; :price "20.00" ; :priceCurrency "EUR" ; :barcode "0012345" .
:Ana a :Person ; :birthYear 1950 .
:Bo a :Person ; :birthYear 1962 .
:Cy a :Person ; :birthYear 1999 .
"""


def world_of(text=LIBRARY, name="library.ttl", aliases=None):
    return read_graph(text.encode(), ReadOptions(aliases=aliases or {}), name)


def program_of(world, text):
    return parse(text, world.language, world.bind)


def answer_of(world, text):
    return world.answer(program_of(world, text))


def context_of(world, question):
    return world.link(Question(question), TODAY)


def offered(world, question, kind):
    return [item.text for item in context_of(world, question).items if kind in item.types]


def store_of(turtle, path=None):
    store = pyoxigraph.Store(path)
    store.load(turtle, pyoxigraph.RdfFormat.TURTLE)
    return store


def rows_of(store, query):
    """What an independent SPARQL engine answers."""
    return [row["answer"].value for row in store.query(query)]


def alike(values):
    """Engines write one number in several ways, and return rows in any order."""

    def plain(value):
        try:
            return f"{float(value):.9g}"
        except ValueError:
            return value

    return sorted(set(map(plain, values)))
