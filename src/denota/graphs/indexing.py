"""Builds the arrays of an `Index`, and keeps those of a large file for next time."""

import os
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import chain, count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from denota.errors import InputError
from denota.files import replacing
from denota.graphs import names, vocabulary
from denota.graphs.index import Arrays, Ints, digests
from denota.graphs.vocabulary import Kind

if TYPE_CHECKING:
    from denota.graphs.parsing import Triple

VERSION = 7
"""Raise it when the arrays, the parsing or the keys of names change."""
MAX_TRIPLES = 30_000_000

_BATCH = 250
_WORDED = (Kind.NAMED, Kind.TEXT)


def cached(path: Path, fingerprint: bytes, build: Callable[[], Arrays]) -> Arrays:
    """The arrays last built for `path`, if it had this fingerprint then. Otherwise build and keep them."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("DENOTA_CACHE") or user_cache_path("denota")) / "graphs"
    file = folder / f"{sha256(os.fsencode(path.resolve())).hexdigest()[:32]}.npz"
    stamp = f"{VERSION}:{sha256(fingerprint).hexdigest()}"
    if (arrays := _load(file, stamp)) is not None:
        return arrays

    from filelock import FileLock

    lock = FileLock(file.with_suffix(".lock"))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # an index holds the whole graph
        lock.acquire()
    except OSError:  # a read-only home costs time, not the answer
        return build()
    try:
        if (arrays := _load(file, stamp)) is None:
            for abandoned in folder.glob(f".*.{file.name}"):  # by a process that was killed while saving
                abandoned.unlink()
            arrays = build()
            with suppress(InputError), replacing(file) as scratch:
                np.savez(scratch, allow_pickle=False, stamp=stamp, **arrays)
        return arrays
    finally:
        lock.release()


def _load(file: Path, stamp: str) -> Arrays | None:
    try:
        with file.open("rb") as opened, np.load(opened) as saved:  # the archive's checksums catch damage
            return dict(saved) if saved["stamp"] == stamp else None
    except (OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile):
        return None


def build(triples: Iterable["Triple"], name: str) -> Arrays:
    numbers: dict[Any, int] = defaultdict(count().__next__)
    flat = map(numbers.__getitem__, chain.from_iterable(islice(triples, MAX_TRIPLES + 1)))
    table = np.fromiter(flat, np.int64).reshape(-1, 3)
    if len(table) > MAX_TRIPLES:
        raise InputError(f"{name}: over {MAX_TRIPLES:,} triples; load it into a SPARQL server")
    if not len(table):
        raise InputError(f"{name}: it has no triples")
    nodes = list(numbers)
    # The parser gives blank nodes random names, and answers must not change from run to run.
    terms = [f"_:b{n}" if text.startswith("_:") else text for n, text in enumerate(map(str, nodes))]
    edges = _edges(table, len(nodes))
    predicates = {nodes[number].value: number for number in edges["predicates"].tolist()}
    return {**edges, **_packed("terms", terms), **_names(table, nodes, terms, predicates, edges["degrees"])}


def _edges(table: Ints, node_count: int) -> dict[str, NDArray[Any]]:
    subjects, objects = table[:, 0], table[:, 2]
    predicates, codes = np.unique(table[:, 1], return_inverse=True)
    step_count = 2 * len(predicates)
    keys = np.concatenate([subjects * step_count + 2 * codes, objects * step_count + 2 * codes + 1])
    keys, targets = _distinct_pairs(keys, np.concatenate([objects, subjects]))
    runs, run_starts = np.unique(keys, return_index=True)
    by_step = np.argsort(runs % step_count, kind="stable")
    return {
        "predicates": predicates,
        "runs": runs,
        "run_starts": np.append(run_starts, len(keys)),
        "targets": targets.astype(np.int32),
        "first_run": runs.searchsorted(np.arange(node_count + 1) * step_count),
        "degrees": np.bincount(targets, minlength=node_count).astype(np.int32),
        "holders": (runs[by_step] // step_count).astype(np.int32),
        "holder_starts": (runs[by_step] % step_count).searchsorted(np.arange(step_count + 1)),
    }


def _names(
    table: Ints, nodes: Sequence[Any], terms: Sequence[str], predicates: dict[str, int], degrees: Ints
) -> dict[str, NDArray[Any]]:
    labelling = vocabulary.label_predicates(list(predicates))
    naming = labelling + vocabulary.alias_predicates(list(predicates))
    best: dict[int, tuple[bool, int, str]] = {}
    aliases: set[tuple[int, str]] = set()
    for rank, iri in enumerate(naming):
        for node, _, value in table[table[:, 1] == predicates[iri]].tolist():
            if terms[value].startswith('"') and nodes[value].value:
                ranked = vocabulary.label_rank(rank, nodes[value].language, nodes[value].value)
                if iri in labelling:
                    best[node] = min(ranked, best.get(node, ranked))
                if not ranked[0]:
                    aliases.add((node, ranked[2]))
    labels = [nodes[n].value if term.startswith('"') else "" for n, term in enumerate(terms)]
    for node, (_, _, label) in best.items():
        labels[node] = label

    linkable = _linkable(table, terms, predicates, naming)
    filed, named = [], []
    for node in linkable:
        text, kind, _ = vocabulary.entry(terms[node], labels[node])
        # `order17` can be asked about by that name, though a blank node or a Freebase id cannot.
        is_legible = kind is Kind.NAMELESS and text[:2] not in ("m.", "g.", "_:") and not text.isdigit()
        is_worded = kind in _WORDED or vocabulary.is_plain(terms[node])  # "90210" may well be a code
        if (is_worded or is_legible) and 0 < len(text) <= names.MAX_NAME_LENGTH:
            filed.append((node, text, False))
            if not is_legible:
                labels[node] = text
                named.append(node)
    for node, text in aliases:
        if node in linkable and text != labels[node] and len(text) <= names.MAX_NAME_LENGTH:
            filed.append((node, text, True))
    by_degree = np.argsort(-degrees, kind="stable").astype(np.int32)
    return {
        **_keys(terms, filed, by_degree),
        "named": by_degree[np.isin(by_degree, named)],
        **_packed("labels", labels),
    }


def _keys(
    terms: Sequence[str], filed: Sequence[tuple[int, str, bool]], by_degree: NDArray[np.int32]
) -> dict[str, NDArray[Any]]:
    """Those of the IRIs and of the `filed` names, each with its nodes, the best connected first."""
    owned = chain(
        ((node, [term]) for node, term in enumerate(terms) if term.startswith("<")),
        ((node, names.keys_of_name(name, is_alias)) for node, name, is_alias in filed),
    )
    hashed, owners = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    while batch := [*islice(owned, _BATCH)]:
        nodes, texts = zip(*batch, strict=True)
        hashed.append(digests([*chain(*texts)]))
        owners.append(np.repeat(nodes, [*map(len, texts)]))
    keys, ranks = _distinct_pairs(np.concatenate(hashed), np.argsort(by_degree)[np.concatenate(owners)])
    return {"keys": keys, "keyed": by_degree[ranks]}


def _distinct_pairs(firsts: Ints, seconds: Ints) -> tuple[Ints, Ints]:
    """In order. As one number each, pairs sort several times faster than by `lexsort`."""
    distinct, ranks = np.unique(firsts, return_inverse=True)
    pairs = np.sort(ranks << 32 | seconds)
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    return distinct[pairs >> 32], pairs & 0xFFFFFFFF


def _linkable(table: Ints, terms: Sequence[str], predicates: dict[str, int], naming: list[str]) -> set[int]:
    """The nodes with a fact or a class, which leaves out the classes and predicates themselves."""
    told = [n for iri, n in predicates.items() if not (vocabulary.is_bookkeeping(iri) or iri in naming)]
    facts = table[np.isin(table[:, 1], told)]
    typed = table[np.isin(table[:, 1], [predicates[iri] for iri in vocabulary.TYPES if iri in predicates])]
    classes = [n for n in set(typed[:, 2].tolist()) if not vocabulary.is_bookkeeping(terms[n][1:-1])]
    return {*facts[:, 0].tolist(), *facts[:, 2].tolist(), *typed[np.isin(typed[:, 2], classes), 0].tolist()}


def _packed(name: str, texts: Sequence[str]) -> dict[str, NDArray[Any]]:
    encoded = [text.encode() for text in texts]
    starts = np.cumsum([0, *map(len, encoded)])
    return {name: np.frombuffer(b"".join(encoded), np.uint8), f"{name}_starts": starts}
