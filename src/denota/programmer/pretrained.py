"""Turns a Hugging Face model into the files of an `Encoder`."""

import io
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor, nn

from denota.errors import InputError
from denota.programmer.encoder import PIECES, TOKENIZER, TRANSFORMER, WORDS, Encoder
from denota.programmer.export import to_onnx


class _FromPieces(nn.Module):
    """The transformer without its table of word pieces, which is kept in a file of its own."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, pieces: Tensor) -> Tensor:
        states: Tensor = self.model(inputs_embeds=pieces).last_hidden_state
        return states


def pretrained_encoder(name: str, quantise: bool = True) -> dict[str, bytes]:
    """`name` is a folder, or a model to download."""
    from transformers import AutoModel, AutoTokenizer

    try:
        model = AutoModel.from_pretrained(name, use_safetensors=True, attn_implementation="eager").eval()
        tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True).backend_tokenizer
    except (OSError, ValueError) as error:
        raise InputError(f"encoder {name}: {str(error).splitlines()[0]}") from error
    pieces = model.get_input_embeddings().weight.detach()
    graph = to_onnx(
        _FromPieces(model), {"pieces": pieces[None, :5]}, ["states"], {"pieces": [1], "states": [1]}, True
    )
    return {
        TOKENIZER: tokenizer.to_str().encode(),
        PIECES: stored_pieces(pieces.numpy()),
        TRANSFORMER: _quantised(graph) if quantise else graph,
    }


def with_words(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The encoder with a vector ready for each ASCII word that is a single piece.

    Most questions have a few words that no earlier one had, and each would cost a run of the transformer.
    """
    encoder = Encoder(files, remember=0)
    pieces = Tokenizer.from_buffer(files[TOKENIZER]).get_vocab()
    words = sorted(word for word in pieces if word.isascii() and (word.isalnum() or len(word) == 1))
    vectors, _ = _rounded(np.array([encoder.embed(word) for word in words]))  # only directions matter
    return {
        **files,
        WORDS: _stored(vectors=vectors, ids=np.array([pieces[word] for word in words], np.int32)),
    }


def stored_pieces(vectors: NDArray[Any]) -> bytes:
    pieces, scales = _rounded(vectors)
    return _stored(pieces=pieces, scales=scales)


def _rounded(vectors: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.abs(vectors).max(1, keepdims=True).clip(min=1e-8).astype(np.float32) / 127
    return np.round(vectors / scales).astype(np.int8), scales


def _stored(**arrays: Any) -> bytes:
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def _quantised(graph: bytes) -> bytes:
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    with tempfile.TemporaryDirectory() as folder, torch.no_grad():
        path = Path(folder, TRANSFORMER)
        # Seven-bit weights cannot overflow on processors without VNNI, so every machine computes alike.
        quantize_dynamic(onnx.load_from_string(graph), path, ["MatMul"], per_channel=True, reduce_range=True)
        return path.read_bytes()
