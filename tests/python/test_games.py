import copy
import gc
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import orbital
from support import CONNECT4, InFolder, TicTacToe, state_of

BUILT_IN = orbital.registered_names()


class States(InFolder):
    def test_every_game_counts_as_perft_does_and_draws_itself(self):
        for name in BUILT_IN:
            state = orbital.load_game(name).new_initial_state()
            count = sum(len(state.child(each).legal_actions()) for each in state.legal_actions())
            self.assertEqual(count, orbital.run("perft", game=name, depth=2)["nodes"][1])
            state.apply_action(state.legal_actions()[0])
            self.assertGreater(len(ElementTree.fromstring(state._repr_svg_())), 9)

    def test_a_game_to_its_end(self):
        state = state_of("connect4", "1 2 1 2 1 2")
        self.assertEqual(state.current_player(), 0)
        planes = state.observation_tensor().reshape(CONNECT4.observation_tensor_shape())
        self.assertEqual(np.argwhere(planes[0]).tolist(), [[0, 0], [1, 0], [2, 0]])
        end = state.child(np.int64(state.string_to_action("1")))
        self.assertEqual(
            (end.returns(), end.legal_actions(), end.current_player()), ([1, -1], [], -4)
        )
        self.assertEqual((len(state.history()), state.is_terminal()), (6, False))
        for twin in (copy.deepcopy(end), pickle.loads(pickle.dumps(end))):
            self.assertEqual((str(twin), twin.history()), (str(end), end.history()))
        with self.refused("the game is over"):
            end.apply_action(3)

    def test_bad_input_is_refused_and_changes_nothing(self):
        state = orbital.load_game("gadis").new_initial_state()
        gc.collect()
        before = str(state)
        for action in (-1, 191, 65536 + state.legal_actions()[0], 2**70, 1.0, "a1-b1", None):
            for method in (state.apply_action, state.child, state.action_to_string):
                self.assertRaises(ValueError, method, action)
        self.assertRaises(ValueError, state.undo_action)
        self.assertRaises(ValueError, state.get_game().new_initial_state, "nonsense")
        self.assertRaises(TypeError, orbital.State.__new__, orbital.State)
        self.assertEqual(str(state), before)
        with self.refused("did you mean 'atoms'"):
            orbital.load_game("atom")


class Batches(InFolder):
    def test_they_play_as_single_states_do(self):
        choose = random.Random(1)
        for game in (CONNECT4, orbital.load_game("go", {"size": 9, "max_turns": 20})):
            batch = orbital.Batch(game, 5)
            states = [game.new_initial_state() for _ in range(5)]
            ends = 0
            for _ in range(60):
                actions = [choose.choice(each.legal_actions() or [0]) for each in states]
                batch.step(actions)
                for i, old in enumerate(states):
                    new = states[i] = (
                        game.new_initial_state() if old.is_terminal() else old.child(actions[i])
                    )
                    np.testing.assert_array_equal(
                        batch.observation[i].ravel(), new.observation_tensor()
                    )
                    self.assertEqual(batch.rewards[i].tolist(), new.returns())
                    self.assertEqual(batch.terminated[i], new.is_terminal())
                    ends += new.is_terminal()
                    if not new.is_terminal():
                        self.assertEqual(
                            batch.legal_action_mask[i].tolist(), new.legal_actions_mask()
                        )
                        self.assertEqual(batch.current_player[i], new.current_player())
            self.assertGreater(ends, 4)

    def test_a_copy_plays_on_alike_and_alone(self):
        for name in ("connect4:width=4,height=4", "go:size=5,max_turns=12", "atoms"):
            batch = orbital.Batch(orbital.load_game(name), 3)
            choose = np.random.default_rng(1)
            twins = []
            for _ in range(25):
                twins += [copy.deepcopy(batch), pickle.loads(pickle.dumps(batch, 0))]
                mask = batch.legal_action_mask
                actions = (mask * choose.uniform(1, 2, mask.shape)).argmax(1)
                for each in (batch, *twins):
                    each.step(actions)
                    for key in ("observation", "legal_action_mask", "rewards", "terminated"):
                        np.testing.assert_array_equal(getattr(each, key), getattr(batch, key))

    def test_a_wrong_step_moves_no_game(self):
        batch = orbital.Batch(CONNECT4, 2)
        batch.legal_action_mask[:] = True
        for actions in ([0, 41], [0, -1], [0, 2**40], [0.0, 1.0], [0], [[0, 1]], ["a", "b"], None):
            self.assertRaises(ValueError, batch.step, actions)
        self.assertEqual(batch.position(0), str(CONNECT4.new_initial_state()))
        for size in (0, -1, 2**50):
            self.assertRaises(ValueError, orbital.Batch, CONNECT4, size)


class OwnGames(InFolder):
    def test_one_in_python_is_checked_searched_and_trained(self):
        game = orbital.register_game(TicTacToe)
        self.assertEqual(orbital.run("perft", game=game, depth=6)["nodes"][-1], 54720)
        self.assertEqual(orbital.run("check", game, games=5)["ok"], True)
        state = game.new_initial_state("ww./bb./... w play")
        self.assertEqual(orbital.Player("mcts").analyse(state)["best"], "c3")
        run = orbital.train(game, overrides={"generations": 1, "selfplay": {"games": 16}})
        orbital.register_game(TicTacToe)
        self.assertEqual(len(state.legal_actions()), 5)
        self.assertEqual(
            orbital.Player(run["run"]).analyse(state_of("tictactoe"))["game"], "tictactoe"
        )

    def test_its_faults_come_back(self):
        class Raises(TicTacToe):
            name = "raises"

            def play(self, position, action):
                raise KeyError("mine")

        class Strays(TicTacToe):
            def legal_actions(self, position):
                return [9]

        class Usurps(TicTacToe):
            name = "go"

        with self.assertRaisesRegex(KeyError, "mine"):
            orbital.tournament(["mcts", "greedy"], game=orbital.register_game(Raises), threads=2)
        with self.assertRaisesRegex(KeyError, "mine"):
            orbital.Batch(orbital.load_game("raises"), 1)
        with self.refused("an action must be a whole number from 0 to 8"):
            orbital.register_game(Strays)
        with self.refused("a game named go already"):
            orbital.register_game(Usurps)

    def test_one_whose_side_never_changes_is_refused(self):
        class Stays(TicTacToe):
            name = "stays"

            def play(self, position, action):
                return position

        game = orbital.register_game(Stays)
        with self.refused("(?s)side to move.*orbital check stays"):
            orbital.Batch(game, 1)
        self.assertFalse(orbital.run("check", game)["ok"])
