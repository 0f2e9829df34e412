import pickle
import unittest

import numpy as np
import orbital
import orbital.pgx


class Climb(orbital.Rules):
    """Walk one, or toss a coin for two or nothing."""

    name = "climb"
    rows, columns, actions = 1, 2, 2
    phases = ("choose", "toss")
    counters = (("at", 5), ("at", 5))
    max_turns = 0

    def start(self):
        return orbital.Position(".#", counters=(0, 0))

    def chance_outcomes(self, position):
        return [(0, 0.75), (7, 0.25)] if position.phase else []

    def legal_actions(self, position):
        return [0, 1]

    def play(self, position, action):
        if (position.phase, action) == (0, 1):
            return position._replace(phase=1)
        at = list(position.counters)
        at[position.to_move] += (2 if action else 0) if position.phase else 1
        return orbital.Position(".#", 1 - position.to_move, 0, tuple(at))

    def result(self, position):
        white, black = position.counters
        return 1 if white >= 4 else -1 if black >= 4 else None


class Chance(unittest.TestCase):
    def test_a_state_has_the_names_of_openspiel(self):
        state = orbital.load_game("ur").new_initial_state()
        self.assertEqual((state.is_chance_node(), state.current_player()), (True, -1))
        self.assertEqual(state.chance_outcomes()[2], (2, 0.375))
        with self.assertRaisesRegex(ValueError, "chance makes the next step"):
            orbital.Player("random").step(state)
        state.apply_action(3)
        self.assertEqual((state.is_chance_node(), state.current_player()), (False, 0))

    def test_a_batch_rolls_for_itself_by_its_seed(self):
        game = orbital.load_game("ur")

        def after_steps(batch):
            for _ in range(5):
                batch.step(batch.legal_action_mask.argmax(1))
            return [batch.position(i) for i in range(len(batch))]

        batch = orbital.Batch(game, 16, seed=5)
        copy = pickle.loads(pickle.dumps(batch))
        positions = after_steps(batch)
        self.assertTrue(all("move:" in each for each in positions))
        self.assertEqual(after_steps(copy), positions)
        self.assertNotEqual(after_steps(orbital.Batch(game, 16, seed=6)), positions)

    def test_pgx_takes_a_key_for_each_step(self):
        env = orbital.pgx.make("ur")
        state = env.init(np.arange(32))
        action = state.legal_action_mask.argmax(1)
        with self.assertRaisesRegex(ValueError, "needs a key"):
            env.step(state, action)
        one, same, other = (env.step(state, action, key).observation for key in (1, 1, 2))
        self.assertTrue((one == same).all() and not (one == other).all())

    def test_counters_tell_positions_apart_but_are_not_unpacked(self):
        position = orbital.Position(".", 1, counters=(3,))
        self.assertEqual(tuple(position), (".", 1, 0))
        self.assertEqual(position._replace(phase=2), orbital.Position(".", 1, 2, (3,)))
        self.assertNotEqual(position, position._replace(counters=(4,)))

    def test_rules_in_python_have_chance_and_counters(self):
        game = orbital.register_game(Climb)
        self.assertTrue(orbital.run("check", "climb", games=5)["ok"])
        position = ".# w choose at=2,3"
        self.assertEqual(str(game.new_initial_state(position)), position)
        solved = orbital.run("solve", game="climb", position=position)
        self.assertEqual(solved["outcomes"], {"0": -1, "1": -0.5})
        player = orbital.Player("mcts:sims=50")
        self.assertEqual(player.step(game.new_initial_state(position)), 1)
