import pathlib
import subprocess
import sys
import threading
import warnings

import orbital
from orbital import OrbitalWarning, Player
from support import CONNECT4, InFolder, TicTacToe, state_of, uniform

IDLE = "best:sims=0,cpuct=2"


class Warnings(InFolder):
    def test_every_call_warns_each_time_at_the_callers_line(self):
        def overwrite():
            pathlib.Path("model.safetensors").write_text("earlier")
            Player("best", "connect4").save("model.safetensors")

        orbital.register_game(TicTacToe)
        for call, words in (
            (lambda: Player(IDLE), "no effect"),
            (lambda: Player.from_function(CONNECT4, uniform, sims=0, cpuct=2), "no effect"),
            (lambda: Player("mcts:temperature=1").analyse(state_of("connect4")), "no effect"),
            (overwrite, "is kept as"),
            (lambda: orbital.register_game(TicTacToe), "replaces"),
            (lambda: orbital.state_of({"game": "connect4", "opening": "4"}), "the key"),
            (lambda: orbital.run("analyse", IDLE, game="connect4"), "no effect"),
        ):
            with warnings.catch_warnings(record=True) as caught:
                warnings.resetwarnings()
                for _ in range(2):
                    call()
            self.assertEqual(
                [(each.category, each.filename, words in str(each.message)) for each in caught],
                [(OrbitalWarning, __file__, True)] * 2,
            )

    def test_they_come_during_the_call_and_on_its_thread(self):
        events = []
        player = Player.from_function(
            CONNECT4, lambda seen: events.append("asked") or uniform(seen), sims=2, temperature=1
        )
        with warnings.catch_warnings():
            warnings.showwarning = lambda *_: events.append(threading.get_ident())
            player.analyse(state_of("connect4"))
        self.assertEqual(events[:2], [threading.get_ident(), "asked"])

    def test_a_filter_can_end_a_call(self):
        with warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)
            with self.assertRaisesRegex(OrbitalWarning, "no effect"):
                orbital.tournament([IDLE, "mcts"], game="connect4", games=10**6, openings="random")

    def test_they_are_not_also_printed(self):
        code = f"import orbital; orbital.Player('{IDLE}')"
        for options, count in (([], 1), (["-W", "ignore"], 0)):
            done = subprocess.run([sys.executable, *options, "-c", code], capture_output=True)
            self.assertEqual((done.returncode, done.stderr.count(b"no effect")), (0, count))
