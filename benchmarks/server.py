"""Puts the HTTP service under load, and compares it with the library in the same run.

    python benchmarks/server.py [--requests 20000] [--clients 32] [--upload-rows 1000000] [--model DIR]

The server is a process of its own on a free loopback port. The run fails on any error or differing answer.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import httpx
import psutil

import denota

ORDERS = Path(__file__).parents[1] / "examples" / "orders.csv"
ROUNDS = 10
WORDINGS = [
    "What were the total sales in the {region} on orders of more than {number} units?",
    "How many orders in the {region} had sales above {number}0?",
    "Which customer in the {region} spent the most on orders under {number}00?",
    "Show average sales by category in the {region} for unit prices over {number}",
]
QUESTIONS = [
    wording.format(region=region, number=number)
    for number in range(1, 13)
    for region in ("North", "South", "East", "West")
    for wording in WORDINGS
]


class Client:
    """The standard library's client, which leaves the most CPU to the server."""

    def __init__(self, port: int, source: str) -> None:
        self.port, self.source = port, source

    def ask(self, questions: Sequence[str]) -> list[Any]:
        """Over one connection."""
        answers = []
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            for question in questions:
                body = json.dumps({"source": self.source, "question": question}).encode()
                connection.request("POST", "/api/ask", body, {"Content-Type": "application/json"})
                answers.append(json.load(connection.getresponse()))
        return answers

    def latency(self) -> float:
        start = time.perf_counter()
        self.ask(QUESTIONS[:1])
        return time.perf_counter() - start


@contextmanager
def serving(model: str | None) -> Iterator[tuple[Client, psutil.Process]]:
    code = f"from denota.server import serve; serve({str(ORDERS)!r}, port=0, model={model!r})"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            said = server.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:(\d+)", said)
            if not address:
                sys.exit(said + server.stderr.read())
            source = httpx.get(f"{address[0]}/api/sources", timeout=60).json()[0]["id"]
            yield Client(int(address[1]), source), psutil.Process(server.pid)
        finally:
            server.terminate()


def load(client: Client, server: psutil.Process, model: denota.Model, requests: int, clients: int) -> int:
    """The library and the server take turns, so that both meet the same machine. Gives the faults."""
    orders = denota.read(ORDERS)
    questions = [*islice(cycle(QUESTIONS), requests // ROUNDS)]
    sample = questions[: len(QUESTIONS)]
    expected = {question: model.ask(orders, question).to_dict() for question in sample}
    shares = [questions[first::clients] for first in range(clients)]
    ratios, faults = [], 0
    print("requests  library/s  server/s  ratio  CPU ratio  server MB")
    for number in range(1, ROUNDS + 1):
        start, cpu = time.perf_counter(), time.process_time()
        for question in sample:
            model.ask(orders, question)
        library = len(sample) / (time.perf_counter() - start)
        library_cpu = (time.process_time() - cpu) / len(sample)

        start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
        with ThreadPoolExecutor(clients) as threads:
            replies = list(threads.map(client.ask, shares))
        served = len(questions) / (time.perf_counter() - start)
        served_cpu = (sum(server.cpu_times()[:2]) - cpu) / len(questions)

        for share, answers in zip(shares, replies, strict=True):
            faults += sum(answer != expected[asked] for asked, answer in zip(share, answers, strict=True))
        ratios.append(served / library)
        print(
            f"{number * len(questions):8,}  {library:9.1f}  {served:8.1f}  {ratios[-1]:5.2f}  "
            f"{library_cpu / served_cpu:9.2f}  {server.memory_info().rss / 1e6:9.1f}",
            flush=True,
        )
    print(f"Median ratio {statistics.median(ratios):.2f}; {faults} errors or differing answers")
    return faults


def during_an_upload(client: Client, rows: int) -> None:
    header, *lines = ORDERS.read_text().splitlines()
    rests = cycle(line.partition(",")[2] for line in lines)
    content = "\n".join([header, *(f"ORD-{number},{next(rests)}" for number in range(rows))]).encode()
    alone = statistics.median(client.latency() for _ in range(20))
    waits = []
    with ThreadPoolExecutor(1) as thread:
        address, start = f"http://127.0.0.1:{client.port}/api/sources", time.perf_counter()
        upload = thread.submit(httpx.post, address, files={"file": ("large.csv", content)}, timeout=600)
        while not (waits and upload.done()):
            waits.append(client.latency())
        upload.result().raise_for_status()
    print(
        f"While {rows:,} rows ({len(content) / 1e6:.0f} MB) were sent and read, in "
        f"{time.perf_counter() - start:.1f} s, {len(waits)} questions took a median of "
        f"{statistics.median(waits) * 1000:.0f} ms and at most {max(waits) * 1000:.0f} ms "
        f"({alone * 1000:.0f} ms alone)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=20_000)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--upload-rows", type=int, default=1_000_000)
    parser.add_argument("--model")
    given = parser.parse_args()
    with serving(given.model) as (client, server):
        faults = load(client, server, denota.load(given.model), given.requests, given.clients)
        during_an_upload(client, given.upload_rows)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
