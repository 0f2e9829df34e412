"""A game written in Python, which Orbital then trains on.

./run python examples/tic_tac_toe.py
"""

import orbital
from orbital import Position

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe(orbital.Rules):
    """Take turns to mark a cell. **Three in a line** win."""

    name = "tictactoe"
    rows = columns = 3
    actions = 9

    def start(self) -> Position:
        return Position("." * 9)

    def legal_actions(self, position: Position) -> list[int]:
        return [cell for cell, piece in enumerate(position.board) if piece == "."]

    def play(self, position: Position, action: int) -> Position:
        board, mover, _ = position
        return Position(board[:action] + "wb"[mover] + board[action + 1 :], 1 - mover)

    def result(self, position: Position) -> int | None:
        board = position.board
        for a, b, c in LINES:
            if board[a] == board[b] == board[c] != ".":
                return 1 if board[a] == "w" else -1
        return None if "." in board else 0

    def step_name(self, position: Position, action: int) -> str:
        return "abc"[action % 3] + "321"[action // 3]


if __name__ == "__main__":
    game = orbital.register_game(TicTacToe)
    run = orbital.train(game, overrides={"generations": 5}, threads=1)
    print(orbital.Player(run["run"]).analyse(game.new_initial_state())["wdl"])
