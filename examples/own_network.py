"""Trains a PyTorch network of its own at Connect Four, inside Orbital's search.

./run python examples/own_network.py [MINUTES]
"""

import sys
import time

import numpy as np
import orbital
import torch
from numpy.typing import NDArray
from torch import nn

seconds = 60 * float(sys.argv[1] if len(sys.argv) > 1 else 3)
game = orbital.load_game("connect4")
actions = game.num_distinct_actions()
torch.manual_seed(1)
torch.set_num_threads(1)  # The search has the other core.

network = nn.Sequential(
    nn.Flatten(),
    nn.Linear(game.observation_tensor_size(), 256),
    nn.ReLU(),
    nn.Linear(256, 128),
    nn.ReLU(),
    nn.Linear(128, actions + 3),
)
optimiser = torch.optim.AdamW(network.parameters(), lr=2e-3)


@torch.no_grad()
def evaluate(observations: NDArray[np.float32]) -> tuple[torch.Tensor, torch.Tensor]:
    policy, value = network(torch.from_numpy(observations)).split([actions, 3], 1)
    return policy, value.softmax(1)


def learn(window: list[orbital.Arrays]) -> float:
    keys = "observation", "legal_action_mask", "policy", "wdl"
    table = [torch.from_numpy(np.concatenate([data[key] for data in window])) for key in keys]
    for rows in torch.split(torch.randperm(len(table[0])), 512):
        observation, legal, policy, wdl = (column[rows] for column in table)
        logits, value = network(observation).split([actions, 3], 1)
        loss = nn.functional.cross_entropy(logits.masked_fill(~legal, -1e4), policy)
        loss = loss + nn.functional.cross_entropy(value, wdl)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    return loss.item()


learner = orbital.Player.from_function(game, evaluate, sims=32)
window: list[orbital.Arrays] = []
start, generation = time.monotonic(), 0
while (spent := time.monotonic() - start) < seconds:
    generation += 1
    optimiser.param_groups[0]["lr"] = 2e-3 * min(1, 2 - 2 * spent / seconds)
    data = orbital.selfplay(learner, games=1024, seed=generation, opening_steps=8, td_lambda=0.8)
    window = [*window[-3:], data]
    print(f"generation {generation}: {spent:.0f} s, loss {learn(window):.3f}")

mine = orbital.Player.from_function(game, evaluate, sims=100, name="mine")
table = orbital.tournament([mine, "mcts:sims=1000"], games=100)
for player in table["players"]:
    print(f"{player['name']} scores {player['score']:.0%}")
