"""A run knows the code of its game."""

import json
import os
import pathlib
import subprocess
import sys

import orbital
from orbital._code import code_checksum
from support import ROOT, InFolder

SOURCE = (ROOT / "examples/tic_tac_toe.py").read_text().partition("if __name__")[0]


def rules_of(source):
    names = {"__name__": "my_game"}
    exec(source, names)
    return names["TicTacToe"]()


class RulesChecksum(InFolder):
    def test_follows_code_constants_globals_and_attributes(self):
        plain = code_checksum(rules_of(SOURCE))
        for old, new in [
            ("1 if board[a]", "-1 if board[a]"),
            ('if piece == "."', 'if piece != "w"'),
            (", (2, 4, 6)]", "]"),
            ("actions = 9", "actions = 9; max_turns = 4"),
        ]:
            self.assertNotEqual(code_checksum(rules_of(SOURCE.replace(old, new))), plain, new)
        changed = rules_of(SOURCE)
        changed.max_turns = 4
        self.assertNotEqual(code_checksum(changed), plain)
        reworded = "# A comment.\n" + SOURCE.replace("Take turns", "Alternate")
        self.assertEqual(code_checksum(rules_of(reworded)), plain)

    def test_is_the_same_in_every_process(self):
        script = SOURCE.replace("actions = 9", "actions = 9; a = set('abcdefgh'); b = object()")
        script += "print(orbital._code.code_checksum(TicTacToe()))"
        sums = {
            subprocess.check_output(
                [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}
            )
            for seed in "12"
        }
        self.assertEqual(len(sums), 1)

    def test_a_run_goes_on_under_other_rules_only_if_asked(self):
        def train(source, generations, **options):
            small = {"selfplay.games": 4, "network.channels": 8, "evaluation.baselines": []}
            small |= {"selfplay.sims": 2, "evaluation.sims": 0}
            game = orbital.register_game(rules_of(source))
            overrides = {"generations": generations, **small}
            return orbital.train(game, overrides=overrides, threads=1, out="run", **options)

        train(SOURCE, 1)
        train(SOURCE, 2)
        edited = SOURCE.replace(", (2, 4, 6)]", "]")
        with self.refused("a run under other rules"):
            train(edited, 2)
        self.assertEqual(train(edited, 3, accept_new_rules=True)["generations"], 3)
        starts = json.loads(pathlib.Path("run/provenance.json").read_text())
        first, second, third = (start["plugins"][0] for start in starts)
        self.assertEqual(first, second)
        self.assertEqual(first["source"], "my_game.TicTacToe")
        self.assertNotEqual(second["checksum"], third["checksum"])
