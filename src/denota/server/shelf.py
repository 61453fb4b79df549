"""The sources that a server holds: those that it was started with, and uploads."""

import gc
import os
import re
import secrets
import sys
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException

from denota.errors import InputError
from denota.files import PathLike
from denota.graphs.formats import is_url
from denota.inspection import inspect
from denota.language.world import World
from denota.options import ReadOptions
from denota.server.limits import Limits
from denota.server.unpacking import unpacked_size
from denota.sources import holds_graph, read
from denota.teaching import Original

MAX_NAME = 120
COLLECT_AFTER_BYTES = 2_000_000


@dataclass(eq=False)
class Source:
    world: World
    original: Original
    size: int = 0
    """Once unpacked, if it is an upload."""
    id: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    used: float = field(default_factory=time.monotonic)
    suggestions: list[str] | None = None

    def __post_init__(self) -> None:
        self.description: dict[str, Any] = {"id": self.id, **inspect(self.world)}


class Shelf:
    def __init__(self, given: Iterable[PathLike], options: ReadOptions, limits: Limits) -> None:
        self.given = {source.id: source for source in (_open(place, options) for place in given)}
        self._uploads: dict[str, Source] = {}
        self._limits = limits
        self._freed = 0
        self._lock = threading.Lock()

    def __getitem__(self, key: str) -> Source:
        source = self.given.get(key) or self._uploads.get(key)
        if source is None:
            raise HTTPException(404, "source: there is none with this id; upload the file to /api/sources")
        source.used = time.monotonic()
        return source

    def add(self, data: bytes, filename: str, options: ReadOptions) -> Source:
        name = re.split(r"[/\\]", filename)[-1][-MAX_NAME:]
        name = "".join(character for character in name if character.isprintable()).strip() or "upload"
        most = self._limits.upload_bytes
        if (size := unpacked_size(data, most, name)) > most:
            raise HTTPException(413, f"{name}: over the limit of {most:,} bytes in an upload, once unpacked")
        with self._lock:
            self._in_the_way(size)  # a refusal need not wait for the reading
        source = Source(read(data, name=name, **vars(options)), Original(data, options), size)
        with self._lock:
            for key in self._in_the_way(size):
                self._free(key)
            self._uploads[source.id] = source
        return source

    def remove(self, key: str) -> None:
        with self._lock:
            if self[key].id in self.given:
                raise HTTPException(403, "source: one that the server was started with cannot be deleted")
            self._free(key)

    def _free(self, key: str) -> None:
        """A table is a few large objects in cycles, which the collector, counting objects, would put off."""
        self._freed += self._uploads.pop(key).size
        if self._freed > COLLECT_AFTER_BYTES:
            self._freed = 0
            gc.collect()

    def _in_the_way(self, size: int) -> list[str]:
        """The idle uploads that must go to make room for another. One in use never does."""
        limits = self._limits
        kept = sorted(self._uploads.values(), key=lambda source: -source.used)
        leaving = []
        while (
            len(kept) >= limits.stored_uploads or size + sum(own.size for own in kept) > limits.stored_bytes
        ):
            if not kept or time.monotonic() - kept[-1].used < limits.idle_seconds:
                raise HTTPException(
                    429,
                    f"the server holds at most {limits.stored_uploads:,} uploads and "
                    f"{limits.stored_bytes:,} bytes; delete an upload or try again later",
                )
            leaving.append(kept.pop().id)
        return leaving


def _open(place: PathLike, options: ReadOptions) -> Source:
    """A file is read once, so that a taught example's copy is the very table that was asked."""
    name = os.fspath(place)
    for_graphs = ReadOptions(aliases=options.aliases)  # the rest are for the tables beside them
    if is_url(place) or Path(place).is_dir():
        world = read(place, **vars(for_graphs))
        # An endpoint's name is its URL without any password.
        return Source(
            world, Original(world.name if is_url(place) else str(Path(place).resolve()), for_graphs)
        )
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(place).read_bytes()
    except OSError as error:
        raise InputError(f"{name}: cannot read: {error.strerror or error}") from error
    options = for_graphs if holds_graph(data, name) else options
    world = read(data, name="standard input" if name == "-" else name, **vars(options))
    return Source(world, Original(data, options))
