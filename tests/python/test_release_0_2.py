"""Every name that docs/python.md showed in Orbital 0.2. It must pass as it stands with each later
release, so it is never edited."""

import importlib.util
import pickle
import unittest

import numpy as np
import orbital
from support import ROOT, InFolder, uniform


class Race(orbital.Rules):
    name = "race"
    rows = 1
    columns = 2
    actions = 2
    pieces = "wb"
    phases = ("first", "second")
    max_turns = 9

    def start(self):
        return orbital.Position(board="..", to_move=0, phase=0)

    def legal_actions(self, position):
        return [cell for cell in (0, 1) if position.board[cell] == "."]

    def play(self, position, action):
        board = list(position.board)
        board[action] = "wb"[position.to_move]
        return orbital.Position("".join(board), 1 - position.to_move, max(position.phase, 1))

    def result(self, position):
        return {"wb": 1, "bw": -1}.get(position.board)

    def step_name(self, position, action):
        return "ab"[action]


class Release(InFolder):
    def test_states(self):
        game = orbital.load_game("atoms:sacrifice=true")
        state = game.new_initial_state()
        action = state.string_to_action("d4")
        self.assertIn(action, state.legal_actions())
        self.assertEqual(state.action_to_string(action), "d4")
        child, clone = state.child(action), state.clone()
        state.apply_action(action)
        self.assertEqual((state.history(), state.current_player()), ([action], 1))
        self.assertEqual((state.is_terminal(), state.returns()), (False, [0, 0]))
        np.testing.assert_array_equal(state.observation_tensor(), child.observation_tensor())
        for twin in (
            game.new_initial_state(str(state)),
            orbital.state_of(state.record()),
            pickle.loads(pickle.dumps(state)),
        ):
            self.assertEqual(str(twin), str(state))
        self.assertIn("<svg", state._repr_svg_())
        state.undo_action()
        self.assertEqual(str(state), str(clone))

    def test_a_game_in_python_and_a_batch_of_it(self):
        orbital.register_game(Race)
        games = orbital.Batch(orbital.load_game("race"), 3)
        games.step(games.legal_action_mask.argmax(1))
        self.assertEqual(games.current_player.tolist(), [1] * 3)
        self.assertEqual((games.observation.shape, games.observation.dtype), ((3, 5, 1, 2), "f4"))
        games.step(games.legal_action_mask.argmax(1))
        self.assertEqual(games.terminated.tolist(), [True] * 3)
        self.assertEqual(games.rewards.tolist(), [[1, -1]] * 3)

    def test_a_plugin(self):
        file = ROOT / "tests/install/release-0.2/claim.cpp"
        self.assertEqual(orbital.load_plugin(file), ["claim", "stride"])
        for game in ("claim", "stride"):
            self.assertTrue(orbital.run("check", game, games=2)["ok"])

    def test_players_and_commands(self):
        lines = []
        small = {"network.kind": "dense", "network.blocks": 1, "network.channels": 16}
        short = {"generations": 1, "selfplay.games": 8, "selfplay.sims": 4, "evaluation.share": 0}
        run = orbital.train(
            "connect4", out="runs/a", overrides=small | short, on_generation=lines.append
        )
        self.assertEqual((run["run"], len(lines)), ("runs/a", 1))
        with self.refused("minutes"):
            orbital.train("connect4", out="runs/b", minutes=-1)
        self.assertEqual(len(orbital.samples("runs/a").policy), lines[0]["positions"])
        self.assertEqual(len(orbital.run("score", "runs/a:sims=0", worst=5)["worst"]), 5)

        player = orbital.Player("runs/a:sims=4")
        state = orbital.load_game("connect4").new_initial_state()
        self.assertEqual(len(player.analyse(state)["steps"]), 7)
        self.assertIn(player.step(state), state.legal_actions())
        weights = player.with_weights(player.weights()).weights()
        np.testing.assert_array_equal(weights["value.bias"], player.weights()["value.bias"])
        players = [player, orbital.Player("greedy", game="connect4")]
        for resume in (False, True):
            table = orbital.tournament(players, games=8, out="games.jsonl", resume=resume)
            self.assertEqual(table["games"], 8)
        orbital.learn("games.jsonl", out="learned", overrides=small | {"generations": 1})
        self.assertEqual(orbital.Player("learned").weights().keys(), weights.keys())

    def test_a_function(self):
        mine = orbital.Player.from_function("connect4", uniform, sims=4, batch=8, cache=False)
        data = orbital.selfplay(mine, games=2, seed=1)
        columns = data.observation, data.legal_action_mask, data.policy, data.wdl, data.game
        self.assertEqual([each.shape[1:] for each in columns], [(6, 6, 7), (42,), (42,), (3,), ()])

    @unittest.skipUnless(importlib.util.find_spec("torch"), "this Python has no PyTorch")
    def test_a_network(self):
        import torch
        from orbital.pytorch import Network

        orbital.Player("best", game="connect4").save("best.safetensors")
        network = Network("best.safetensors")
        policy, value = network(torch.zeros(1, 6, 6, 7))
        self.assertEqual((policy.shape, value.shape), ((1, 42), (1, 3)))
        network.player().save("changed.safetensors")
        self.assertEqual(orbital.run("inspect", "changed.safetensors")["game"], "connect4")
