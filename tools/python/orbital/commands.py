"""The commands, run in this process. Options are the command line's, with `_` for `-`."""

import contextlib
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _core
from ._torch import beside_pytorch
from ._values import StrPath, word
from .player import Player

OnGeneration = Callable[[dict[str, Any]], object]
_WITH_LIBTORCH = {"train", "learn", "experiment", "balance", "export", "bench"}


def run(command: str, *arguments: object, **options: object) -> Any:
    """Any command, as in `run("score", "runs/a", suite="hard.jsonl")`. Returns its JSON."""
    return _run(command, arguments, options)


def train(
    config: StrPath | _core.Game,
    *,
    overrides: Mapping[str, object] | None = None,
    on_generation: OnGeneration | None = None,
    **options: object,
) -> dict[str, Any]:
    """Trains by self-play, or resumes. `on_generation` gets each line of metrics.jsonl.

    Options include out, minutes, init, seed and threads.
    """
    if on_generation is not None and not callable(on_generation):
        raise ValueError(f"on_generation must be callable, not {on_generation!r}")
    return dict(
        _run("train", [config, *_assignments(overrides)], options, on_generation=on_generation)
    )


def learn(
    files: StrPath | Iterable[StrPath],
    *,
    out: StrPath,
    overrides: Mapping[str, object] | None = None,
    **options: object,
) -> dict[str, Any]:
    """Trains a model on recorded games. Options include game, minutes and init."""
    listed = [files] if isinstance(files, str) or not isinstance(files, Iterable) else files
    return dict(_run("learn", [*listed, *_assignments(overrides)], {"out": out, **options}))


def tournament(players: Iterable[StrPath | Player], **options: object) -> dict[str, Any]:
    """Plays every player against every other. Options include games, game, openings and out."""
    listed = (
        [players]
        if isinstance(players, str) or not isinstance(players, Iterable)
        else list(players)
    )
    given = {f"<player {i}>": each for i, each in enumerate(listed) if isinstance(each, Player)}
    if not any(options.get(key) for key in ("game", "record")):
        options["game"] = next((each.game for each in given.values() if each.game), None)
    words = [f"<player {i}>" if isinstance(each, Player) else each for i, each in enumerate(listed)]
    return dict(_run("tournament", words, options, players=given))


def _assignments(overrides: Mapping[str, object] | None, section: str = "") -> list[str]:
    if not isinstance(overrides, Mapping | None):
        raise ValueError(f"overrides must be a dictionary, not {overrides!r}")
    words = []
    for key, value in (overrides or {}).items():
        if isinstance(value, Mapping):
            words += _assignments(value, f"{section}{key}.")
        else:
            words.append(f"{section}{key}={word(value)}")
    return words


def _run(
    command: str,
    arguments: Iterable[object],
    options: Mapping[str, object],
    players: Mapping[str, Player] | None = None,
    on_generation: OnGeneration | None = None,
) -> Any:
    arguments = list(arguments)
    if any(isinstance(each, Player) for each in [*arguments, *options.values()]):
        raise ValueError("only a tournament takes a Player; give its name, or save() it first")
    words = [word(command), *map(word, arguments), "--json"]
    for key, value in options.items():
        if value is not None and value is not False:
            words += ["--" + key.replace("_", "-")] + ([] if value is True else [word(value)])
    specs = {key: player._spec_for_games() for key, player in (players or {}).items()}
    if options.get("out"):
        specs = {key: spec.identified() for key, spec in specs.items()}
    needs_torch = command in _WITH_LIBTORCH or "backend=torch" in " ".join(words).lower()
    with beside_pytorch() if needs_torch else contextlib.nullcontext():
        printed = _core.command(words, specs, on_generation)
    answers = [json.loads(line) for line in printed.splitlines()]
    return answers[0] if len(answers) == 1 and "batch" not in options else answers
