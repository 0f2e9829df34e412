"""Orbital's games for a loop that was written for pgx."""

import copy
import hashlib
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
        """Starts a game for each key. The keys together decide the first rolls."""
        games = Batch(self._game, len(keys), self._seed_of(keys) or 0)
        return _state(games, games.rewards)

    def step(self, state: State, action: ArrayLike, key: object = None) -> State:
        """Leaves `state` as it is. A finished game stays so, and gives no further reward.

        A game of chance needs a `key`, as in pgx, so that trying a step foretells no roll.
        """
        if key is None and self._game.has_chance():
            raise ValueError(f"{self._game} has chance, so step needs a key")
        games = copy.copy(state._games)
        games.step(action, restart=False, seed=self._seed_of(key))
        return _state(games, games.rewards * ~state.terminated[:, None])

    def _seed_of(self, keys: object) -> int | None:
        if not self._game.has_chance():
            return None
        return int.from_bytes(hashlib.sha256(np.asarray(keys).tobytes()).digest()[:8])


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
