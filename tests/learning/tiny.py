"""A small table and a small graph, with examples for each."""

import json

CITIES = [
    ("Oslo", "Norway", 709, 454),
    ("Bergen", "Norway", 291, 465),
    ("Lyon", "France", 522, 48),
    ("Nice", "France", 348, 72),
    ("Porto", "Portugal", 231, 41),
    ("Lisbon", "Portugal", 545, 100),
]
FILMS = [
    ("Harbour", "Ada Quill", "Tom Reed"),
    ("Ember", "Bo Lind", "Ann Lee"),
    ("Glacier", "Ada Quill", "Ivo Marsh"),
    ("Lantern", "Cy Stone", "Pia Holt"),
]
NARROW = {"encoder": "lstm", "width": 16, "rounds": 1, "search_steps": 300}


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def table_examples(folder):
    """The table is `cities.csv`."""
    lines = ["City,Country,Population,Area", *(",".join(map(str, row)) for row in CITIES)]
    (folder / "cities.csv").write_text("\n".join(lines) + "\n")
    records = [
        {"question": question, "table": "cities.csv", "answer": [answer]}
        for city, country, population, area in CITIES
        for question, answer in (
            (f"What is the population of {city}?", population),
            (f"How large is {city}?", area),
            (f"Which country is {city} in?", country),
        )
    ]
    return write_lines(folder / "cities.jsonl", records)


def graph_examples(folder):
    """The graph is `films.txt`."""
    facts = (f"{film}|directed_by|{maker}\n{film}|written_by|{writer}\n" for film, maker, writer in FILMS)
    (folder / "films.txt").write_text("".join(facts))
    records = [
        {"question": question, "graph": "films.txt", "answer": [answer]}
        for film, maker, writer in FILMS
        for question, answer in ((f"Who directed {film}?", maker), (f"Who wrote {film}?", writer))
    ]
    return write_lines(folder / "films.jsonl", records)


def manifest(folder):
    """It has a checksum of every file of the model."""
    return json.loads((folder / "model.json").read_text())
