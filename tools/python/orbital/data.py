"""Positions to learn from, as NumPy arrays."""

from collections.abc import Mapping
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
    cells              float32 [n, targets, rows, columns], in a game that has cell targets
    result             float32 [n]: the game's, as 1, 0 or -1 for the mover
    search_wdl         float32 [n, 3]: the search's value, for the mover
    q                  float32 [n, actions]: each searched step's value for the mover, else NaN
    action             int32 [n]: the step that was played
    step, to_move      int32 [n]: the number of steps before it, and 0 for White or 1 for Black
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
    games: int | None = None,
    *,
    game: str | Game | None = None,
    seed: int = 1,
    threads: int | None = None,
    memory: int = 1024,
    opening_steps: int | None = None,
    explore: float | None = None,
    td_lambda: float | None = None,
    overrides: Mapping[str, object] | None = None,
) -> Arrays:
    """Lets a player that searches play itself, and returns each position that had a choice.

    By default it plays 100 games with no random steps, and `wdl` is the result. A game starts with
    up to `opening_steps` random steps, and a later one is random with the chance `explore`. With
    `td_lambda` below 1, `wdl` mixes the search's values into the result. `overrides` takes every
    `selfplay` key of a config, and `learner.lambda`. `memory` is in MB.
    """
    if not isinstance(player, Player):
        player = Player(player, game)
    played = player.game if game is None else load_game(game)
    if played is None:
        raise ValueError(f"{player.name} knows no game: add game=")
    keys = {
        "selfplay.games": games and whole_number("games", games, 1, 10**6),
        "selfplay.opening_steps": opening_steps
        and whole_number("opening_steps", opening_steps, 0, 1000),
        "selfplay.explore": explore and share("explore", explore),
        "learner.lambda": td_lambda and share("td_lambda", td_lambda),
    }
    answer = _core.self_play(
        player._for_games(),
        played,
        [{key: value for key, value in keys.items() if value is not None}, overrides or {}],
        whole_number("seed", seed, 0, 2**63 - 1),
        None if threads is None else whole_number("threads", threads, 1, 1024),
        whole_number("memory", memory, 1, 2**20),
    )
    arrays = Arrays(answer["arrays"])
    arrays.simulations = answer["simulations"]
    return arrays


def samples(run: StrPath) -> Arrays:
    """The replay window of a run: what its newest generations played."""
    return Arrays(_core.run_samples(word(run)))
