import copy
import os
import pathlib
import pickle
import signal
import threading

import numpy as np
import orbital
from orbital import Player
from support import CONNECT4, InFolder, state_of, uniform


class Players(InFolder):
    def test_analysis_is_the_commands(self):
        state = state_of("connect4", "4 4 3")
        ours = Player("best:sims=50").analyse(state)
        printed = orbital.run("analyse", "best:sims=50", game="connect4", moves="4 4 3", threads=1)
        self.assertEqual(ours["steps"], printed["steps"])
        threat = state_of("connect4", "1 2 1 2 1")
        self.assertEqual(
            threat.action_to_string(Player("greedy", game="connect4").step(threat)), "1"
        )

    def test_analysis_takes_lines_steps_and_limits(self):
        state, player = state_of("connect4", "4"), Player("best")
        three = player.analyse(state, lines=3, sims=900)
        self.assertEqual(three["simulations"], 900)
        self.assertGreaterEqual(min(step["visits"] for step in three["steps"][:3]), 150)
        for only in ("2, 5", ["2", state.string_to_action("5")]):
            steps = player.analyse(state, only=only, ms=20)["steps"]
            self.assertEqual({step["step"] for step in steps}, {"2", "5"})
        with self.refused("is not legal"):
            player.analyse(state, only="9")

    def test_bad_input(self):
        with self.refused("the game is over"):
            Player("random").step(state_of("connect4", "1 2 1 2 1 2 1"))
        with self.refused("of another game"):
            Player.from_function(CONNECT4, uniform).step(state_of("go"))
        with self.refused("no option 'sim'"):
            Player.from_function(CONNECT4, uniform, sim=3)
        with self.refused("has no weights"):
            Player("mcts").weights()
        with self.refused("fixed size"):
            orbital.selfplay("greedy", game="connect4")

    def test_a_run_reports_and_gives_its_samples(self):
        lines = []
        overrides = {"generations": 2, "selfplay.games": 16, "evaluation.baselines": ["random"]}
        overrides["evaluation.suite"] = "none"
        run = orbital.train(
            "quick", out=pathlib.Path("a"), overrides=overrides, on_generation=lines.append
        )
        self.assertEqual([line["generation"] for line in lines], [1, 2])
        self.assertEqual(np.sum(orbital.samples("a").generation == 2), lines[1]["positions"])
        table = orbital.tournament([run["run"], Player("greedy")], games=4, openings="random")
        self.assertEqual({each["name"] for each in table["players"]}, {"a", "greedy"})
        with self.assertRaises(ZeroDivisionError):
            orbital.train("quick", out="b", overrides=overrides, on_generation=lambda _: 1 / 0)
        self.assertEqual(orbital.train("quick", out="b", overrides=overrides)["generations"], 2)

    def test_long_calls_let_threads_run_and_answer_ctrl_c(self):
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        silent = "ugi:cmd=sleep,args=1000,timeout=1000"
        for call in (
            lambda: Player("mcts:ms=10000000").analyse(state_of("go")),
            lambda: Player("alphabeta:depth=30").step(state_of("go")),
            lambda: Player("perfect").analyse(state_of("connect4:width=8,height=7")),
            lambda: orbital.selfplay("mcts", 10**6, game="go"),
            lambda: orbital.tournament([silent, "random"], game="go", openings="random"),
            lambda: orbital.train("neutron", minutes=1000),
        ):
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
                call()


def first_steps(player):
    return [player.step(CONNECT4.new_initial_state()) for _ in range(12)]


class Copies(InFolder):
    def test_a_copy_chooses_as_its_original_does(self):
        best = Player("best:sims=0,temperature=9,name=mine", "connect4", seed=5)
        best.save("a:b.safetensors")
        from_file = Player("a:b.safetensors:sims=2,temperature=9")
        os.remove("a:b.safetensors")
        for player in (
            best,
            from_file,
            best.with_weights({key: each / 2 for key, each in best.weights().items()}),
            Player("best:sims=0,temperature=9"),
            Player("random", seed=3),
            Player.from_function(CONNECT4, uniform, sims=0, temperature=1, seed=4),
        ):
            first_steps(player)
            twins = copy.copy(player), copy.deepcopy(player), pickle.loads(pickle.dumps(player))
            expected = player.name, player.game, first_steps(player)
            for twin in twins:
                self.assertEqual((twin.name, twin.game, first_steps(twin)), expected)

    def test_other_weights_keep_the_seed(self):
        player = Player("best:sims=0,temperature=9,backend=eigen", "connect4", seed=7)
        self.assertEqual(first_steps(player.with_weights(player.weights())), first_steps(player))


