"""Orbital's jobs, run in this process. Options are the command line's, with `_` for `-`."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _core
from ._values import StrPath, word
from .player import Player


def train(
    config: StrPath | _core.Game,
    *,
    init: StrPath | Player | None = None,
    overrides: Mapping[str, object] | None = None,
    on_generation: Callable[[dict[str, Any]], object] | None = None,
    **options: object,
) -> dict[str, Any]:
    """Trains by self-play, or resumes. `on_generation` gets each line of metrics.jsonl.

    Options include out, minutes, seed and threads.
    """
    if on_generation is not None and not callable(on_generation):
        raise ValueError(f"on_generation must be callable, not {on_generation!r}")
    start = None if init is None else _choice(init)
    return _core.train(word(config), start, on_generation, {"overrides": overrides, **options})


def learn(
    files: StrPath | Iterable[StrPath],
    *,
    out: StrPath,
    init: StrPath | Player | None = None,
    overrides: Mapping[str, object] | None = None,
    **options: object,
) -> dict[str, Any]:
    """Trains a model on recorded games. Options include game and minutes."""
    start = None if init is None else _choice(init)
    names = [word(file) for file in _listed(files)]
    return _core.learn(names, start, {"out": out, "overrides": overrides, **options})


def tournament(players: Iterable[StrPath | Player], **options: object) -> dict[str, Any]:
    """Plays every player against every other. Options include games, game, openings and out."""
    listed = _listed(players)
    if not any(options.get(key) for key in ("game", "record")):
        games = (each.game for each in listed if isinstance(each, Player) and each.game)
        options["game"] = next(games, None)
    choices = [_choice(each) for each in listed]
    if options.get("out"):
        choices = [each if isinstance(each, str) else each.identified() for each in choices]
    return _core.tournament(choices, options)


def run(command: str, *arguments: object, **options: object) -> Any:
    """Any command line, as in `run("score", "runs/a", suite="hard.jsonl")`. Returns its JSON."""
    if any(isinstance(each, Player) for each in [*arguments, *options.values()]):
        raise ValueError("a command line cannot hold a Player; give its name, or save() it first")
    words = [word(command), *map(word, arguments), "--json"]
    for key, value in options.items():
        if value is not None and value is not False:
            words += ["--" + key.replace("_", "-")] + ([] if value is True else [word(value)])
    answers = [json.loads(line) for line in _core.command(words).splitlines()]
    return answers[0] if len(answers) == 1 and "batch" not in options else answers


def _listed(given: object) -> list[object]:
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


def _choice(player: object) -> _core.PlayerSpec | str:
    return player._for_games() if isinstance(player, Player) else word(player)
