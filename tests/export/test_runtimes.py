"""Exported models of every game, in the real ONNX Runtime, PyTorch and safetensors."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
import onnxruntime
import safetensors
import safetensors.numpy
import torch

EXAMPLE = Path(__file__).parents[2] / "examples" / "choose_step.py"
TOLERANCE = 1e-4
POSITIONS = 7


def orbital(*arguments, stdin=""):
    command = [os.environ["ORBITAL"], *map(str, arguments)]
    run = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        raise AssertionError(f"{command} failed: {run.stderr}")
    return [json.loads(line) for line in run.stdout.splitlines()]


class Trained:
    """A briefly trained model, some positions, and what the eigen back end says of them."""

    def __init__(self, folder, game, kind):
        self.game = game
        self.extra_outputs = ["margin", "cells"] if game in ("go", "othello") else []
        self.run = folder / f"{game}-{kind}"
        settings = [f"game={game}", f"network.kind={kind}", "network.blocks=2"]
        self.channels = 72 if (game, kind) == ("othello", "dense") else 24
        settings += [f"network.channels={self.channels}", "generations=2", "selfplay.sims=8"]
        # A higher rate kills so narrow a layer on so many inputs, and then every answer is alike.
        rate = 0.001 if (game, kind) == ("atoms", "dense") else 0.01
        settings += ["learner.batch_size=32", f"learner.learning_rate={rate}", "learner.reuse=2"]
        settings += ["evaluation.baselines=[]", "evaluation.games=2"]
        settings += ["evaluation.openings=random", f"selfplay.games={6 if game == 'go' else 24}"]
        if game == "go" and kind != "dense":
            settings += ["network.pooling=2"]
        if game in ("go", "connect4"):
            settings += ["network.activation=squared"]
        orbital("train", "quick", *settings, "--out", self.run, "--json")

        records = folder / "games.jsonl"
        orbital("selfplay", f"{self.run}:sims=2", "--games", POSITIONS, "--out", records, "--json")
        lines = ""
        for number, line in enumerate(records.read_text().splitlines()):
            moves = json.loads(line)["moves"]
            decisions = [i for i, step in enumerate(moves) if not re.fullmatch(r"r\d", step)]
            played = decisions[len(decisions) * number // POSITIONS]
            lines += json.dumps({"moves": moves[:played]}) + "\n"
        self.shown = orbital("show", "--game", game, "--encode", "--batch", "-", stdin=lines)
        player = f"{self.run}:backend=eigen,sims=0"
        self.expected = orbital("analyse", player, "--batch", "-", stdin=lines)
        self.inputs = np.array([shown["input"] for shown in self.shown], dtype=np.float32)

    def export(self, extension, *options):
        file = self.run / f"exported{extension}"
        orbital("export", self.run, "--out", file, *options, "--json")
        return str(file)


class ExportedModels(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        games = [game["name"] for game in orbital("games", "--json")[0]["games"]]
        cls.models = [Trained(folder, game, kind) for game in games for kind in ("conv", "dense")]
        others = (("gadis", "light"), ("gadis", "depthwise"), ("go", "depthwise"))
        cls.models += [Trained(folder, game, kind) for game, kind in others]

    def each_model(self, check):
        for model in self.models:
            with self.subTest(model=model.run.name):
                check(model)

    def expect_eigens_answers(self, model, forward):
        single = [forward(model.inputs[i : i + 1]) for i in range(POSITIONS)]
        stacked = [np.concatenate(outputs) for outputs in zip(*single, strict=True)]
        for policy, wdl, *extra in (stacked, forward(model.inputs)):
            self.assertEqual(len(extra), len(model.extra_outputs))
            if extra:
                wanted = [[expected["margin"]] for expected in model.expected]
                np.testing.assert_allclose(extra[0], wanted, rtol=0, atol=100 * TOLERANCE)
                self.assertEqual(extra[1].shape, (POSITIONS, model.inputs[0, 0].size))
                self.assertTrue(0 <= extra[1].min() < extra[1].max() <= 1)
            self.assertEqual(len(policy), POSITIONS)
            for i, (shown, expected) in enumerate(zip(model.shown, model.expected, strict=True)):
                steps = expected["steps"]
                logits = policy[i, [shown["actions"][step["step"]] for step in steps]]
                priors = torch.softmax(torch.from_numpy(logits), 0).numpy()
                wanted = [step["prior"] for step in steps]
                np.testing.assert_allclose(priors, wanted, rtol=0, atol=TOLERANCE)
                np.testing.assert_allclose(wdl[i], expected["wdl"], rtol=0, atol=TOLERANCE)
            # A network that ignored its input would pass all of the above.
            self.assertGreater(np.ptp(policy, axis=0).max(), 100 * TOLERANCE)

    def expect_metadata(self, model, metadata):
        self.assertEqual(metadata["game"], model.game)
        self.assertEqual(len(json.loads(metadata["input_planes"])), model.inputs.shape[1])
        largest = max(max(shown["actions"].values()) for shown in model.shown)
        self.assertGreater(json.loads(metadata["action_layout"])["count"], largest)

    def test_onnx_runtime_matches_eigen(self):
        def check(model):
            session = onnxruntime.InferenceSession(model.export(".onnx"))
            names = [output.name for output in session.get_outputs()]
            self.assertEqual(names, ["policy", "wdl", *model.extra_outputs])
            self.expect_eigens_answers(model, lambda batch: session.run(None, {"input": batch}))
            self.expect_metadata(model, session.get_modelmeta().custom_metadata_map)

        self.each_model(check)

    def test_pytorch_matches_eigen(self):
        def check(model):
            files = {"game": "", "input_planes": "", "action_layout": ""}
            with warnings.catch_warnings(action="ignore"):  # TorchScript is deprecated.
                module = torch.jit.load(model.export(".pt"), _extra_files=files).eval()
            with torch.no_grad():
                self.expect_eigens_answers(
                    model, lambda batch: [out.numpy() for out in module(torch.from_numpy(batch))]
                )
            self.expect_metadata(model, {key: text.decode() for key, text in files.items()})
            self.assertIs(module.board_wraps, model.game == "gadis")
            self.assertEqual(module.wraps, str(module.board_wraps).lower())

        self.each_model(check)

    def test_halves_are_rounded_as_numpy_rounds_them(self):
        model = self.models[0]
        with (
            safetensors.safe_open(model.run / "best.safetensors", "np") as whole,
            safetensors.safe_open(model.export(".safetensors", "--half"), "np") as half,
        ):
            wanted = whole.get_tensor("stem.weight").astype(np.float16)
            np.testing.assert_array_equal(half.get_tensor("stem.weight"), wanted, strict=True)

    def test_safetensors_opens_the_checkpoint(self):
        def check(model):
            for file in (model.export(".safetensors"), model.run / "best.safetensors"):
                with safetensors.safe_open(file, "np") as opened:
                    self.expect_metadata(model, opened.metadata())
                    self.assertEqual(opened.get_tensor("stem.weight").shape[0], model.channels)

        self.each_model(check)

    def test_weights_edited_in_python_come_back(self):
        model = self.models[0]
        with safetensors.safe_open(model.run / "best.safetensors", "np") as opened:
            metadata = opened.metadata()
        tensors = safetensors.numpy.load_file(model.run / "best.safetensors")
        tensors["value.bias"][1] += 30
        file = model.run / "edited.safetensors"
        safetensors.numpy.save_file(tensors, file, metadata)
        with self.assertRaisesRegex(AssertionError, 'set "checksum" in its metadata to "edited"'):
            orbital("inspect", file)
        safetensors.numpy.save_file(tensors, file, metadata | {"checksum": "edited"})
        self.assertGreater(orbital("analyse", file, "--sims", 0, "--json")[0]["wdl"][1], 0.99)

    def test_the_example_chooses_the_raw_policys_step(self):
        def check(model):
            command = [sys.executable, EXAMPLE, model.export(".onnx")]
            chosen = subprocess.check_output(command, input=json.dumps(model.shown[3]), text=True)
            # By its prior, since steps with the same surroundings can tie exactly.
            priors = {step["step"]: step["prior"] for step in model.expected[3]["steps"]}
            self.assertAlmostEqual(priors[json.loads(chosen)["best"]], max(priors.values()), 5)

        self.each_model(check)