class Functions(InFolder):
    def test_the_seed_decides_the_steps(self):
        steps = [
            first_steps(Player.from_function(CONNECT4, uniform, sims=0, temperature=1, seed=seed))
            for seed in (1, 1, 2)
        ]
        self.assertEqual(steps[0], steps[1])
        self.assertNotEqual(steps[0], steps[2])
        shared = Player.from_function(CONNECT4, uniform, sims=50, threads=2)
        self.assertEqual(shared.analyse(CONNECT4.new_initial_state())["simulations"], 50)

    def test_only_a_function_without_randomness_is_cached(self):
        def times_at_the_start(noise):
            random, starts = np.random.default_rng(1), []

            def network(observations):
                starts.extend(each for each in observations if not each[:2].any())
                policy, wdl = uniform(observations)
                return policy + noise * random.normal(size=policy.shape), wdl

            player = Player.from_function(CONNECT4, network, sims=2, batch=1)
            orbital.selfplay(player, 40, threads=1)
            return len(starts)

        self.assertLess(times_at_the_start(0), 20)
        self.assertGreaterEqual(times_at_the_start(1), 40)

    def test_a_tournament_resumes_only_with_the_same_weights(self):
        bias = np.zeros(42)

        def network(observations):
            policy, wdl = uniform(observations)
            return policy + bias, wdl

        players = [Player.from_function(CONNECT4, network, sims=0), "random"]
        options = {"out": "games.jsonl", "openings": "random"}
        orbital.tournament(players, games=2, **options)
        resumed = orbital.tournament(players, games=4, resume=True, **options)
        self.assertEqual(resumed["games_played"], 2)
        bias[3] = 0.1
        with self.refused("other weights"):
            orbital.tournament(players, games=6, resume=True, **options)

    def test_selfplay_gathers_leaves_on_the_callers_thread(self):
        calls = []

        def network(observations):
            calls.append((len(observations), threading.get_ident()))
            return uniform(observations)

        data = orbital.selfplay(
            Player.from_function(CONNECT4, network, sims=8, cache=False), 64, threads=2
        )
        self.assertEqual(max(calls), (64, threading.get_ident()))
        self.assertEqual({thread for _, thread in calls}, {threading.get_ident()})
        self.assertEqual(data.observation.shape[1:], (6, 6, 7))
        self.assertEqual(set(data["game"]), set(range(64)))
        np.testing.assert_allclose(data.policy.sum(1), 1, atol=1e-3)
        np.testing.assert_allclose(data.wdl.sum(1), 1, atol=1e-5)
        self.assertFalse(data.policy[~data.legal_action_mask].any())
        alone = orbital.selfplay(
            Player.from_function(CONNECT4, uniform, sims=8, batch=1), 64, threads=1
        )
        np.testing.assert_array_equal(alone.policy, data.policy)

    def test_a_tournament_gathers_leaves_and_does_not_depend_on_threads(self):
        sizes = []

        def network(observations):
            sizes.append(len(observations))
            return uniform(observations)

        for threads in (1, 2):
            players = [
                Player.from_function(CONNECT4, network, sims=sims, cache=False) for sims in (0, 16)
            ]
            table = orbital.tournament(
                [*players, "random"], games=20, threads=threads, out=f"{threads}.jsonl"
            )
        self.assertGreater(max(sizes), 10)
        self.assertEqual(
            max(table["players"], key=lambda each: each["score"])["name"], "function #2"
        )
        self.assertEqual(*(pathlib.Path(f"{threads}.jsonl").read_text() for threads in (1, 2)))

    def test_a_wrong_answer_gets_its_cause(self):
        for change, words in (
            (lambda policy, wdl: policy, "two arrays"),
            (lambda policy, wdl: (policy[:, :7], wdl), r"shape \(1, 42\), not \(1, 7\)"),
            (lambda policy, wdl: (policy, wdl[:, 0]), r"wdl must have the shape \(1, 3\)"),
            (lambda policy, wdl: (policy + np.nan, wdl), "NaN for the legal action"),
            (lambda policy, wdl: (policy - np.inf, wdl), "-inf for every"),
            (lambda policy, wdl: (policy, wdl * np.nan), "NaN"),
            (lambda policy, wdl: (policy, wdl - 1), "probabilities"),
            (lambda policy, wdl: (policy.astype(str), wdl), "real numbers"),
            (lambda policy, wdl: (None, wdl), "real numbers"),
        ):
            player = Player.from_function(
                CONNECT4, lambda seen, change=change: change(*uniform(seen))
            )
            with self.refused(words):
                player.step(CONNECT4.new_initial_state())

    def test_an_exception_comes_back_as_itself(self):
        error = LookupError("mine")

        def network(observations):
            raise error

        player = Player.from_function(CONNECT4, network)
        for call in (
            lambda: player.analyse(CONNECT4.new_initial_state()),
            lambda: orbital.selfplay(player, 8, threads=2),
            lambda: orbital.tournament([player, "random"], threads=2),
        ):
            with self.assertRaises(LookupError) as caught:
                call()
            self.assertIs(caught.exception, error)
