"""Model folders: a manifest, the network's two graphs, and the encoder's files."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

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


def save(stored: Stored, folder: Path, encoder_folder: str = "encoder") -> None:
    """The manifest comes last, and holds checksums, so a folder is either whole or refused."""
    manifest: dict[str, Any] = {
        "format": FORMAT,
        "blueprint": asdict(stored.blueprint),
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
    if not path.is_file():
        raise InputError(f"{folder}: not a model folder: it has no {MANIFEST}")
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] != FORMAT:
            raise InputError(
                f"{path}: format {manifest['format']} needs a newer denota, as this reads {FORMAT}"
            )
        fields = {
            key: tuple(own) if isinstance(own, list) else own for key, own in manifest["blueprint"].items()
        }
        graphs, encoder = (_files(path.parent, **manifest[part]) for part in ("graphs", "encoder"))
        terms = [
            (str(stems), str(meaning), str(needs)) for stems, meaning, needs in manifest.get("vocabulary", ())
        ]
        return Stored(Blueprint(**fields), graphs, encoder, dict(manifest["judge"]), terms)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{error.filename}: damaged model: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: damaged model: {type(error).__name__}: {error}") from error


def _files(root: Path, folder: str, crc32: Mapping[str, int]) -> dict[str, bytes]:
    files = {}
    for name, checksum in crc32.items():
        path = root / folder / name
        if not path.is_file():
            raise InputError(f"{path}: damaged model: this file is missing")
        files[name] = path.read_bytes()
        if zlib.crc32(files[name]) != checksum:
            raise InputError(f"{path}: damaged model: the file has changed since it was saved")
    return files
