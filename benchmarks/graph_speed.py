"""Times warm questions on a graph against warm questions on tables, in CPU time, and gives the peak memory.

python benchmarks/graph_speed.py GRAPH_EXAMPLES TABLE_EXAMPLES
"""

import resource
import statistics
import sys
import time

import denota
from denota.datasets.examples import read_examples
from denota.sources import Worlds

QUESTIONS = 200


def median_milliseconds(path: str) -> float:
    worlds, times = Worlds(), []
    for example in read_examples(path)[:QUESTIONS]:
        world = worlds(example)
        denota.ask(world, "How many are there?")
        start = time.process_time()
        denota.ask(world, example.question)
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


if __name__ == "__main__":
    graph, table = map(median_milliseconds, sys.argv[1:])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"median {graph:.1f} ms on the graph, {table:.1f} ms on tables: {graph / table:.1f}×; {peak:,.0f} MB"
    )
