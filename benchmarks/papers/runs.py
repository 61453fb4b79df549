"""Every run: its data, its settings, and the published figure that it stands beside."""

from typing import Any, NamedTuple


class Run(NamedTuple):
    data: str
    settings: dict[str, Any]
    published: str = ""
    init: str | None = None
    """The run, of the same seed, whose model this one starts from."""


# Dropout only slows so short a run.
TABLES = {"encoder": "lstm", "width": 96, "epochs": 2, "batch_size": 32, "learning_rate": 0.006}
TABLES |= {"dropout": 0.0, "softmax_dropout": 0.0}
TRACED = TABLES | {"score_every": 20}
COLD_MAPO = TABLES | {"objective": "mapo", "warm_start": False}

TABLE_1 = {
    "reinforce": Run("wtq", TABLES | {"objective": "reinforce"}, "≤ 10"),
    "mml": Run("wtq", TABLES | {"objective": "mml"}, "39.7 ± 0.3"),
    "hard-em": Run("wtq", TABLES | {"objective": "hard-em"}, "39.3 ± 0.6"),
    "iml": Run("wtq", TABLES | {"objective": "iml"}, "36.8 ± 0.5"),
    "mapo": Run("wtq", TRACED | {"objective": "mapo"}, "42.3 ± 0.3"),
    "mapo-bt": Run("wtq", TRACED | {"objective": "mapo-bt"}, "42.6 ± 0.5"),
    "mml-prior": Run("wtq", TABLES),
}
ABLATIONS = {
    "mapo-unclipped": Run("wtq", TABLES | {"objective": "mapo", "clip": 0.0}),
    "mapo-cold": Run("wtq", COLD_MAPO),
    "mapo-cold-no-exploration": Run("wtq", COLD_MAPO | {"exploration": False}),
    "mapo-with-actor": Run("wtq", TABLES | {"objective": "mapo", "actors": 1, "lookahead": 4}),
    "mml-prior-reranked": Run("wtq", {"epochs": 0, "reranker": True}, init="mml-prior"),
}

NSM = {"objective": "augmented-reinforce", "encoder": "gru", "width": 96, "max_expressions": 3}
NSM |= {"warm_start": False, "anonymise": True, "epochs": 8, "curriculum_epochs": 4}
NSM |= {"batch_size": 16, "beam_size": 10}
NSM_CHANGES: dict[str, tuple[dict[str, Any], str]] = {
    "augmented-reinforce": ({}, "67.2"),
    "iml": ({"objective": "iml", "iml_keeps": "best"}, "60.1"),
    "reinforce": ({"objective": "reinforce", "reinforce_over": "beam"}, "47.8"),
    "no-curriculum": ({"curriculum_epochs": 0}, "−11.0 at best"),
    "no-pretrained-embeddings": ({"pretrained_embeddings": False}, "−5.5"),
    "no-name-embeddings": ({"name_embeddings": False}, "−2.7"),
    "no-dropout": ({"dropout": 0.0}, "−2.4"),
    "no-softmax-dropout": ({"softmax_dropout": 0.0}, "−1.1"),
    "no-anonymising": ({"anonymise": False}, "−2.0"),
}
NSM_DATA = {"webqsp": "webqsp", "geoquery": "geoquery-fold"}

RUNS = {
    **TABLE_1,
    **ABLATIONS,
    **{f"{data}-default": Run(data, {}) for data in ("metaqa", "webqsp", "geoquery")},
    **{
        f"{prefix}-nsm-{name}": Run(data, NSM | changes)
        for prefix, data in NSM_DATA.items()
        for name, (changes, _) in NSM_CHANGES.items()
    },
}
