"""Actors as Dask tasks. Every input of a task is another task, so Dask can redo what a dead worker held."""

import uuid
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Any

import dask.config
import safetensors.torch
import torch
from distributed import Client, Future, KilledWorker, LocalCluster

from denota.datasets.examples import Example
from denota.errors import InputError
from denota.graphs.formats import is_url
from denota.learning.actor import Actor, Experience, Lesson
from denota.learning.crew import Crew, Order
from denota.learning.memory import Buffer
from denota.learning.objectives import Objective
from denota.learning.settings import Settings
from denota.programmer.blueprint import Blueprint
from denota.programmer.encoder import Encoder
from denota.programmer.features import Featurizer
from denota.programmer.network import Network
from denota.progress import report
from denota.sources import Worlds

SEARCHES_PER_TASK = 32
CONNECTING_SECONDS = 10

_DASK_SETTINGS = {
    # Scattering is Dask's advice for large inputs, but scattered data dies with the worker that holds it.
    "distributed.admin.large-graph-warning-threshold": "1TB",
}


@dataclass(frozen=True)
class Kit:
    """All that a worker needs to build an `Actor`. Its name alone tells it from another."""

    name: str
    settings: Settings = field(compare=False)
    objective: Objective = field(compare=False)
    blueprint: Blueprint = field(compare=False)
    encoder: Mapping[str, bytes] = field(compare=False)
    sources: Mapping[str, bytes] = field(compare=False)


class Cluster(Crew):
    def __init__(self, actor: Actor, client: Client, sources: Mapping[str, bytes]) -> None:
        super().__init__(actor)
        self._client = client
        self.lookahead = actor.settings.lookahead or 2 * max(len(client.nthreads()), 1)
        self._orders = 0
        self._turns = count()  # results are awaited in the order submitted, so they should be made in it
        self._weights: Future[bytes] | None = None
        blueprint, encoder = actor.featurizer.blueprint, actor.featurizer.encoder.files
        kit = Kit(uuid.uuid4().hex, actor.settings, actor.objective, blueprint, encoder, sources)
        self._kit = self._submit("kit", partial(_same, kit))

    def prepare(self, examples: Sequence[Example], buffers: Sequence[Buffer | None]) -> Iterator[Lesson]:
        starts = range(0, len(examples), SEARCHES_PER_TASK)
        parts = (slice(start, start + SEARCHES_PER_TASK) for start in starts)
        futures = deque(
            self._submit("search", partial(_prepare, examples[part], buffers[part]), self._kit)
            for part in parts
        )
        while futures:
            yield from futures.popleft().result()

    def order(self, network: Network, lessons: Sequence[Lesson], epoch: int, seed: Sequence[int]) -> Order:
        if self.actor.objective.draws == "nothing":
            return super().order(network, lessons, epoch, seed)
        if self._orders % self.lookahead == 0:
            weights = safetensors.torch.save({name: own.cpu() for name, own in network.state_dict().items()})
            self._weights = self._submit("weights", partial(_same, weights))
        self._orders += 1
        return self._submit("act", partial(_act, lessons, epoch, seed), self._kit, self._weights).result

    def _submit(self, name: str, work: Callable[..., Any], *inputs: Any) -> "Future[Any]":
        """Plain arguments come bound to `work`, since Dask would search them for tasks and keys."""
        return self._client.submit(
            work, *inputs, key=f"{name}-{uuid.uuid4().hex}", priority=-next(self._turns)
        )


@contextmanager
def cluster(actor: Actor, examples: Sequence[Example]) -> Iterator[Cluster]:
    """Join the settings' `scheduler`, or start their number of `actors` on this machine."""
    settings = actor.settings
    sources = {name: _content(name) for name in {own.source for own in examples} if not is_url(name)}
    with ExitStack() as stack:
        stack.enter_context(dask.config.set(_DASK_SETTINGS))
        address = settings.scheduler or stack.enter_context(_local_cluster(settings.actors)).scheduler_address
        try:
            client = stack.enter_context(Client(address, timeout=CONNECTING_SECONDS, set_as_default=False))
        except (OSError, ValueError) as error:
            raise InputError(f"scheduler {address}: cannot connect: {error}") from error
        if not client.nthreads():
            report(f"Waiting for a worker to join {address}.")
            client.wait_for_workers(1)
        try:
            yield Cluster(actor, client, sources)
        except KilledWorker as error:
            raise InputError(f"scheduler {address}: workers keep dying; do they lack memory?") from error
        except CancelledError as error:
            raise InputError(f"scheduler {address}: the connection was lost; resume the run") from error


def _local_cluster(workers: int) -> LocalCluster:
    """Dask's defaults would listen on every interface."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=None,
    )


def _content(source: str) -> bytes:
    try:
        return Path(source).read_bytes()
    except IsADirectoryError:
        raise InputError(f"{source}: a store folder cannot be sent to actors; serve it by SPARQL") from None
    except OSError as error:
        raise InputError(f"{source}: cannot read: {error.strerror}") from error


# What follows runs on workers.


def _same(value: Any) -> Any:
    return value


@lru_cache(maxsize=1)
def _actor(kit: Kit) -> Actor:
    torch.set_num_threads(1)
    featurizer = Featurizer(kit.blueprint, Encoder(kit.encoder, remember=None))
    return Actor(kit.settings, featurizer, Worlds(None, kit.sources), kit.objective)


@lru_cache(maxsize=2)
def _network(blueprint: Blueprint, weights: bytes) -> Network:
    network = Network(blueprint)
    network.load_state_dict(safetensors.torch.load(weights))
    return network


def _prepare(examples: Sequence[Example], buffers: Sequence[Buffer | None], kit: Kit) -> list[Lesson]:
    return list(map(_actor(kit).prepare, examples, buffers))


def _act(
    lessons: Sequence[Lesson], epoch: int, seed: Sequence[int], kit: Kit, weights: bytes
) -> list[Experience]:
    return _actor(kit).act(_network(kit.blueprint, bytes(weights)), lessons, epoch, seed)
