"""Reads a run's event file with TensorBoard itself. ORBITAL names the program."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


def shown_times(url):
    try:
        with urllib.request.urlopen(
            url + "data/plugin/scalars/scalars?run=run&tag=loss/policy"
        ) as answer:
            return [point[0] for point in json.load(answer)]
    except urllib.error.HTTPError:
        return None


class TensorBoardTest(unittest.TestCase):
    def test_scalars_are_the_metrics_once_each_after_resuming(self):
        with tempfile.TemporaryDirectory() as folder:
            run = Path(folder) / "run"
            command = [os.environ["ORBITAL"], "train", "quick", "selfplay.games=32", "--out", run]
            subprocess.run([*command, "generations=2"], check=True, capture_output=True)
            with next(run.glob("*tfevents*")).open("ab") as events:
                events.write(b"cut short by a kill")
            subprocess.run([*command, "generations=4"], check=True, capture_output=True)

            metrics = [
                json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()
            ]
            reader = EventAccumulator(str(run)).Reload()
            self.assertIn("score_percent/greedy", reader.Tags()["scalars"])
            tags = {"loss/policy": "policy_loss", "rating/elo": "elo", "gain/elo": "gain"}
            for tag, key in (tags | {"gain_interval/low": "gain_low"}).items():
                expected = [line for line in metrics if key in line]
                scalars = reader.Scalars(tag)
                self.assertEqual([s.step for s in scalars], [m["generation"] for m in expected])
                self.assertEqual(scalars[-1].step, 4)
                for scalar, line in zip(scalars, expected, strict=True):
                    self.assertAlmostEqual(scalar.value, line[key], places=3)
                    self.assertEqual(scalar.wall_time, line["seconds"])

    def test_a_running_tensorboard_shows_a_run_that_was_trained_again(self):
        with tempfile.TemporaryDirectory() as folder:
            run = Path(folder) / "run"
            command = [os.environ["ORBITAL"], "train", "quick", "selfplay.games=32", "--out", run]
            serve = [sys.executable, "-m", "tensorboard.main", "--logdir", folder, "--port", "0"]
            serve += ["--host", "127.0.0.1", "--reload_interval", "1"]
            server = self.enterContext(subprocess.Popen(serve, stderr=subprocess.PIPE, text=True))
            self.addCleanup(server.terminate)
            url = next(filter(None, (re.search(r"http://127\S+", line) for line in server.stderr)))[
                0
            ]
            for generations in (3, 2):
                shutil.rmtree(run, ignore_errors=True)
                budget = f"generations={generations}"
                subprocess.run([*command, budget], check=True, capture_output=True)
                lines = (run / "metrics.jsonl").read_text().splitlines()
                expected = [json.loads(line)["seconds"] for line in lines]
                deadline = time.monotonic() + 60
                while shown_times(url) != expected and time.monotonic() < deadline:
                    time.sleep(0.5)
                self.assertEqual(shown_times(url), expected)
