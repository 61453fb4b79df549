"""The HTTP service under load, and during a large upload. Any error or differing answer ends the run."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import denota

from .client import Client, Server, with_server
from .inputs import EXAMPLES, REGIONS, Inputs
from .measuring import WALL, Sample, timed
from .report import HTTP, Finding, Timing, duration

ORDERS = EXAMPLES / "orders.csv"
CLIENTS, ROUNDS = 32, 5
MOST_UPLOADED_ROWS = 1_000_000
WORDINGS = [
    "What were the total sales in the {region} on orders of more than {number} units?",
    "How many orders in the {region} had sales above {number}0?",
    "Which customer in the {region} spent the most on orders under {number}00?",
    "Show average sales by category in the {region} for unit prices over {number}",
]
QUESTIONS = [
    wording.format(region=region, number=number)
    for number in range(1, 7)
    for region in REGIONS
    for wording in WORDINGS
]


class Round(NamedTuple):
    """Seconds for each question, and the server's megabytes at the end."""

    library: float
    served: float
    megabytes: float


def part(inputs: Inputs) -> Iterator[Finding]:
    rounds, peak = with_server(_load, inputs.requests // ROUNDS)
    library, served, megabytes = zip(*rounds, strict=True)
    what = f"a round's time per question, with {CLIENTS} clients"
    yield Timing(what, HTTP, Sample(served, peak), "Python", Sample(library))

    rows = min(inputs.rows, MOST_UPLOADED_ROWS)
    (upload, waits, alone), peak = with_server(_during_an_upload, inputs.orders(rows))
    yield Timing(f"uploading and reading {rows:,} rows", HTTP, Sample([upload], peak))
    yield Timing("a question meanwhile", HTTP, Sample(waits), "alone", Sample(alone))
    yield (
        f"All {inputs.requests:,} answers were the library's, and after each round the server held "
        f"{min(megabytes):.0f} to {max(megabytes):.0f} MB. The longest wait during the upload was "
        f"{duration(max(waits))}."
    )


def _load(server: Server, requests: int) -> list[Round]:
    """The library and the server take turns, so that both meet the same machine."""
    import psutil

    orders, source = denota.read(ORDERS), Client(server).read(ORDERS)
    questions = [*islice(cycle(QUESTIONS), requests)]
    expected = {own: denota.ask(orders, own).to_dict() for own in questions[: len(QUESTIONS)]}

    def ask(share: Sequence[str]) -> None:
        client = Client(server)
        for question in share:
            if client.ask(source, question) != expected[question]:
                raise RuntimeError(f"the server's answer is not the library's: {question}")

    ask([*expected])
    rounds = []
    for _ in range(ROUNDS):
        library = fmean(timed(denota.ask, orders, question, clock=WALL) for question in expected)
        start = WALL()
        with ThreadPoolExecutor(CLIENTS) as threads:
            list(threads.map(ask, [questions[first::CLIENTS] for first in range(CLIENTS)]))
        served = (WALL() - start) / requests
        rounds.append(Round(library, served, psutil.Process(server.pid).memory_info().rss / 1e6))
    return rounds


def _during_an_upload(server: Server, large: Path) -> tuple[float, list[float], list[float]]:
    client = Client(server)
    source = client.read(ORDERS)

    def wait() -> float:
        return timed(client.ask, source, QUESTIONS[0], clock=WALL)

    _, *alone = (wait() for _ in range(21))
    waits: list[float] = []
    with ThreadPoolExecutor(1) as thread:
        upload = thread.submit(timed, Client(server).read, large, clock=WALL)
        while not (waits and upload.done()):
            waits.append(wait())
    return upload.result(), waits, alone
