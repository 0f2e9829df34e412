"""Orbital: self-play for two-player board games. Its manual is docs/python.md.

Names of games, players and keys are the command line's, and dictionaries are what `--json` prints.
Bad input raises ValueError, and warnings are of the category OrbitalWarning.
"""

import atexit

from . import _core
from ._core import Batch, Game, State, registered_names
from ._warnings import OrbitalWarning
from .commands import experiment, learn, run, tournament, train
from .data import Arrays, samples, selfplay
from .games import Symmetry, load_game, load_plugin, read_games, state_of, write_games
from .player import Player
from .rules import Position, Rules, register_game

__version__ = _core.VERSION
__all__ = [
    "Arrays",
    "Batch",
    "Game",
    "OrbitalWarning",
    "Player",
    "Position",
    "Rules",
    "State",
    "Symmetry",
    "experiment",
    "learn",
    "load_game",
    "load_plugin",
    "read_games",
    "register_game",
    "registered_names",
    "run",
    "samples",
    "selfplay",
    "state_of",
    "tournament",
    "train",
    "write_games",
]

atexit.register(_core.end_long_calls)
_core.load_plugins_of_environment()
