"""Merges a post's tokens in pairs, so that the later layers have half the work."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

import vocabulary

# The layer whose queries are merged. Its keys and values still come from every token.
LAYER = 1
_PADDING = -1e4
_READOUT_GAIN = 4


def _pairs(rows: Tensor, filler: float) -> tuple[Tensor, Tensor]:
    """The first token stays alone, as does a last one that has no partner."""
    padded = F.pad(rows, (0, 0, 1, 1), value=filler)
    return padded[:, :-1:2], padded[:, 1::2]


def merged(state: Tensor, importance: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
    """Each pair's mean, weighted by a softmax of its pieces' importance, and which are real."""
    earlier, later = _pairs(importance.masked_fill(~real, _PADDING)[..., None], _PADDING)
    first, second = _pairs(state, 0)
    state = first + (second - first) * (later - earlier).sigmoid()
    return state, torch.maximum(earlier, later)[..., 0] > _PADDING


class Importance(nn.Module):
    """Starts from how rare a piece is, and learns the rest from its embedding."""

    def __init__(self, words: nn.Embedding) -> None:
        super().__init__()
        rarity = torch.tensor([-piece.score or 10 for piece in vocabulary.pieces()])
        self.start = (rarity.clamp(4, 12) - 2).log()
        self.words = words.weight.detach()
        self.readout = nn.Linear(words.embedding_dim, 1, bias=False)
        nn.init.zeros_(self.readout.weight)

    def forward(self, ids: Tensor) -> Tensor:
        return self.start[ids] + _READOUT_GAIN * self.readout(self.words[ids])[..., 0]
