"""Anything that chooses steps."""

import copy
import random
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Game, State
from ._values import StrPath, whole_number, with_options, word
from .games import load_game

Function = Callable[[NDArray[np.float32]], tuple[Any, Any]]


class Player:
    """A player by its name on the command line, such as "runs/a:sims=200" or "mcts".

    A model knows its game; `game` names it for others. `seed` decides the random choices of `step`,
    and `threads` search together in `analyse`. A copy or a pickle holds a model's weights, and goes
    on with the same random choices.
    """

    def __init__(
        self,
        name: StrPath | _core.PlayerSpec,
        game: str | Game | None = None,
        *,
        seed: int = 1,
        threads: int = 1,
    ) -> None:
        given = None if game is None else load_game(game)
        self._text = ""
        self._function: tuple[Game, Function, str, int, bool] | None = None
        self._finds_cache = False
        if isinstance(name, _core.PlayerSpec):
            self._choice: _core.PlayerSpec | str = name
        else:
            self._text = word(name)
            self._choice = _core.named_player(self._text, given)
        self.game = given or (None if isinstance(self._choice, str) else self._choice.game())
        self._seed = whole_number("seed", seed, 0, 2**63 - 1)
        self._random = random.Random(self._seed)
        self._threads = whole_number("threads", threads, 1, 1024)
        self._sessions: dict[Game, _core.Session] = {}

    @classmethod
    def from_function(
        cls,
        game: str | Game,
        function: Function,
        *,
        batch: int = 256,
        cache: bool | None = None,
        name: str = "function",
        seed: int = 1,
        threads: int = 1,
        **options: object,
    ) -> "Player":
        """Orbital's search around your own network.

        `function` takes float32 observations [n, planes, rows, columns], at most `batch` of them.
        It returns policy logits [n, actions], and the mover's probabilities of win, draw and loss
        [n, 3], as arrays or PyTorch tensors. It runs on the thread that called Orbital.

        With `cache`, a position is not asked about again within one tournament or `selfplay`. By
        default that holds if the function gives the same answers twice in a few positions.
        `options` are a model's: sims, ms, search, cpuct, temperature, proofs and resign.
        `seed` and `threads` are those of any player.
        """
        if not callable(function):
            raise ValueError(f"the function must be callable, not {function!r}")
        text = with_options("function", {"name": name, **options})
        batch = whole_number("batch", batch, 1, 65536)
        parts = (load_game(game), function, text, batch, bool(cache))
        player = cls(_core.function_player(*parts), seed=seed, threads=threads)
        player._function = parts
        player._finds_cache = cache is None
        return player

    @property
    def name(self) -> str:
        if isinstance(self._choice, str):
            return _core.player_name(self._choice)
        return self._choice.name()

    def analyse(
        self,
        state: State,
        *,
        tree: int = 0,
        lines: int = 1,
        only: str | Iterable[str | int] = (),
        sims: int | None = None,
        ms: int | None = None,
    ) -> dict[str, Any]:
        """What `orbital analyse --json` prints, with the same options.

        `only` holds steps by their names, or actions.
        """
        session = self._session(state)
        steps = only.replace(",", " ").split() if isinstance(only, str) else only
        question = (
            whole_number("tree", tree, 0, 30),
            whole_number("lines", lines, 1, 512),
            [step if isinstance(step, str) else state.action_to_string(step) for step in steps],
            None if sims is None else whole_number("sims", sims, 0, 2_000_000_000),
            None if ms is None else whole_number("ms", ms, 1, 86_400_000),
        )
        return session.analyse(state, question)

    def step(self, state: State) -> int:
        """The action that it chooses. The state stays as it is."""
        return self._session(state).step(state, self._random.getrandbits(63))

    def weights(self) -> dict[str, NDArray[np.float32]]:
        """A copy of a model's tensors, under their names in a checkpoint."""
        return self._spec.weights()

    def with_weights(self, weights: Mapping[str, ArrayLike]) -> "Player":
        """This player with other values for all those tensors, calibrated anew for int8."""
        spec = self._spec.with_weights(dict(weights))
        return Player(spec, self.game, seed=self._seed, threads=self._threads)

    def save(self, file: StrPath) -> None:
        """Writes a model's checkpoint. A file that is there is kept under another name."""
        self._spec.save(word(file))

    def __repr__(self) -> str:
        return f"<Player {self.name}>"

    def __getstate__(self) -> tuple[dict[str, Any], tuple[bytes, str, str] | None]:
        plain = {
            key: each for key, each in vars(self).items() if key not in ("_choice", "_sessions")
        }
        model = None if isinstance(self._choice, str) else self._choice.as_checkpoint()
        return {**plain, "_random": copy.copy(self._random)}, model

    def __setstate__(self, state: tuple[dict[str, Any], tuple[bytes, str, str] | None]) -> None:
        plain, model = state
        vars(self).update(plain)
        self._sessions = {}
        if model is not None:
            checkpoint, name, options = model
            self._choice = _core.checkpoint_player(checkpoint, name, options)
        elif self._function is not None:
            self._choice = _core.function_player(*self._function)
        else:
            self._choice = _core.named_player(self._text, self.game)

    @property
    def _spec(self) -> _core.PlayerSpec:
        """`best` stays a name until it meets a game."""
        if isinstance(self._choice, str):
            raise ValueError("`best` needs a game: add game=")
        return self._choice

    def _for_games(self) -> _core.PlayerSpec | str:
        """Decided anew for each call, since a network may be put into training mode meanwhile."""
        return self._spec.cached_unless_random() if self._finds_cache else self._choice

    def _session(self, state: State) -> _core.Session:
        if not isinstance(state, State):
            raise ValueError(f"a player needs a State, not {state!r}")
        game = state.get_game()
        if game not in self._sessions:
            self._sessions[game] = _core.Session(self._choice, game, self._threads)
        return self._sessions[game]
