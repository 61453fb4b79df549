"""The programmer's network: a link-aware encoder, and an attentive decoder with key-variable memory.

In shapes, B is questions, W words, I items, A actions, K programs in the writing and H the width.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from denota.language.computer import FIRST_OPERATOR, FIRST_VARIABLE
from denota.language.operators import MAX_ARITY
from denota.programmer.blueprint import Blueprint
from denota.programmer.features import WORD_SHAPES
from denota.programmer.layers import HEADS, MASKED, Dropout, Round, join_heads, pick, split_heads

PAIR_WIDTH = 24
MEASURES = 7
"""How many numbers describe a word and an item, besides the kinds of their links."""
REACH = 6
"""Distances between words are told apart up to here."""
CUE_STRENGTH = 0.5


class Encoded(NamedTuple):
    """All that the decoder needs of a question."""

    start: Tensor  # [B, H]
    word_keys: Tensor  # [B, heads, H / heads, W]
    word_values: Tensor  # [B, heads, W, H / heads]
    word_gists: Tensor  # [B, W, H]: what is left to do while the word is unexplained
    word_bias: Tensor  # [B, 1, 1, W]
    nearness: Tensor  # [1, heads, W, W]
    action_keys: Tensor  # [B, H, A]
    action_feeds: Tensor  # [B, A, H]: the decoder's input after the action
    pointers: Tensor  # [B, heads x W, A]: how attending to a word favours an action
    action_words: Tensor  # [B, A, W]: how far the action explains the word
    families: Tensor  # [B, A]: one number for a column, its views and its values


class Reader(nn.Module):
    """Reads a question with its items. Items never attend to each other, so wide tables stay cheap."""

    def __init__(self, blueprint: Blueprint, dropout: float) -> None:
        super().__init__()
        width, embedding, pair = blueprint.width, blueprint.embedding, len(blueprint.links) + MEASURES
        self.width, self.scale = width, embedding**0.5
        self.meaning = nn.Linear(embedding, width, bias=False)
        self.context = nn.Linear(embedding, width, bias=False) if blueprint.contextual else None
        self.as_phrase = nn.Linear(width, width, bias=False)
        self.as_sample = nn.Linear(width, width, bias=False)
        self.word_marks = nn.Linear(WORD_SHAPES + pair, width)
        self.item_marks = nn.Linear(len(blueprint.features) + pair, width)
        self.inherit = nn.Linear(width, width, bias=False)
        self.pair = nn.Linear(pair, PAIR_WIDTH)
        self.biases = nn.Linear(PAIR_WIDTH, (2 * blueprint.rounds + 1) * HEADS)
        self.explained_bias = nn.Parameter(torch.full(((2 * blueprint.rounds + 1) * HEADS, 1, 1), 1.0))
        self.rounds = nn.ModuleList(Round(blueprint.cell, width, dropout) for _ in range(blueprint.rounds))
        self.word_norm, self.item_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.dropout = Dropout(dropout)
        self.hide = nn.Dropout1d(dropout / 2)  # whole words and headers, so that no rare one is leant on

        action_count = FIRST_OPERATOR + len(blueprint.operators)
        self.own_keys = nn.Parameter(torch.randn(action_count, width) * 0.3)
        self.own_feeds = nn.Parameter(torch.randn(action_count, width))
        self.cue_pointers = nn.Parameter(torch.zeros(HEADS, len(blueprint.operators), 1))
        self.nearness = nn.Parameter(torch.zeros(2 * REACH + 1, HEADS))
        self.start = nn.Linear(2 * width, width)
        self.word_parts = nn.Linear(width, 3 * width)

    def forward(
        self,
        vectors: Tensor,
        words: Tensor,
        contextual: Tensor,
        shapes: Tensor,
        word_mask: Tensor,
        phrases: Tensor,
        samples: Tensor,
        parents: Tensor,
        item_mask: Tensor,
        features: Tensor,
        links: Tensor,
        explains: Tensor,
        cues: Tensor,
    ) -> Encoded:
        look_up = nn.functional.embedding
        measures = _measures(vectors, words, contextual, phrases, samples, explains, self.context is not None)
        pairs = torch.cat([links, measures], -1) * (item_mask[:, :, None] * word_mask[:, None])[..., None]
        biases = 3 * self.biases(self.pair(pairs).relu()).permute(0, 3, 1, 2)
        biases = biases + 3 * self.explained_bias * pairs[:, None, :, :, -1]

        meanings = self.meaning(vectors * self.scale)
        word_states = look_up(words, meanings)
        if self.context is not None:
            word_states = word_states + self.context(self.dropout(contextual * self.scale))
        marks = self.word_marks(torch.cat([shapes, pairs.amax(1).relu()], -1))
        word_states = self.dropout(self.hide(word_states)) + 3 * marks
        items = look_up(phrases, self.as_phrase(meanings)) + look_up(samples, self.as_sample(meanings))
        items = self.dropout(self.hide(items))
        items = items + 3 * self.item_marks(torch.cat([features, pairs.amax(2).relu()], -1))
        items = items + pick(self.inherit(items), parents)
        for number, layer in enumerate(self.rounds):
            bias = biases[:, 2 * HEADS * number : 2 * HEADS * (number + 1)]
            word_states, items = layer(word_states, items, word_mask, item_mask, bias)
        word_states, items = self.word_norm(word_states), self.item_norm(items)

        pooled = [(states + MASKED * (1 - mask[..., None])).amax(1).clamp(min=0)
                  for states, mask in ((word_states, word_mask), (items, item_mask))]  # fmt: skip
        keys, values, gists = self.word_parts(self.dropout(word_states)).split(self.width, -1)
        places = torch.arange(words.size(1), device=words.device)
        distances = (places[None] - places[:, None]).clamp(-REACH, REACH) + REACH
        size, own = len(words), len(self.own_keys)
        no_words = cues.new_zeros(size, FIRST_OPERATOR, cues.size(2))
        pointers = [no_words[:, None].expand(-1, HEADS, -1, -1), 3 * self.cue_pointers * cues[:, None]]
        return Encoded(
            self.start(torch.cat(pooled, -1) / 2).tanh(),
            split_heads(keys).transpose(2, 3),
            split_heads(values),
            gists * word_mask[..., None] / 4,
            MASKED * (1 - word_mask[:, None, None]),
            3 * look_up(distances, self.nearness).permute(2, 0, 1)[None],
            torch.cat([self.own_keys.expand(size, -1, -1), items], 1).transpose(1, 2),
            torch.cat([self.own_feeds.expand(size, -1, -1), items], 1),
            torch.cat([*pointers, biases[:, -HEADS:]], 2).transpose(2, 3).flatten(1, 2),
            torch.cat([no_words, CUE_STRENGTH * cues, explains], 1),
            torch.cat([torch.arange(own, device=words.device).expand(size, -1), parents + own], 1),
        )


def _measures(
    vectors: Tensor,
    words: Tensor,
    contextual: Tensor,
    phrases: Tensor,
    samples: Tensor,
    explains: Tensor,
    has_context: bool,
) -> Tensor:
    """Frozen similarities, which carry over to words and headers that training never saw. [B, I, W, 7]"""
    alone, named, sampled = (nn.functional.embedding(texts, vectors) for texts in (words, phrases, samples))
    is_word = (words > 0).float()[:, None]
    in_context = contextual if has_context else alone
    similar = named @ alone.transpose(1, 2)
    whole = named @ nn.functional.normalize((in_context * is_word.transpose(1, 2)).sum(1), dim=-1)[..., None]
    parts = [
        (similar - 0.3).relu(),
        (similar - similar.amax(1, keepdim=True).clamp(min=0.2) + 0.15).relu() * 2,
        named @ in_context.transpose(1, 2) - whole / 2,
        whole.expand_as(similar),
        (whole - whole.amax(1, keepdim=True).clamp(min=0.15) + 0.15).relu().expand_as(similar) * 2,
        (sampled @ alone.transpose(1, 2) - 0.2).relu(),
    ]
    return torch.stack([*(2 * part for part in parts), explains], -1)


class Writer(nn.Module):
    """Scores the next action of each program in the writing."""

    def __init__(self, blueprint: Blueprint, dropout: float, softmax_dropout: float) -> None:
        super().__init__()
        width = self.width = blueprint.width
        self.slots = nn.Embedding(1 + len(blueprint.operators) * MAX_ARITY, width)
        nn.init.normal_(self.slots.weight, std=0.5)
        self.cell = nn.GRUCell(width, width)
        self.query = nn.Linear(width, width)
        self.covered_bias = nn.Parameter(torch.zeros(HEADS, 1, 1))
        self.mix = nn.Linear(3 * width, width)
        self.out = nn.Linear(width, 2 * width + 5)
        self.dropout, self.softmax_dropout = Dropout(dropout), Dropout(softmax_dropout)

    def feed(self, encoded: Encoded, last: Tensor, slots: Tensor) -> Tensor:
        feed: Tensor = self.dropout(pick(encoded.action_feeds, last) + self.slots(slots))
        return feed

    def score(
        self, encoded: Encoded, hidden: Tensor, last: Tensor, used: Tensor, memory: Tensor, variables: Tensor
    ) -> Tensor:
        """Logits [B, K, A]. `used` marks each program's actions so far. `memory` holds earlier states of
        the decoder, and `variables` [B, K, V] says which of them is the key of each variable."""
        covered = (used @ encoded.action_words).clamp(max=1)
        focus = pick(encoded.action_words, last)
        scores = split_heads(self.query(hidden)) @ encoded.word_keys * (self.width // HEADS) ** -0.5
        scores = scores + 3 * self.covered_bias * covered[:, None] + focus[:, None] @ encoded.nearness
        attention = (scores + encoded.word_bias).softmax(-1)
        read = join_heads(attention @ encoded.word_values)
        state = self.mix(torch.cat([hidden, read, (1 - covered) @ encoded.word_gists], -1)).relu()
        query, recall, gates = self.out(self.softmax_dropout(state)).split([self.width, self.width, 5], -1)

        families = encoded.families[:, None].expand_as(used)
        by_word = encoded.action_words.transpose(1, 2)
        overlap = covered @ by_word
        history = [
            used,
            overlap / by_word.sum(1, keepdim=True).clamp(min=0.3),
            (by_word.sum(1, keepdim=True) - overlap).clamp(max=3),
            torch.zeros_like(used).scatter_add(2, families, used).gather(2, families).clamp(max=1),
            (families == encoded.families.gather(1, last)[..., None]).float(),
        ]
        pointed = attention.transpose(1, 2).flatten(2) @ encoded.pointers
        logits = query @ encoded.action_keys * (2 * self.width**-0.5) + pointed
        logits = logits + (gates[:, :, None] @ torch.stack(history, 2))[:, :, 0]
        # A variable is known by its key alone, and by whether it has been used.
        recalled = (recall @ memory.transpose(1, 2)).gather(2, variables) * (4 * self.width**-0.5)
        recalled = recalled + (gates[..., :1] - 2) * used[..., FIRST_VARIABLE:FIRST_OPERATOR]
        return torch.cat([logits[..., :FIRST_VARIABLE], recalled, logits[..., FIRST_OPERATOR:]], -1)

    def forward(
        self,
        encoded: Encoded,
        hidden: Tensor,
        last: Tensor,
        slots: Tensor,
        used: Tensor,
        memory: Tensor,
        variables: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """One step of decoding: the next states, and their logits."""
        feed = self.feed(encoded, last, slots)
        hidden = self.cell(feed.reshape(-1, self.width), hidden.reshape(-1, self.width))
        hidden = hidden.reshape(len(feed), -1, self.width)
        return hidden, self.score(encoded, hidden, last, used, memory, variables)


class Network(nn.Module):
    def __init__(self, blueprint: Blueprint, dropout: float = 0.0, softmax_dropout: float = 0.0) -> None:
        super().__init__()
        self.reader = Reader(blueprint, dropout)
        self.writer = Writer(blueprint, dropout, softmax_dropout)
