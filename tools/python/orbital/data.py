"""Positions to learn from, as NumPy arrays."""

from typing import Any

from numpy.typing import NDArray

from . import _core
from ._core import Game
from ._values import StrPath, share, whole_number, word
from .games import load_game
from .player import Player


class Arrays(dict[str, NDArray[Any]]):
    """Arrays with a row for each position, by key or as attributes.

    observation        float32 [n, planes, rows, columns]
    legal_action_mask  bool [n, actions]
    policy             float32 [n, actions]: the search's
    wdl                float32 [n, 3]: win, draw and loss for the mover
    margin             float32 [n]: the mover's, in a game that has one
    game, generation   int32 [n]: where a row is from, in `selfplay` and in `samples`
    """

    simulations = 0
    """Those that `selfplay` made."""

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def selfplay(
    player: StrPath | Player,
    games: int = 100,
    *,
    game: str | Game | None = None,
    seed: int = 1,
    threads: int | None = None,
    memory: int = 1024,
    opening_steps: int = 0,
    explore: float = 0,
    td_lambda: float = 1,
) -> Arrays:
    """Lets a player that searches play itself, and returns each position that had a choice.

    A game starts with up to `opening_steps` random steps, and a later one is random with the chance
    `explore`. With `td_lambda` below 1, `wdl` mixes the search's values into the result.
    `memory` is in MB.
    """
    if not isinstance(player, Player):
        player = Player(player, game)
    played = player.game if game is None else load_game(game)
    if played is None:
        raise ValueError(f"{player.name} knows no game: add game=")
    answer = _core.self_play(
        player._for_games(),
        played,
        whole_number("games", games, 1, 10**9),
        whole_number("seed", seed, 0, 2**63 - 1),
        None if threads is None else whole_number("threads", threads, 1, 1024),
        whole_number("memory", memory, 1, 2**20),
        whole_number("opening_steps", opening_steps, 0, 1000),
        share("explore", explore),
        share("td_lambda", td_lambda),
    )
    arrays = Arrays(answer["arrays"])
    arrays.simulations = answer["simulations"]
    return arrays


def samples(run: StrPath) -> Arrays:
    """The replay window of a run: what its newest generations played."""
    return Arrays(_core.run_samples(word(run)))
