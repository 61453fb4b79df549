"""The layers in which a question's words and a world's items read each other.

A size that is the same for every question is taken as a plain `int`, and so is the batch's, since an exported
graph reads one question. Otherwise the graph would work each of them out on every run.
"""

import torch
from torch import Tensor, nn

HEADS = 4
MASKED = -1e4


def split_heads(states: Tensor) -> Tensor:
    """[batch, length, width] as [batch, heads, length, width / heads]."""
    return states.reshape(len(states), -1, HEADS, int(states.size(2)) // HEADS).transpose(1, 2)


def join_heads(states: Tensor) -> Tensor:
    return states.transpose(1, 2).reshape(len(states), -1, HEADS * int(states.size(3)))


def pick(rows: Tensor, places: Tensor) -> Tensor:
    """`rows[b, places[b, n]]`, by a lookup whose gradient is cheaper than that of `gather`."""
    if len(rows) > 1:  # a graph that takes batches is exported with a batch of several
        places = places + torch.arange(rows.size(0), device=rows.device)[:, None] * rows.size(1)
    return nn.functional.embedding(places, rows.flatten(0, 1))


class Dropout(nn.Module):
    """Dropout from random bytes, which a CPU draws several times faster than torch's own masks."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.cut = min(round(256 * rate), 255)

    def forward(self, states: Tensor) -> Tensor:
        if not self.training or not self.cut:
            return states
        words = torch.empty(states.numel() // 8 + 1, dtype=torch.int64, device=states.device)
        noise = words.random_(-(2**63), None).view(torch.uint8)[: states.numel()].view(states.shape)
        return states * (noise >= self.cut).to(states.dtype).mul_(256 / (256 - self.cut))


class LinkedAttention(nn.Module):
    """Attention from one sequence to another, biased by how each pair is linked."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.scale = (width // HEADS) ** -0.5
        self.norm = nn.LayerNorm(width)
        self.other_norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.out = nn.Linear(width, width)
        self.abstain = nn.Parameter(torch.zeros(HEADS, 1, 1))

    def forward(self, own: Tensor, others: Tensor, bias: Tensor) -> Tensor:
        keys, values = map(split_heads, self.key_value(self.other_norm(others)).split(self.width, -1))
        scores = split_heads(self.query(self.norm(own))) @ keys.transpose(2, 3) * self.scale + bias
        # Most words concern no item and most items no word, so a head may attend to nothing.
        nothing = torch.zeros_like(scores[..., :1]) + self.abstain
        weights = torch.cat([nothing, scores], -1).softmax(-1)[..., 1:]
        result: Tensor = self.out(join_heads(weights @ values))
        return result


class BothWays(nn.Module):
    """A bidirectional recurrent layer. Reversing each row in place is quicker than packing on a CPU."""

    def __init__(self, cell: str, width: int) -> None:
        super().__init__()
        layer = {"lstm": nn.LSTM, "gru": nn.GRU}[cell]
        self.norm = nn.LayerNorm(width)
        self.ahead = layer(width, width // 2, batch_first=True)
        self.behind = layer(width, width // 2, batch_first=True)
        self.out = nn.Linear(width, width)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        words = self.norm(words)
        mirror = (mask.sum(1, keepdim=True) - mask.cumsum(1)).long()
        behind = pick(self.behind(pick(words, mirror))[0], mirror)
        result: Tensor = self.out(torch.cat([self.ahead(words)[0], behind], -1))
        return result


class Round(nn.Module):
    """Words read the items and then each other; items read the words."""

    def __init__(self, cell: str, width: int, dropout: float) -> None:
        super().__init__()
        self.read_items = LinkedAttention(width)
        self.read_along = BothWays(cell, width)
        self.read_words = LinkedAttention(width)
        self.digest = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width)
        )
        self.dropout = Dropout(dropout)

    def forward(
        self, words: Tensor, items: Tensor, word_mask: Tensor, item_mask: Tensor, bias: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`bias` is [batch, 2 x heads, items, words]."""
        to_items = bias[:, :HEADS].transpose(2, 3) + MASKED * (1 - item_mask[:, None, None])
        to_words = bias[:, HEADS:] + MASKED * (1 - word_mask[:, None, None])
        words = words + self.dropout(self.read_items(words, items, to_items))
        words = words + self.dropout(self.read_along(words, word_mask))
        items = items + self.read_words(items, words, to_words)
        return words, items + self.dropout(self.digest(items))
