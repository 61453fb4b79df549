"""The back-translator's network: an attentive sequence-to-sequence model that can copy.

In shapes, B is pairs, S the pieces of a program, T those of a question, V the vocabulary and H the width.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from denota.learning.backtranslation.subwords import EDGE, PADDING
from denota.programmer.layers import MASKED, BothWays, Dropout

WIDTH = 128
DROPOUT = 0.1
FLOOR = 0.1
"""In sampling, every piece loses this share of the likeliest one's chance, which rules out the unlikely."""
TINY = 1e-12

Memory = tuple[Tensor, Tensor]


class Source(NamedTuple):
    pieces: Tensor  # [B, S]
    states: Tensor  # [B, S, H]
    gists: Tensor  # [B, S, H]: what is left to say while the piece is not in the question
    bias: Tensor  # [B, 1, S]


def likeliest(chances: Tensor) -> Tensor:
    return chances.argmax(2)


def sampled(chances: Tensor) -> Tensor:
    totals = chances.sub_(FLOOR * chances.amax(2, keepdim=True)).relu_().cumsum_(2)
    # This is many times quicker than `multinomial`, which draws a number for every piece.
    return torch.searchsorted(totals, totals[..., -1:] * (1 - torch.rand_like(totals[..., :1])))[..., 0]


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
        self.dropout = Dropout(DROPOUT)

    def forward(self, source: Tensor, previous: Tensor, target: Tensor) -> Tensor:
        """log p(question | program): [B]. `previous` is `target`, one piece behind."""
        encoded, memory = self._encode(source)
        said = (source[:, None] == previous[..., None]).float().cumsum(1).clamp(max=1)
        hidden, _ = self.cell(self.dropout(self.pieces(previous)), memory)
        logits, writes, copied = self._decode(encoded, previous, said, hidden)
        chances = (logits.log_softmax(2).gather(2, target[..., None]).exp() * writes)[..., 0]
        chances = chances + (copied * (source[:, None] == target[..., None]).float()).sum(2)
        return ((chances + TINY).log() * (target != PADDING).float()).sum(1)

    def generate(
        self, source: Tensor, limit: int, choose: Callable[[Tensor], Tensor] = likeliest, count: int = 1
    ) -> list[list[int]]:
        """`count` questions for each program in turn. They are written side by side, along the axis T."""
        encoded, memory = self._encode(source)
        hidden, cell = (own[0, :, None].repeat(1, count, 1) for own in memory)
        pieces = source.new_full((len(source), count, limit), PADDING)
        rows = torch.arange(len(source), device=source.device)
        last = source.new_full((len(source), count), EDGE)
        said = torch.zeros_like(encoded.bias)
        is_open = torch.ones_like(last, dtype=torch.bool)
        for place in range(limit):
            said = torch.maximum(said, (encoded.pieces[:, None] == last[..., None]).float())
            hidden, cell = self._step(last, hidden, cell)
            logits, writes, copied = self._decode(encoded, last, said, hidden)
            chances = logits.softmax(2).mul_(writes)
            last = choose(chances.scatter_add_(2, encoded.pieces[:, None].expand_as(copied), copied))
            is_open &= last > EDGE
            pieces[rows, :, place] = last * is_open
            going = is_open.any(1).nonzero()[:, 0]
            if not len(going):
                break
            if len(going) < len(rows):
                rows, last, said, is_open, hidden, cell, *parts = (
                    own.index_select(0, going) for own in (rows, last, said, is_open, hidden, cell, *encoded)
                )
                encoded = Source(*parts)
        return [[piece for piece in row if piece != PADDING] for row in pieces.flatten(0, 1).tolist()]

    def _step(self, last: Tensor, hidden: Tensor, cell: Tensor) -> Memory:
        """One step of `self.cell`, without the time that a whole layer takes to set itself up."""
        memory = (hidden.flatten(0, 1), cell.flatten(0, 1))
        after = torch.lstm_cell(self.pieces(last.flatten()), memory, *self.cell.parameters())
        return after[0].view_as(hidden), after[1].view_as(cell)

    def _encode(self, source: Tensor) -> tuple[Source, Memory]:
        mask = (source != PADDING).float()
        states = self.dropout(self.pieces(source))
        states = self.dropout(self.norm(states + 3 * self.read_along(states, mask)))
        bias = MASKED * (1 - mask)
        start = self.start((states + bias[..., None]).amax(1) / 2).tanh()[None]
        gists = self.gist(states).relu() * mask[..., None] / 4
        return Source(source, states, gists, bias[:, None]), (start, start)

    def _decode(
        self, source: Source, previous: Tensor, said: Tensor, hidden: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The vocabulary's logits [B, T, V], the chance of writing from it [B, T, 1], and those of copying
        each of the program's pieces instead [B, T, S]. `said` [B, T, S] marks those that the question has."""
        # A name of several pieces is copied in order, and once.
        before = torch.cat([torch.full_like(source.pieces[:, :1], EDGE), source.pieces[:, :-1]], 1)
        follows = (before[:, None] == previous[..., None]).float()

        def attend(query: Tensor) -> Tensor:
            scores: Tensor = query[..., :WIDTH] @ source.states.transpose(1, 2) * WIDTH**-0.5 + source.bias
            return (scores + 3 * (query[..., -2:-1] + 1) * follows + 3 * query[..., -1:] * said).softmax(2)

        read = attend(self.look(hidden)) @ source.states
        state = self.dropout(self.mix(torch.cat([hidden, read, (1 - said) @ source.gists], 2)).relu())
        word, pointer, gate = self.out(state).split([WIDTH, WIDTH + 2, 1], 2)
        logits = nn.functional.linear(word * (2 * WIDTH**-0.5), self.pieces.weight, 3 * self.frequencies)
        return logits, gate.sigmoid(), attend(pointer) * (-gate).sigmoid()
