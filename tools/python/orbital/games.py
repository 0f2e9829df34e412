"""Finding games and states, and files of games."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Batch, Game, State
from ._values import StrPath, with_options, word


class Symmetry(NamedTuple):
    """`flat[observation]` turns a flat observation, and `policy[actions]` turns its policy."""

    observation: NDArray[np.int64]
    actions: NDArray[np.int64]


def load_game(name: str | Game, options: Mapping[str, object] | None = None) -> Game:
    """The game of a name such as "atoms:sacrifice=true". Options may also come as a dictionary."""
    if isinstance(name, Game) and not options:
        return name
    return _core.find_game(with_options(word(name), dict(options or {})))


def load_plugin(file: StrPath) -> list[str]:
    """Adds the games of a .cpp or .so file that ends with ORBITAL_GAME, and returns their names."""
    return _core.load_plugin(word(file))


def state_of(record: Mapping[str, Any]) -> State:
    """The state that a record's `game`, `position` and `moves` describe."""
    return _core.read_state(json.dumps(record))


def read_games(
    file: StrPath, game: str | Game | None = None, *, encoding: str = "UTF-8"
) -> list[dict[str, Any]]:
    """The records of a file in any format that `learn` reads. `game` serves where it names none."""
    return _core.read_games(word(file), None if game is None else load_game(game), encoding)


def write_games(file: StrPath, records: Iterable[Mapping[str, Any]]) -> None:
    """Writes records whole: as SGF if the file's name ends in .sgf, and else as JSON Lines."""
    _core.write_games(word(file), [json.dumps(record) for record in records])


def batch_of(game: Game, saved: list[str | list[int]], dice: int = 0) -> Batch:
    """Pickles of a `Batch` name this function. Each game is a position's text, or its actions."""
    batch = Batch(game, len(saved))
    batch._restore(saved, dice)
    return batch
