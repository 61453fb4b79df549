"""Makes room in a trained model for what its language has gained since."""

from collections.abc import Iterable
from dataclasses import replace

import torch
from msgspec import structs
from torch import Tensor

from denota.language.operators import Language
from denota.programmer.blueprint import Blueprint
from denota.programmer.export import export, load_weights
from denota.programmer.features import WORD_SHAPES
from denota.programmer.folder import Stored
from denota.programmer.network import MEASURES, Network


def grown(stored: Stored, language: Language) -> Stored:
    """The model with the operators, features and links that it lacks, whose weights start at zero."""
    old = stored.blueprint
    new = structs.replace(
        old,
        operators=_joined(old.operators, language.operators),
        features=_joined(old.features, language.features),
        links=_joined(old.links, language.links),
    )
    if new == old:
        return stored
    trained, larger = Network(old), Network(new)
    load_weights(trained, stored.graphs)
    weights, columns = trained.state_dict(), _old_columns(old, new)
    for name, room in larger.state_dict().items():
        places = columns.get(name) or tuple(map(slice, weights[name].shape))
        room.zero_()[places] = weights[name]
    return replace(stored, blueprint=new, graphs={**stored.graphs, **export(larger, new)})


def _joined(known: tuple[str, ...], current: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*known, *current]))


def _old_columns(old: Blueprint, new: Blueprint) -> dict[str, tuple[slice, Tensor]]:
    """Where the trained weights go in the layers that grow in the middle. All others grow at the end."""

    def columns(marks: int, more_marks: int) -> tuple[slice, Tensor]:
        sizes = [marks, more_marks, len(old.links), len(new.links) - len(old.links), MEASURES]
        return slice(None), torch.cat(torch.arange(sum(sizes)).split(sizes)[::2])

    return {
        "reader.pair.weight": columns(0, 0),
        "reader.word_marks.weight": columns(WORD_SHAPES, 0),
        "reader.item_marks.weight": columns(len(old.features), len(new.features) - len(old.features)),
    }
