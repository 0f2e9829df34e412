import contextlib
import os
import pathlib
import runpy
import tempfile
import unittest

import numpy as np
import orbital

ROOT = pathlib.Path(__file__).resolve().parents[2]
CONNECT4 = orbital.load_game("connect4")
TicTacToe = runpy.run_path(str(ROOT / "examples/tic_tac_toe.py"))["TicTacToe"]


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(contextlib.chdir(folder))
        os.environ["ORBITAL_CACHE"] = folder

    def refused(self, words):
        return self.assertRaisesRegex(ValueError, words)


def state_of(game, steps=""):
    return orbital.state_of({"game": game, "moves": steps})


def uniform(observations):
    return np.zeros((len(observations), 42)), np.full((len(observations), 3), 1 / 3)
