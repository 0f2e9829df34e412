import copy
import importlib.util
import unittest

import numpy as np
import orbital
from support import CONNECT4, InFolder

if importlib.util.find_spec("torch") is None:
    raise unittest.SkipTest("this Python has no PyTorch")

import torch
from orbital.pytorch import Network


class WithPyTorch(InFolder):
    def test_a_network_answers_as_its_model_does(self):
        sizes = {
            "kind": "depthwise",
            "blocks": 2,
            "channels": 20,
            "pooling": 2,
            "activation": "squared",
        }
        overrides = {
            "generations": 1,
            "network": sizes,
            "selfplay.games": 4,
            "evaluation.baselines": [],
        }
        torch.set_num_threads(2)
        orbital.train("gadis", out="rings", overrides=overrides)
        self.assertEqual(torch.get_num_threads(), 2)
        for name, game in (("best", "othello"), ("best", "go"), ("rings", "gadis")):
            model = orbital.Player(f"{name}:sims=0,backend=eigen", game)
            network = Network(model)

            def evaluate(observations, network=network):
                policy, value = network(torch.from_numpy(observations))
                return policy, value.softmax(1)

            state = orbital.load_game(game).new_initial_state()
            answers = [
                each.analyse(state)
                for each in (model, orbital.Player.from_function(game, evaluate, sims=0))
            ]
            priors = [[step["prior"] for step in each["steps"]] for each in answers]
            np.testing.assert_allclose(*priors, atol=1e-4)
            np.testing.assert_allclose(*(each["wdl"] for each in answers), atol=1e-4)

    def test_a_network_is_copied_and_saved(self):
        network = Network(orbital.Player("best", "connect4"))
        torch.save([network, orbital.Batch(CONNECT4, 2)], "saved.pt")
        loaded, batch = torch.load("saved.pt", weights_only=False)
        twin = copy.deepcopy(network)
        seen = torch.from_numpy(batch.observation)
        before = network(seen)[1]
        with torch.no_grad():
            network.get_parameter("value.bias")[1] += 100
        for each in (loaded, twin):
            torch.testing.assert_close(each(seen)[1], before)
            self.assertLess(each.player().weights()["value.bias"][1], 50)

    def test_weights_come_back(self):
        network = Network(orbital.Player("best", "connect4"))
        with torch.no_grad():
            network.get_parameter("value.bias")[1] += 100
        network.player().save("drawn.safetensors")
        loaded = orbital.Player("drawn.safetensors:sims=0")
        self.assertGreater(loaded.analyse(CONNECT4.new_initial_state())["wdl"][1], 0.99)
        weights = loaded.weights()
        np.testing.assert_array_equal(weights["stem.weight"], network.state_dict()["stem.weight"])
        for wrong, words in (
            ({}, "lack"),
            ({**weights, "more": 1}, "no tensor"),
            ({**weights, "value.bias": [1]}, "shape"),
            ({**weights, "value.bias": [np.nan] * 3}, "NaN"),
        ):
            with self.refused(words):
                loaded.with_weights(wrong)
