"""A game written in Python, for a prototype."""

import abc
import functools
import inspect
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from . import _core
from ._code import code_checksum
from ._values import whole_number

_MOST_LEGAL_ACTIONS = 512
_REMEMBERED = 1 << 16


class _Fields(NamedTuple):
    board: str
    """A letter for each cell, top row first, `.` for an empty one and `#` for none."""
    to_move: int
    """0 for White, 1 for Black."""
    phase: int
    """An index into the rules' `phases`."""


class Position(_Fields):
    """It unpacks as `board, to_move, phase`, with or without counters."""

    counters: tuple[int, ...] = ()
    """A number for each of the rules' `counters`."""

    def __new__(
        cls, board: str, to_move: int = 0, phase: int = 0, counters: Iterable[int] = ()
    ) -> Self:
        position = super().__new__(cls, board, to_move, phase)
        position.counters = tuple(counters)
        return position

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), "counters": self.counters, **changes})

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.counters == getattr(other, "counters", ())

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = _Fields.__hash__

    def __repr__(self) -> str:
        return f"Position{(*self, self.counters) if self.counters else tuple(self)}"


class Rules(abc.ABC):
    """Derive from this, and give it to `register_game`. The docstring is shown as the rules.

    The methods must depend on their arguments alone.
    """

    name: str
    rows: int
    columns: int
    actions: int
    """How many different actions there are."""
    pieces = "wb"
    phases: Sequence[str] = ("play",)
    max_turns = 200
    """The game is drawn after so many. With 0, it has no limit."""
    counters: Sequence[tuple[str, int]] = ()
    """The name and the largest value of each number that is not on the board, up to 127.

    A name that is given twice stands for White's number and Black's.
    """
    marked_cells: Sequence[str] = ()
    lines: Sequence[str] = ()
    """Each joins two cells in the drawing, as "a1-c1" does."""

    @abc.abstractmethod
    def start(self) -> Position: ...

    @abc.abstractmethod
    def legal_actions(self, position: Position) -> Iterable[int]:
        """At least one, unless the position has a result."""

    @abc.abstractmethod
    def play(self, position: Position, action: int) -> Position: ...

    @abc.abstractmethod
    def result(self, position: Position) -> int | None:
        """1 if White has won, -1 if Black has, 0 for a draw, and None while the game goes on."""

    def chance_outcomes(self, position: Position) -> Iterable[tuple[int, float]]:
        """Chance's actions, from 0 to 511, with their probabilities. None where a player steps."""
        return ()

    def step_name(self, position: Position, action: int) -> str:
        return str(action)


def register_game(rules: type[Rules] | Rules) -> _core.Game:
    """Adds a game to this process, in place of an earlier one of its name."""
    if isinstance(rules, type) and issubclass(rules, Rules):
        if inspect.isabstract(rules):
            raise ValueError(
                f"{rules.__name__} lacks {', '.join(sorted(rules.__abstractmethods__))}"
            )
        rules = rules()
    if not isinstance(rules, Rules):
        raise ValueError(f"a game must derive from orbital.Rules, and {rules!r} does not")
    _core.add_python_game(_Checked(rules))
    return _core.find_game(rules.name)


