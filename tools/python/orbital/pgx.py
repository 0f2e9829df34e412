"""Orbital's games for a loop that was written for pgx."""

import copy
from collections.abc import Sized
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Batch, Game
from .games import load_game


@dataclass(frozen=True)
class State:
    """Has a row for each game. As in pgx, an observation has its planes last."""

    current_player: NDArray[np.int32]
    observation: NDArray[np.float32]
    legal_action_mask: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    _games: Batch = field(repr=False)


class Env:
    """`init` and `step` take whole batches, so they need no `jax.vmap`, and allow no `jax.jit`."""

    num_players = 2

    def __init__(self, game: Game) -> None:
        self._game = game
        planes, rows, columns = game.observation_tensor_shape()
        self.observation_shape = (rows, columns, planes)
        self.num_actions = game.num_distinct_actions()

    def init(self, keys: Sized) -> State:
        """Starts a game for each key. No game has chance, so the keys are only counted."""
        games = Batch(self._game, len(keys))
        return _state(games, games.rewards)

    def step(self, state: State, action: ArrayLike) -> State:
        """Leaves `state` as it is. A finished game stays so, and gives no further reward."""
        games = copy.copy(state._games)
        games.step(action, restart=False)
        return _state(games, games.rewards * ~state.terminated[:, None])


def make(game: str | Game) -> Env:
    return Env(load_game(game))


def _state(games: Batch, rewards: NDArray[np.float32]) -> State:
    return State(
        games.current_player,
        games.observation.transpose(0, 2, 3, 1),
        games.legal_action_mask,
        rewards,
        games.terminated,
        np.zeros(len(games), bool),
        games,
    )
