"""Whether a predicted answer is the expected one. Evaluation and training rewards share these rules."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence

from denota.datasets.values import Value, plain_value
from denota.datasets.wtq_values import canonical_value, wtq_value
from denota.errors import InputError

METRICS = ("values", "wtq", "f1")


class Target:
    """An expected answer, prepared once so that the search can score millions of predictions.

    `canonical` gives the `wtq` metric each value's number or date; by default they come from the text.
    """

    def __init__(self, answer: Sequence[str], metric: str, canonical: Sequence[str] | None = None) -> None:
        if metric not in METRICS:
            raise InputError(f"unknown metric {metric!r}: choose from {', '.join(METRICS)}")
        self.answer = tuple(answer)
        self.metric = metric
        if metric == "wtq":
            canonical = canonical or [canonical_value(text) for text in answer]
            values = _distinct(wtq_value(*pair) for pair in zip(answer, canonical, strict=True))
        else:
            values = _distinct(map(plain_value, answer))
        self._read = wtq_value if metric == "wtq" else plain_value
        self.size = len(values)

        # A set of expected values is a bit mask.
        self._accepting: dict[Hashable, int] = {}
        for index, value in enumerate(values):
            for form in value.accepts:
                self._accepting[form] = self._accepting.get(form, 0) | 1 << index
        self._numeric = sorted(
            (value.number, value.slack, 1 << index)
            for index, value in enumerate(values)
            if value.number is not None
        )
        self._reach = 2 * max((slack for _, slack, _ in self._numeric), default=0.0)
        self.numbers = tuple(number for number, _, _ in self._numeric)

    def reward(self, predicted: Sequence[str]) -> float:
        """1 or 0 under `values` and `wtq`, and the F1 score under `f1`."""
        if self.metric == "f1":
            precision, recall = self.precision_recall(predicted)
            return 2 * precision * recall / (precision + recall) if precision and recall else 0.0
        if len(predicted) < self.size:
            return 0.0
        seen, found = set(), 0
        for text in predicted:
            value = self._read(text)
            if value.key not in seen:
                seen.add(value.key)
                matches = self._matches(value)
                # The official rule counts the predictions, but never asks that each one be expected.
                if len(seen) > self.size or not (matches or self.metric == "wtq"):
                    return 0.0
                found |= matches
        return float(len(seen) == found.bit_count() == self.size)

    def precision_recall(self, predicted: Sequence[str]) -> tuple[float, float]:
        """Over distinct values. An empty prediction is wholly precise, an empty answer wholly recalled."""
        values = _distinct(map(self._read, predicted))
        admitted = found = 0
        for value in values:
            if matches := self._matches(value):
                admitted += 1
                found |= matches
        hits = min(admitted, found.bit_count())  # two numbers that round to one expected value are one hit
        return hits / len(values) if values else 1.0, hits / self.size if self.size else 1.0

    def admits(self, value: str) -> bool:
        """Whether this one value matches some expected value."""
        return self._matches(self._read(value)) != 0

    def admits_number(self, x: float) -> bool:
        """Whether a computed number matches some expected value."""
        return self._near(x) != 0

    def _matches(self, value: Value) -> int:
        found = 0 if value.number is None else self._near(value.number)
        for form in value.forms:
            found |= self._accepting.get(form, 0)
        return found

    def _near(self, x: float) -> int:
        found, numbers = 0, self.numbers
        index = bisect_left(numbers, x - self._reach)
        while index < len(numbers) and numbers[index] <= x + self._reach:
            number, slack, bit = self._numeric[index]
            if abs(x - number) <= slack:
                found |= bit
            index += 1
        return found


def _distinct(values: Iterable[Value]) -> list[Value]:
    first: dict[Hashable, Value] = {}
    for value in values:
        first.setdefault(value.key, value)
    return list(first.values())
