"""The back-translator's network: an attentive sequence-to-sequence model that can copy.

In shapes, B is pairs, S the pieces of a program, T those of a question, V the vocabulary and H the width.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from denota.learning.backtranslation.subwords import EDGE, PADDING
from denota.programmer.layers import MASKED, BothWays

WIDTH = 128
DROPOUT = 0.2
TINY = 1e-12

Memory = tuple[Tensor, Tensor]


class Source(NamedTuple):
    pieces: Tensor  # [B, S]
    states: Tensor  # [B, S, H]
    gists: Tensor  # [B, S, H]: what is left to say while the piece is not in the question
    bias: Tensor  # [B, 1, S]


class Translator(nn.Module):
    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(vocabulary, WIDTH)
        self.frequencies = nn.Parameter(torch.zeros(vocabulary))
        self.read_along = BothWays("lstm", WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.gist = nn.Linear(WIDTH, WIDTH)
        self.start = nn.Linear(WIDTH, WIDTH)
        self.cell = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.look = nn.Linear(WIDTH, WIDTH + 2)
        self.mix = nn.Linear(3 * WIDTH, WIDTH)
        self.out = nn.Linear(WIDTH, 2 * WIDTH + 3)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, source: Tensor, previous: Tensor, target: Tensor) -> Tensor:
        """log p(question | program): [B]. `previous` is `target`, one piece behind."""
        encoded, memory = self._encode(source)
        said = (source[:, None] == previous[..., None]).float().cumsum(1).clamp(max=1)
        written, copied, _ = self._decode(encoded, previous, said, memory)
        chances = written.gather(2, target[..., None])[..., 0]
        chances = chances + (copied * (source[:, None] == target[..., None]).float()).sum(2)
        return ((chances + TINY).log() * (target != PADDING).float()).sum(1)

    def generate(self, source: Tensor, limit: int) -> list[list[int]]:
        """Each program's question, by the likeliest piece at every step."""
        encoded, memory = self._encode(source)
        last = torch.full_like(source[:, :1], EDGE)
        said = torch.zeros_like(encoded.bias)
        is_open = torch.ones_like(last, dtype=torch.bool)
        pieces: list[Tensor] = []
        while len(pieces) < limit and is_open.any():
            said = torch.maximum(said, (source == last)[:, None].float())
            written, copied, memory = self._decode(encoded, last, said, memory)
            last = written.scatter_add(2, source[:, None], copied).argmax(2)
            is_open &= last > EDGE
            pieces.append(last * is_open)
        return [[piece for piece in row if piece != PADDING] for row in torch.cat(pieces, 1).tolist()]

    def _encode(self, source: Tensor) -> tuple[Source, Memory]:
        mask = (source != PADDING).float()
        states = self.dropout(self.pieces(source))
        states = self.dropout(self.norm(states + 3 * self.read_along(states, mask)))
        bias = MASKED * (1 - mask)
        start = self.start((states + bias[..., None]).amax(1) / 2).tanh()[None]
        gists = self.gist(states).relu() * mask[..., None] / 4
        return Source(source, states, gists, bias[:, None]), (start, start)

    def _decode(
        self, source: Source, previous: Tensor, said: Tensor, memory: Memory
    ) -> tuple[Tensor, Tensor, Memory]:
        """The chances of writing each piece of the vocabulary [B, T, V] and of copying each of the program's
        [B, T, S], which add up to 1. `said` [B, T, S] marks the pieces that the question has so far."""
        hidden, memory = self.cell(self.dropout(self.pieces(previous)), memory)
        # A name of several pieces is copied in order, and once.
        before = torch.cat([torch.full_like(source.pieces[:, :1], EDGE), source.pieces[:, :-1]], 1)
        follows = (before[:, None] == previous[..., None]).float()

        def attend(query: Tensor) -> Tensor:
            scores: Tensor = query[..., :WIDTH] @ source.states.transpose(1, 2) * WIDTH**-0.5 + source.bias
            return (scores + 3 * (query[..., -2:-1] + 1) * follows + 3 * query[..., -1:] * said).softmax(2)

        read = attend(self.look(hidden)) @ source.states
        state = self.dropout(self.mix(torch.cat([hidden, read, (1 - said) @ source.gists], 2)).relu())
        word, pointer, gate = self.out(state).split([WIDTH, WIDTH + 2, 1], 2)
        logits = (word * (2 * WIDTH**-0.5)) @ self.pieces.weight.transpose(0, 1) + 3 * self.frequencies
        return logits.softmax(2) * gate.sigmoid(), attend(pointer) * (-gate).sigmoid(), memory
