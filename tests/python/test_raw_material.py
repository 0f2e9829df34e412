"""Samples, symmetries and trees, and the games as other libraries' code expects them."""

import importlib.util
import unittest

import numpy as np
import orbital
from orbital import Player, pgx
from support import CONNECT4, ROOT, InFolder, state_of


class RawMaterial(InFolder):
    def test_samples_tell_how_their_games_went(self):
        data = orbital.selfplay("mcts:sims=30", 6, game="connect4")
        for row in range(len(data.step)):
            legal, searched = data.legal_action_mask[row], np.isfinite(data.q[row])
            self.assertTrue(legal[data.action[row]])
            self.assertFalse((searched & ~legal).any())
            if not searched[data.action[row]]:
                self.assertEqual(np.sum(data.q[row] == -1), legal.sum() - 1, "it was forced")
                continue
            value = data.search_wdl[row, 0] - data.search_wdl[row, 2]
            self.assertLessEqual(np.nanmin(data.q[row]) - 1e-3, value)
            self.assertLessEqual(value, np.nanmax(data.q[row]) + 1e-3)
        np.testing.assert_array_equal(data.to_move, data.step % 2)
        np.testing.assert_array_equal(data.observation[:, :2].sum((1, 2, 3)), data.step)
        for game in range(6):
            own = data.game == game
            self.assertEqual(len(set(data.result[own] * (1 - 2 * data.to_move[own]))), 1)
            last = np.flatnonzero(own)[data.step[own].argmax()]
            self.assertEqual(data.q[last, data.action[last]], data.result[last])

    def test_older_samples_have_none(self):
        data = orbital.samples(ROOT / "tests/data/run.v2")
        self.assertTrue(np.isnan(data.q).all() and np.isnan(data.result).all())
        self.assertEqual(set(data.action) | set(data.step) | set(data.to_move), {-1})

    def test_selfplay_takes_a_runs_keys(self):
        def searched(**keys):
            overrides = {"selfplay": {"sims": 16, **keys}}
            data = orbital.selfplay("best", 2, game="connect4", overrides=overrides)
            return np.isfinite(data.q[data.step == 0]).sum(1).max()

        self.assertEqual((searched(), searched(considered=2)), (7, 2))
        for overrides, cause in (
            ({"learner.reuse": 1}, "no effect"),
            ({"selfplay.sims": "auto"}, "only in a run"),
            ({"selfplay.games": 3}, "twice"),
        ):
            with self.refused(cause):
                orbital.selfplay("mcts", 2, game="connect4", overrides=overrides)

    def test_symmetries_turn_observations_and_actions_alike(self):
        game = orbital.load_game("go")
        symmetries = game.symmetries()
        self.assertEqual(len({each.actions.tobytes() for each in symmetries}), 8)
        state = game.new_initial_state().child(11)
        for observation, actions in symmetries:
            turned = game.new_initial_state().child(np.eye(82)[11][actions].argmax())
            seen = state.observation_tensor()[observation]
            np.testing.assert_array_equal(seen, turned.observation_tensor())

    def test_a_tree_has_the_depth_asked_for(self):
        player, state = Player("mcts:sims=200"), state_of("connect4", "4")
        self.assertNotIn("tree", player.analyse(state))
        analysis = player.analyse(state, tree=2)
        for step in analysis["steps"]:
            branch = analysis["tree"]["children"][step["step"]]
            self.assertEqual((branch["visits"], branch["wdl"]), (step["visits"], step["wdl"]))
            replies = branch["children"].values()
            self.assertEqual(sum(reply["visits"] for reply in replies), branch["visits"] - 1)
            self.assertEqual([reply["children"] for reply in replies], [{}] * len(replies))
        with self.refused("no tree"):
            Player("greedy").analyse(state, tree=1)


class OtherLibraries(unittest.TestCase):
    def test_the_loop_of_pgx_ends_with_one_reward_for_each_game(self):
        env, random = pgx.make("connect4"), np.random.default_rng(1)
        first = state = env.init(range(32))
        self.assertEqual(state.observation.shape, (32, *env.observation_shape))
        rewards = np.zeros((32, 2))
        while not (state.terminated | state.truncated).all():
            state = env.step(state, (random.random((32, 42)) * state.legal_action_mask).argmax(1))
            rewards += state.rewards
        self.assertEqual({tuple(row) for row in rewards} - {(0, 0)}, {(1, -1), (-1, 1)})
        self.assertEqual(env.step(first, [0] * 32).observation[..., :2].sum(), 32)

    @unittest.skipUnless(importlib.util.find_spec("pyspiel"), "this Python has no OpenSpiel")
    def test_openspiels_searches_find_a_win(self):
        from open_spiel.python.algorithms import mcts, minimax

        state = state_of("connect4", "4 4 3 3")
        wins = {state.string_to_action(step) for step in "25"}
        value, action = minimax.alpha_beta_search(CONNECT4, state, lambda _: 0, maximum_depth=3)
        self.assertEqual((value, action in wins), (1, True))
        random = np.random.RandomState(1)
        rollouts = mcts.RandomRolloutEvaluator(1, random)
        self.assertIn(
            mcts.MCTSBot(CONNECT4, 2, 2000, rollouts, random_state=random).step(state), wins
        )
