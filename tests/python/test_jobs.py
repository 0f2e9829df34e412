"""The calls that do a command's job."""

import pathlib

import numpy as np
import orbital
from orbital import Player
from support import InFolder

BRIEFLY = {"generations": 1, "learner.batch_size": 4}


class Jobs(InFolder):
    def setUp(self):
        super().setUp()
        pathlib.Path("games.txt").write_text("4 4 3")

    def test_an_unknown_keyword_is_refused_before_any_work(self):
        for call in (
            lambda **more: orbital.train("connect4", out="new", overrides=BRIEFLY, **more),
            lambda **more: orbital.learn("games.txt", out="new", game="connect4", **more),
            lambda **more: orbital.tournament(["random"] * 2, out="new", game="connect4", **more),
        ):
            with self.refused("unknown option 'treads'; did you mean 'threads'"):
                call(treads=1)
            self.assertFalse(pathlib.Path("new").exists())

    def test_a_player_gives_the_weights_to_start_from(self):
        start = Player("best", "connect4")
        frozen = BRIEFLY | {"learner.learning_rate": 1e-7}
        small = {"selfplay.games": 2, "evaluation": {"baselines": [], "suite": "none"}}
        orbital.train("connect4", init=start, out="trained", overrides=frozen | small)
        orbital.learn("games.txt", init=start, out="learned", game="connect4", overrides=frozen)
        for model in ("trained/checkpoints/0001.safetensors", "learned"):
            weights = Player(model).weights()
            for name, values in start.weights().items():
                np.testing.assert_allclose(weights[name], values, atol=1e-3, err_msg=name)
        with self.refused("has no network"):
            orbital.train("connect4", init=Player("mcts"), out="other")
