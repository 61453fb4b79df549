"""One question at a time: on WikiTableQuestions, on wide and long-text tables, on a graph, and from cold."""

import sys
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from .client import with_server
from .inputs import EXAMPLES, REGIONS, Inputs
from .measuring import DENOTA, Sample, commands, isolated, sampled, timed
from .report import API, COMMAND, HTTP, Finding, Ratio, Timing, against, duration, slow
from .warm import Asked, in_python, over_http, questions_in

BERT_EVERY = 10
LIBRARIES = "import numpy, pyarrow, onnxruntime"
WORDINGS = (
    "What is the total amount in the {region} region?",
    "How many rows in the {region} have an amount above {number}?",
    "Show the average amount by region where the amount is below {number}",
)
WORDS = ("copyright", "patent", "warranty", "liability", "trademark", "notice", "damages", "royalty")


def tables(inputs: Inputs) -> Iterator[Finding]:
    questions = _dev(inputs)
    (whole, network), peak = isolated(in_python, questions)
    ours, what = Sample(whole, peak), "a warm question of WikiTableQuestions dev"
    yield Timing(what, API, ours)
    yield Timing(what, HTTP, Sample(*with_server(over_http, questions)), "Python", ours)
    rest = [own - inside for own, inside in zip(whole, network, strict=True)]
    yield Timing("all of it but the network", API, Sample(rest), "the network", Sample(network))
    same, bert = Sample(whole[::BERT_EVERY]), sampled(_bert, questions[::BERT_EVERY])
    yield Timing("a BERT-base pass, for every tenth of them", API, bert, "denota", same)
    means = fmean(same.seconds), fmean(bert.seconds)
    yield "On that tenth, denota's mean was {} and BERT's {}.".format(*map(duration, means))
    yield Ratio("how much faster a warm question is, by the mean", "BERT-base", means[1] / means[0], "≥", 50)
    yield Ratio("its 95th percentile", "its median", slow(whole) / median(whole), "≤", 4)
    yield Ratio("everything in it but the network", "the network", sum(rest) / sum(network), "≤", 1)
    yield from _shapes(inputs)


def _shapes(inputs: Inputs) -> Iterator[Finding]:
    plain = [
        wording.format(region=REGIONS[n % 4], number=1000 + 137 * n)
        for n in range(inputs.size(16, 2))
        for wording in WORDINGS
    ]
    narrow, wide = (_sample([Asked(inputs.wide(columns), own) for own in plain]) for columns in (10, 300))
    yield Timing("a warm question on 300 columns", API, wide, "10 columns", narrow)
    mentions = [f"How many reviews mention {word}?" for word in WORDS]
    long = _sample([Asked(inputs.long_text(), own) for own in (*plain, *mentions)])
    yield Timing("a warm question on long text", API, long, "10 short columns", narrow)


def graphs(inputs: Inputs) -> Iterator[Finding]:
    questions = questions_in(inputs.data / "webqsp" / "dev.jsonl")[: inputs.size(200, 10)]
    line = [*DENOTA, "ask", *questions[0], "--always-answer"]
    commands(line)  # the graph's index is built once, and kept
    ours, table = _sample(questions), _sample(_dev(inputs))
    what = "a warm question of WebQuestionsSP dev"
    yield Timing(what, API, ours, "a table question", table)
    yield Timing(what, HTTP, Sample(*with_server(over_http, questions)), "Python", ours)
    yield Timing("`denota ask` on its graph", COMMAND, *commands(line, runs=inputs.size(5, 1)))
    yield Ratio("a warm graph question", "a table question", against(ours, table), "≤", 2)


def cold(inputs: Inputs) -> Iterator[Finding]:
    plain = WORDINGS[0].format(region="West")
    asked = {
        "a small table": (EXAMPLES / "orders.csv", "Which region sold the most?"),
        "a small graph": (EXAMPLES / "films.ttl", "Who directed Alien?"),
        "300 columns": (inputs.wide(300), plain),
        "long text": (inputs.long_text(), plain),
    }
    lines = [[sys.executable, "-c", LIBRARIES], *([*DENOTA, "ask", *own] for own in asked.values())]
    commands(*lines)  # so that all their bytecode is compiled
    theirs, *ours = commands(*lines, runs=inputs.size(21, 1))
    for name, own in zip(asked, ours, strict=True):
        yield Timing(f"`denota ask` on {name}", COMMAND, own, f"`{LIBRARIES}`", theirs)
    large = commands([*DENOTA, "ask", inputs.orders(inputs.rows), plain])
    yield Timing(f"`denota ask` on {inputs.rows:,} rows", COMMAND, *large)
    yield Ratio("`denota ask` from cold, small file", f"`{LIBRARIES}`", against(ours[0], theirs), "≤", 3)


def _dev(inputs: Inputs) -> list[Asked]:
    return questions_in(inputs.wtq("dev", inputs.size(600, 20)))


def _sample(questions: Sequence[Asked]) -> Sample:
    times, peak = isolated(in_python, questions)
    return Sample(times.whole, peak)


def _bert(questions: Sequence[Asked]) -> list[float]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    bert, tokenizer = (own.from_pretrained("bert-base-uncased") for own in (AutoModel, AutoTokenizer))
    times = []
    for table, question in (questions[0], *questions):  # the first pass is not warm
        flat = table.read_text(encoding="utf-8").replace(",", " ").replace('"', "")
        tokens = tokenizer(question, flat, truncation=True, max_length=512, return_tensors="pt")
        with torch.inference_mode():
            times.append(timed(bert, **tokens))
    return times[1:]
