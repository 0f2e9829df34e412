"""Orbital's jobs, run in this process. Options are the command line's, with `_` for `-`."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from . import _core
from ._values import StrPath, word
from .player import Player

Part = Callable[..., Any] | None
_PARTS = ("network", "loss", "optimizer")


def train(
    config: StrPath | _core.Game,
    *,
    network: Part = None,
    loss: Part = None,
    optimizer: Part = None,
    init: StrPath | Player | None = None,
    overrides: Mapping[str, object] | None = None,
    on_generation: Callable[[dict[str, Any]], object] | None = None,
    **options: object,
) -> dict[str, Any]:
    """Trains by self-play, or resumes. `on_generation` gets each line of metrics.jsonl.

    `network` is a PyTorch module or makes one, `loss(outputs, batch)` gives a tensor or a
    dictionary of them, and `optimizer(parameters)` makes an optimiser. Each can be given alone:
    see docs/research.md. Options include out, minutes, seed and threads.
    """
    if on_generation is not None and not callable(on_generation):
        raise ValueError(f"on_generation must be callable, not {on_generation!r}")
    start = None if init is None else _choice(init)
    learner = _learner(network, loss, optimizer)
    with _keeping_torch_state(learner):
        keywords = {"overrides": overrides, **options}
        return _core.train(word(config), start, learner, on_generation, keywords)


def experiment(
    file: StrPath, *, variants: Mapping[str, Mapping[str, Any]] | None = None, **options: object
) -> dict[str, Any]:
    """Runs an experiment. `variants` adds to those of its file.

    A variant has config keys, and may have the `network`, `loss` and `optimizer` of `train`.
    """
    given = []
    for name, keys in (variants or {}).items():
        # `network` also names a section of a config.
        parts = {
            part: keys[part]
            for part in _PARTS
            if part in keys and not isinstance(keys[part], Mapping)
        }
        if hasattr(parts.get("network"), "training"):  # Only an instance has that attribute.
            raise ValueError(
                f"each seed of {name!r} needs a new network: give its class, or a function for it"
            )
        overrides = {key: value for key, value in keys.items() if key not in parts}
        given.append((word(name), overrides, _learner(*map(parts.get, _PARTS))))
    with _keeping_torch_state(*(learner for _, _, learner in given)):
        return _core.experiment(word(file), given, options)


def learn(
    files: StrPath | Iterable[StrPath],
    *,
    out: StrPath,
    network: Part = None,
    loss: Part = None,
    optimizer: Part = None,
    init: StrPath | Player | None = None,
    overrides: Mapping[str, object] | None = None,
    **options: object,
) -> dict[str, Any]:
    """Trains a model on recorded games, with the parts of `train`. Options include game."""
    start = None if init is None else _choice(init)
    names = [word(file) for file in _listed(files)]
    learner = _learner(network, loss, optimizer)
    with _keeping_torch_state(learner):
        return _core.learn(names, start, learner, {"out": out, "overrides": overrides, **options})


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


def _learner(network: Part, loss: Part, optimizer: Part) -> object:
    if network is None and loss is None and optimizer is None:
        return None
    from ._learner import Learner

    return Learner(network, loss, optimizer)


@contextlib.contextmanager
def _keeping_torch_state(*learners: object) -> Iterator[None]:
    """A learner sets PyTorch's seed and threads, and the caller gets its own back."""
    if not any(learners):
        yield
        return
    torch = sys.modules["torch"]
    threads = torch.get_num_threads()
    try:
        with torch.random.fork_rng(range(torch.cuda.device_count())):
            yield
    finally:
        torch.set_num_threads(threads)


def _listed(given: object) -> list[object]:
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


def _choice(player: object) -> _core.PlayerSpec | str:
    return player._for_games() if isinstance(player, Player) else word(player)
