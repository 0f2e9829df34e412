"""What only a process of its own can show: how it exits, alone and under MPI."""

import os
import pathlib
import subprocess
import sys
import unittest

import orbital
from support import ROOT, InFolder

MPIRUN = pathlib.Path(orbital._core.__file__).parents[2] / "orbital-mpirun"

DAEMONS = f"""
import sys, threading
sys.path.insert(0, {str(ROOT / "tests/python")!r})
import orbital
from support import CONNECT4, TicTacToe, state_of, uniform

asked = threading.Event()

def network(observations):
    asked.set()
    return uniform(observations)

def for_ever(call):
    while True:
        call()

function = orbital.Player.from_function(CONNECT4, network, cache=False)
game = orbital.register_game(TicTacToe)
for call in (
    lambda: orbital.tournament(["mcts", "greedy"], game="go", games=10**6, openings="random"),
    lambda: orbital.Player("mcts:sims=2").analyse(state_of("connect4")),
    lambda: orbital.selfplay("mcts:sims=9", 10**4, game=game),
    lambda: orbital.selfplay(function, 10**4),
):
    threading.Thread(target=for_ever, args=[call], daemon=True).start()
asked.wait()
"""

# It stands in for mpi4py, which starts MPI on the main thread and finalizes it at exit.
HOST = f"""
import atexit, ctypes
mpi = ctypes.CDLL({str(MPIRUN.with_name("liborbital_mpi.so"))!r}, ctypes.RTLD_GLOBAL)
mpi.MPI_Init_thread(None, None, 3, ctypes.byref(ctypes.c_int()))
atexit.register(mpi.MPI_Finalize)
"""

TRAIN = """
import orbital, sys
sys.modules["torch"] = None  # Importing it would take longer than the training.
def train(game, out):
    sizes = {"kind": "dense", "blocks": 1, "channels": 16}
    briefly = {"baselines": [], "suite": "none", "openings": "random"}
    overrides = {"generations": 1, "selfplay.games": 4, "evaluation": briefly, "network": sizes}
    orbital.train(game, out=out, overrides=overrides, threads=1)
"""

TWICE = """
train("connect4", "a")
train("connect4", "b")
"""

# Only rank 0 knows the game, so the other one breaks off in the middle of a task.
BROKEN_OFF = f"""
import os, runpy
if os.environ["OMPI_COMM_WORLD_RANK"] == "0":
    orbital.register_game(runpy.run_path({str(ROOT / "examples/tic_tac_toe.py")!r})["TicTacToe"])
train("tictactoe", "a")
"""


def python(code, *launcher):
    # Open MPI would spend a second on looking for networks, and another before it ends a job.
    mpi = {"MCA_pml": "ob1", "MCA_btl": "^ofi,uct,openib", "MCA_odls_base_sigkill_timeout": "0"}
    mpi |= {"ALLOW_RUN_AS_ROOT": "1", "ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    return subprocess.run(
        [*launcher, sys.executable, "-B", "-c", code],
        capture_output=True,
        text=True,
        timeout=300,
        env={**os.environ, **{f"OMPI_{key}": value for key, value in mpi.items()}},
    )


class Exits(InFolder):
    def test_daemon_threads_in_long_calls_do_not_spoil_it(self):
        for _ in range(2):
            done = python(DAEMONS)
            self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_a_callback_that_never_returns_does_not_hold_it_up(self):
        done = python(DAEMONS.replace("asked.set()", "asked.set(); threading.Event().wait()"))
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_the_exiting_thread_can_still_call(self):
        done = python(
            "import atexit\n"
            "atexit.register(lambda: print(orbital.run('perft', game='go', depth=1)['nodes']))\n"
            "import orbital"
        )
        self.assertEqual(done.stdout, "[82]\n")


@unittest.skipUnless(MPIRUN.exists(), "Orbital is built without MPI")
class Ranks(InFolder):
    def on_two(self, code):
        return python(code, MPIRUN, "--oversubscribe", "--bind-to", "none", "-n", "2")

    def expect_two_runs(self, code):
        done = self.on_two(code)
        self.assertEqual(done.returncode, 0, done.stderr)
        for run in "ab":
            self.assertIn('"games_by_rank":[2,2]', pathlib.Path(run, "metrics.jsonl").read_text())

    def test_they_train_twice(self):
        self.expect_two_runs(TRAIN + TWICE)

    def test_they_train_beside_a_host_that_started_mpi(self):
        self.expect_two_runs(HOST + TRAIN + TWICE)

    def test_one_that_breaks_off_ends_the_job(self):
        for host in ("", HOST):
            done = self.on_two(host + TRAIN + BROKEN_OFF)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn("tictactoe", done.stderr)
