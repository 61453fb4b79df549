"""Builds the arrays of an `Index`, and keeps those of a large file for next time."""

import os
import zipfile
from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from denota.errors import InputError
from denota.files import replacing
from denota.graphs import names, vocabulary
from denota.graphs.index import IRI, Arrays, Ints, digest
from denota.graphs.vocabulary import Kind

if TYPE_CHECKING:
    from denota.graphs.parsing import Triple

VERSION = 5
"""Raise it when the arrays, the parsing or the keys of names change."""
MAX_TRIPLES = 30_000_000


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
    numbers: dict[Any, int] = {}
    flat = array("q")
    for count, triple in enumerate(triples):
        if count == MAX_TRIPLES:
            raise InputError(f"{name}: over {MAX_TRIPLES:,} triples; load it into a SPARQL server")
        flat.extend([numbers.setdefault(term, len(numbers)) for term in triple])
    if not flat:
        raise InputError(f"{name}: it has no triples")
    table = np.frombuffer(flat, np.int64).reshape(-1, 3)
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
    targets = np.concatenate([objects, subjects])
    order = np.lexsort([targets, keys])
    keys, targets = keys[order], targets[order]
    is_new = np.append(True, (np.diff(keys) != 0) | (np.diff(targets) != 0))
    keys, targets = keys[is_new], targets[is_new]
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
    filed = {(digest(IRI, term), node) for node, term in enumerate(terms) if term.startswith("<")}
    named = []
    for node in linkable:
        text, kind, _ = vocabulary.entry(terms[node], labels[node])
        # `order17` can be asked about by that name, though a blank node or a Freebase id cannot.
        is_legible = kind is Kind.NAMELESS and text[:2] not in ("m.", "g.", "_:") and not text.isdigit()
        if (kind in (Kind.NAMED, Kind.TEXT) or is_legible) and 0 < len(text) <= names.MAX_NAME_LENGTH:
            filed.update((digest(*key), node) for key in names.keys_of_name(text, is_alias=False))
            if not is_legible:
                labels[node] = text
                named.append(node)
    for node, text in aliases:
        if node in linkable and text != labels[node] and len(text) <= names.MAX_NAME_LENGTH:
            filed.update((digest(*key), node) for key in names.keys_of_name(text, is_alias=True))
    keys, keyed = np.array(list(filed), np.int64).T
    order = np.lexsort([keyed, -degrees[keyed], keys])
    return {
        "keys": keys[order],
        "keyed": keyed[order].astype(np.int32),
        "named": np.array(sorted(named, key=lambda node: (-degrees[node], node)), np.int32),
        **_packed("labels", labels),
    }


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