class _Checked:
    """The rules as the library calls them: on packed positions, with every answer checked."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.text = inspect.cleandoc(type(rules).__doc__ or "")
        self.source = f"{type(rules).__module__}.{type(rules).__qualname__}"
        self.checksum = code_checksum(rules)
        for key, most in {"rows": 26, "columns": 26, "actions": 65535}.items():
            whole_number(key, getattr(rules, key, None), 1, most)
        whole_number("max_turns", rules.max_turns, 0, 10000)
        for name, most in rules.counters:
            if not re.fullmatch("[a-z_]+", name):
                raise ValueError(f"a counter's name is a word in lower case, not {name!r}")
            whole_number(f"the largest {name}", most, 1, 127)
        self.has_chance = type(rules).chance_outcomes is not Rules.chance_outcomes
        if not isinstance(getattr(rules, "name", None), str):
            raise ValueError("the rules need a name")
        if not isinstance(rules.pieces, str) or not re.fullmatch("[a-zA-Z]+", rules.pieces):
            raise ValueError(f"pieces must be letters, not {rules.pieces!r}")
        if (
            isinstance(rules.phases, str)
            or not 1 <= len(rules.phases) <= 100
            or not all(
                isinstance(phase, str) and re.fullmatch("[a-z0-9_:]+", phase)
                for phase in rules.phases
            )
        ):
            raise ValueError(f"phases must be 1 to 100 words in lower case, not {rules.phases!r}")
        self._board = re.compile(f"[.#{rules.pieces}]{{{rules.rows * rules.columns}}}")
        self._actions = rules.actions
        self._phases = len(rules.phases)
        remembered = functools.lru_cache(_REMEMBERED)
        self.play = remembered(self._play)
        self.result = remembered(self._result)
        self.chances = remembered(self._chances)
        self.legal_actions = remembered(self._legal_actions)
        self.legal_actions(self.start())

    def start(self) -> str:
        return self._packed(self.rules.start())

    def step_name(self, packed: str, action: int) -> str:
        name = self.rules.step_name(self._unpacked(packed), action)
        if not isinstance(name, str) or not re.fullmatch(r"[^\s,]+", name):
            raise ValueError(f"a step's name is one word without commas, not {name!r}")
        return name

    def _play(self, packed: str, action: int) -> str:
        return self._packed(self.rules.play(self._unpacked(packed), action))

    def _result(self, packed: str) -> int | None:
        result = self.rules.result(self._unpacked(packed))
        return None if result is None else whole_number("a result", result, -1, 1)

    def _chances(self, packed: str) -> dict[int, float]:
        outcomes = list(self.rules.chance_outcomes(self._unpacked(packed)) or ())
        chances = {
            whole_number("an outcome", action, 0, _MOST_LEGAL_ACTIONS - 1): float(probability)
            for action, probability in outcomes
        }
        if len(chances) < len(outcomes):
            raise ValueError(f"chance_outcomes lists an action twice: {outcomes}")
        return chances

    def _legal_actions(self, packed: str) -> list[int]:
        if self.has_chance and self.chances(packed):
            return list(self.chances(packed))
        position = self._unpacked(packed)
        legal = [
            whole_number("an action", each, 0, self._actions - 1)
            for each in self.rules.legal_actions(position)
        ]
        if not 1 <= len(legal) == len(set(legal)) <= _MOST_LEGAL_ACTIONS:
            raise ValueError(
                f"a position without a result needs 1 to {_MOST_LEGAL_ACTIONS} different actions, "
                f"but {position} has {legal}"
            )
        return legal

    def _packed(self, position: Position) -> str:
        if not isinstance(position, Position):
            raise ValueError(f"the rules must give an orbital.Position, not {position!r}")
        if not isinstance(position.board, str) or not self._board.fullmatch(position.board):
            raise ValueError(f"a board must match {self._board.pattern}, not {position.board!r}")
        if len(position.counters) != len(self.rules.counters):
            raise ValueError(f"{position} needs {len(self.rules.counters)} counters")
        to_move = whole_number("to_move", position.to_move, 0, 1)
        return (
            position.board
            + chr(to_move)
            + chr(whole_number("phase", position.phase, 0, self._phases - 1))
            + "".join(
                chr(whole_number(name, value, 0, most))
                for (name, most), value in zip(self.rules.counters, position.counters, strict=True)
            )
        )

    def _unpacked(self, packed: str) -> Position:
        cells = self.rules.rows * self.rules.columns
        to_move, phase, *counters = map(ord, packed[cells:])
        return Position(packed[:cells], to_move, phase, tuple(counters))
