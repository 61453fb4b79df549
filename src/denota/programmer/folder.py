"""Model folders: a manifest, the network's two graphs, and the encoder's files."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from denota.errors import InputError
from denota.files import PathLike, replacing
from denota.programmer.blueprint import Blueprint

FORMAT = 1
MANIFEST, READER, WRITER = "model.json", "reader.onnx", "writer.onnx"
BUNDLED = Path(__file__).parent.parent / "models"


@dataclass(frozen=True)
class Stored:
    """A model folder's content."""

    blueprint: Blueprint
    graphs: Mapping[str, bytes]
    encoder: Mapping[str, bytes]
    judge: Mapping[str, Any]
    """The settings of `answering.judge.Judge`."""
    vocabulary: Sequence[tuple[str, str, str]] = ()
    """The fields of each `answering.vocabulary.Term`."""


class _Part(Struct, forbid_unknown_fields=True):
    """A manifest can name no file outside its folder, but for the encoder that the bundled parts share."""

    folder: Literal[".", "encoder", "../encoder"]
    crc32: dict[Annotated[str, Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9_.-]*\Z")], int]


class _Manifest(Struct, forbid_unknown_fields=True):
    blueprint: Blueprint
    judge: dict[str, Any]
    graphs: _Part
    encoder: _Part
    vocabulary: tuple[tuple[str, str, str], ...] = ()


def save(stored: Stored, folder: Path, encoder_folder: str = "encoder") -> None:
    """The manifest comes last, and holds checksums, so a folder is either whole or refused."""
    manifest: dict[str, Any] = {
        "format": FORMAT,
        "blueprint": msgspec.to_builtins(stored.blueprint),
        "judge": stored.judge,
        "vocabulary": stored.vocabulary,
    }
    for part, place, files in (("graphs", ".", stored.graphs), ("encoder", encoder_folder, stored.encoder)):
        manifest[part] = {"folder": place, "crc32": {name: zlib.crc32(data) for name, data in files.items()}}
        for name, data in files.items():
            with replacing(folder / place / name) as scratch:
                scratch.write_bytes(data)
    with replacing(folder / MANIFEST) as scratch:
        scratch.write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def load(folder: PathLike) -> Stored:
    path = Path(folder, MANIFEST)
    with refusing_damage(path):
        if not path.is_file():
            raise InputError(f"{folder}: not a model folder: it has no {MANIFEST}")
        written = msgspec.json.decode(path.read_bytes())
        if (number := written.pop("format")) != FORMAT:
            raise InputError(f"{path}: format {number!r} needs a newer denota, as this reads {FORMAT}")
        manifest = msgspec.convert(written, _Manifest)
        graphs, encoder = (_files(path.parent, part) for part in (manifest.graphs, manifest.encoder))
        return Stored(manifest.blueprint, graphs, encoder, manifest.judge, manifest.vocabulary)


def paths(folder: Path) -> list[Path]:
    """The model's own files, in a folder that may hold others."""
    return [path for pattern in (MANIFEST, "*.onnx", "encoder/*") for path in folder.glob(pattern)]


@contextmanager
def refusing_damage(place: PathLike) -> Iterator[None]:
    """Whatever stops a model from opening is bad input. Its libraries raise errors of no common kind."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except OSError as error:
        raise InputError(f"{error.filename or place}: cannot read: {error.strerror}") from error
    except Exception as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())
        raise InputError(f"{place}: damaged model: {cause}") from error


def _files(root: Path, part: _Part) -> dict[str, bytes]:
    files = {}
    for name, checksum in part.crc32.items():
        path = root / part.folder / name
        if not path.is_file():
            raise InputError(f"{path}: damaged model: this file is missing")
        files[name] = path.read_bytes()
        if zlib.crc32(files[name]) != checksum:
            raise InputError(f"{path}: damaged model: the file has changed since it was saved")
    return files
