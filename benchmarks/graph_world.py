"""Linking and search on graph examples: python benchmarks/graph_world.py EXAMPLES [--limit N]"""

import argparse
import random
import resource
import time
from datetime import date
from functools import cache
from statistics import mean, median

from denota.datasets.examples import read_examples
from denota.graphs import read_graph
from denota.graphs.endpoint import Endpoint
from denota.graphs.operators import GRAPH
from denota.graphs.queried import QueriedStore, Rows
from denota.graphs.world import GraphWorld
from denota.language.computer import Computer
from denota.language.programs import parse, show
from denota.language.question import Question
from denota.learning.search import SEARCH_KEEP, SEARCH_STEPS, search

OPERATORS = tuple(GRAPH.operators.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples")
    parser.add_argument("--limit", type=int, default=300, help="how many to draw, with a fixed seed")
    parser.add_argument("--show", action="store_true", help="print each question's best program")
    parser.add_argument("--endpoint", help="the URL of the same graph, on which to try each best program")
    arguments = parser.parse_args()
    examples = [example for example in read_examples(arguments.examples) if example.answer is not None]
    examples = random.Random(0).sample(examples, min(arguments.limit, len(examples)))
    opened = cache(read_graph)
    items, linking, searching, rewards, unwritable = [], [], [], [], 0
    solved: list[tuple[Question, str, list[str]]] = []
    for example in examples:
        world, target = opened(example.source), example.target()
        start = time.process_time()
        context = world.link(Question(example.question), date.today())
        linked = time.process_time()
        found = search(world, context, target, SEARCH_STEPS, SEARCH_KEEP).programs
        searching.append(1000 * (time.process_time() - linked))
        linking.append(1000 * (linked - start))
        items.append(len(context.items))
        rewards.append(found[0][1] if found else 0.0)
        if found:
            unwritable += Computer(context, OPERATORS).rewrite(found[0][0]) is None
            solved.append((context.question, show(found[0][0]), world.answer(found[0][0])))
        if arguments.show:
            print(
                f"{rewards[-1]:.2f} {len(found):2} {example.question} => {show(found[0][0]) if found else ''}"
            )
    print(f"{len(examples)} questions; items: median {median(items):.0f}, most {max(items)}")
    print(f"best F1 found: {mean(rewards):.3f}; exact: {mean(reward == 1 for reward in rewards):.3f}")
    print(f"best programs that code assistance does not offer: {unwritable}")
    for name, times in (("link", linking), ("search", searching)):
        print(f"{name}: median {median(times):.1f} ms, mean {mean(times):.1f} ms of CPU")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    if arguments.endpoint:
        try_on_endpoint(arguments.endpoint, solved)


def try_on_endpoint(url: str, solved: list[tuple[Question, str, list[str]]]) -> None:
    endpoint, queries = Endpoint(url), [0]

    def select(query: str) -> Rows:
        queries[-1] += 1
        return endpoint.select(query)

    world, alike, offered = GraphWorld(QueriedStore(endpoint.name, select)), 0, 0
    for question, text, answer in solved:
        queries.append(0)
        context = world.link(question, date.today())
        program = parse(text, GRAPH, world.bind)
        offered += Computer(context, OPERATORS).rewrite(program) is not None
        alike += world.answer(program) == answer
    print(f"endpoint: of {len(solved)} best programs, {alike} give the same answer and {offered} are offered")
    print(f"queries to link and run one: first {queries[1]}, median {median(queries[1:]):.0f}")


if __name__ == "__main__":
    main()
