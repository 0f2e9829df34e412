"""Trains a small transformer with a loss of its own. If it is stopped, run it again to go on.

./run python examples/transformer.py [MINUTES]
"""

import sys

import orbital
import torch
from orbital.pytorch import Batch, default_losses
from torch import nn


class Transformer(nn.Module):
    """Each of Connect Four's seven columns is a token, and gives the logits of its six cells."""

    def __init__(self, planes: int, width: int = 64) -> None:
        super().__init__()
        self.embed = nn.Linear(planes * 6, width)
        self.places = nn.Parameter(torch.randn(7, width))
        layer = nn.TransformerEncoderLayer(
            width, 4, 2 * width, 0, batch_first=True, norm_first=True
        )
        self.tower = nn.TransformerEncoder(layer, 2, nn.LayerNorm(width), False)
        self.policy, self.value = nn.Linear(width, 6), nn.Linear(width, 3)

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        tokens = self.tower(self.embed(observations.flatten(1, 2).mT) + self.places)
        return self.policy(tokens).mT.flatten(1), self.value(tokens.mean(1))


def loss(outputs: tuple[torch.Tensor, torch.Tensor], batch: Batch) -> dict[str, torch.Tensor]:
    """The usual losses, and the search's value that the policy gives away."""
    chances = outputs[0].masked_fill(~batch.legal_action_mask, -1e4).softmax(1)
    values = batch.q.nan_to_num(-1)
    regret = (chances * (values.amax(1, keepdim=True) - values)).sum(1).mean()
    return default_losses(outputs, batch) | {"regret": 0.5 * regret}


torch.manual_seed(1)
network = Transformer(orbital.load_game("connect4").observation_tensor_shape()[0])
minutes = float(sys.argv[1]) if len(sys.argv) > 1 else 4
keys = {"learner.batch_size": 256, "selfplay.sims": 16, "evaluation.suite": "none"}
out = "runs/transformer"
orbital.train("connect4", network=network, loss=loss, minutes=minutes, overrides=keys, out=out)
print(orbital.tournament([out, "mcts:sims=1000"], games=100, openings="random")["pairings"])
