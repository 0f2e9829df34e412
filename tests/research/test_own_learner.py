"""A user's network, loss and optimiser in Orbital's loop."""

import json
import os
import pathlib
import shutil
import subprocess
from unittest import mock

import numpy as np
import onnx
import orbital
import torch
from orbital import Player
from orbital._learner import Learner
from orbital.pytorch import Network, default_losses
from support import CONNECT4, ROOT, InFolder
from torch import nn

PROGRAM = pathlib.Path(orbital._core.__file__).parents[2] / "orbital"
SHAPE = CONNECT4.observation_tensor_shape()
TINY = {
    "selfplay": {"games": 16, "sims": 4},
    "learner": {"batch_size": 32, "reuse": 1},
    "evaluation": {"sims": 2, "suite": "none", "baselines": ["random"], "openings": "random"},
}
SMALL = {"network.blocks": 1, "network.channels": 16}


class Net(nn.Module):
    def __init__(self, width=16, actions=42, activation=torch.relu):
        super().__init__()
        self.body = nn.Sequential(nn.Flatten(), nn.Linear(np.prod(SHAPE), width), nn.Dropout(0.1))
        self.norm = nn.BatchNorm1d(width)
        self.policy, self.value = nn.Linear(width, actions), nn.Linear(width, 3)
        self.activation = activation

    def forward(self, observations):
        hidden = self.activation(self.norm(self.body(observations)))
        return self.policy(hidden), self.value(hidden)


def train(out, generations, keys=None, game="connect4", **parts):
    overrides = {"generations": generations, **TINY, **(keys or {})}
    return orbital.train(game, out=out, overrides=overrides, threads=1, **parts)


def metrics(run):
    return [
        json.loads(line) for line in pathlib.Path(run, "metrics.jsonl").read_text().splitlines()
    ]


def files(run):
    return {file: file.read_bytes() for file in pathlib.Path(run).rglob("*") if file.is_file()}


def program(*words, stdin=""):
    return subprocess.run(
        [PROGRAM, *words], input=stdin, capture_output=True, text=True, timeout=300
    )


def start_wdl(player):
    return Player(f"{player}:sims=0", "connect4").analyse(CONNECT4.new_initial_state())["wdl"]


def named_loss(outputs, batch):
    result = nn.functional.cross_entropy(outputs[1], (1 - batch.result).long())
    return {"<b>result": result, "played": nn.functional.cross_entropy(outputs[0], batch.action)}


class Stop(Exception):
    pass


def stop_at(generation):
    def check(line):
        if line["generation"] == generation:
            raise Stop

    return check


class OwnNetwork(InFolder):
    def test_a_stopped_run_goes_on_to_the_same_weights(self):
        parts = {"network": Net, "loss": named_loss, "optimizer": torch.optim.AdamW}
        torch.manual_seed(7)
        before = torch.get_rng_state()
        train("whole", 3, **parts)
        self.assertTrue(torch.equal(torch.get_rng_state(), before))
        with self.assertRaises(Stop):
            train("broken", 3, on_generation=stop_at(1), **parts)
        train("broken", 3, **parts)
        last = [pathlib.Path(run, "checkpoints/0003.safetensors") for run in ("whole", "broken")]
        self.assertEqual(*(file.read_bytes() for file in last))
        self.assertNotIn(os.fsencode(__file__), last[0].read_bytes())
        self.assertEqual(list(metrics("whole")[0]["losses"]), ["<b>result", "played"])
        self.assertIn("&#60;b&#62;result", pathlib.Path("whole/report.html").read_text())

    def test_its_run_is_a_player_without_python(self):
        network = Net()
        train("runs/mine", 2, network=network)
        start = torch.tensor(CONNECT4.new_initial_state().observation_tensor()).view(1, *SHAPE)
        own = network.eval()(start)[1].softmax(1)[0].detach()
        newest = "runs/mine/checkpoints/0002.safetensors"
        np.testing.assert_allclose(start_wdl(newest), own, atol=1e-5)
        for command in (
            "tournament runs/mine:sims=2 best:sims=2 --games 2",
            "analyse runs/mine --sims 9",
            "score runs/mine:sims=0",
            "inspect runs/mine",
            f"export {newest} --out mine.onnx",
        ):
            done = program(*command.split())
            self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("bestmove", program("engine", "runs/mine", stdin="ugi\ngo nodes 9\n").stdout)
        self.assertEqual(start_wdl("mine.onnx"), start_wdl(newest))
        for command, cause in (
            ("export runs/mine --out mine.pt", "TorchScript needs"),
            ("train connect4 --init runs/mine", "--init needs"),
            ("analyse runs/mine:backend=int8", "int8 needs"),
            ("train runs/mine/config.yaml", "only orbital.train"),
            ("analyse mine.onnx --game othello", "of another game"),
        ):
            done = program(*command.split())
            self.assertEqual(done.returncode, 2, command)
            self.assertIn(cause, done.stderr)

    def test_one_that_does_not_fit_is_refused_before_anything_is_written(self):
        class Random(Net):
            def forward(self, observations):
                policy, value = super().forward(observations)
                return policy, value + 9 * torch.rand_like(value)

        for network, cause in (
            (Net(actions=7), r"policy logits must have the shape \[n, 42\].*\[5, 7\]"),
            (nn.Linear(3, 3), rf"observations of connect4, whose shape is \[n, {SHAPE[0]}, 6, 7\]"),
            (nn.Linear(7, 3), "two tensors"),
            (lambda: None, "torch.nn.Module"),
            (Random(), "other answers"),
        ):
            with self.refused(cause):
                train("run", 1, network=network)
        with self.refused("network.blocks has no effect"):
            train("run", 1, SMALL, network=Net)
        self.assertFalse(os.path.exists("run"))

    def test_one_that_fixes_its_batch_plays_one_position_at_a_time(self):
        class Fixed(Net):
            def forward(self, observations):
                return super().forward(observations.reshape(len(observations), 1, -1))

        with self.assertWarnsRegex(orbital.OrbitalWarning, "one position at a time"):
            self.assertEqual(train("run", 1, network=Fixed)["generations"], 1)

    def test_the_usual_layers_of_a_transformer_can_be_exported(self):
        class Attending(nn.Module):
            def __init__(self):
                super().__init__()
                layer = nn.TransformerEncoderLayer(8, 2, 8, activation="gelu", batch_first=True)
                self.tower = nn.Sequential(nn.Linear(SHAPE[0], 8), layer, nn.RMSNorm(8, 0.1))
                self.norm, self.heads = nn.RMSNorm(8, elementwise_affine=False), nn.Linear(8, 4)

            def forward(self, observations):
                tokens = self.norm(self.tower(observations.flatten(2).mT))
                mixed = nn.functional.scaled_dot_product_attention(tokens, tokens, tokens)
                logits = 9 * self.heads(tokens + mixed)
                return logits[..., 0], logits[..., 1:].mean(1)

        network = Attending()
        train("run", 1, network=network)
        start = torch.tensor(CONNECT4.new_initial_state().observation_tensor()).view(1, *SHAPE)
        own = network.eval()(start)[1].softmax(1)[0].detach()
        np.testing.assert_allclose(start_wdl("run"), own, atol=1e-4)

    def test_another_learner_cannot_resume_it(self):
        train("run", 1, network=Net)
        before = files("run")
        other = Net(activation=torch.tanh)
        weights = other.value.weight.clone()
        for parts, cause in (
            ({"network": Net(width=8)}, r"body.1.weight is of the shape \[16, "),
            ({"network": other}, "other answers"),
            ({"network": Net, "optimizer": torch.optim.SGD}, "class is Muon, not SGD"),
            ({"loss": named_loss}, "a network of your own"),
            ({}, "from Python"),
        ):
            with self.refused(cause):
                train("run", 2, **parts)
        self.assertEqual(files("run"), before)
        self.assertTrue(torch.equal(other.value.weight, weights))

    def test_a_stored_run_resumes(self):
        shutil.copytree(ROOT / "tests/data/run.v4-own", "run")
        self.assertEqual(train("run", 2, network=lambda: Net(width=4))["generations"], 2)

    def test_off_the_cpu_the_module_itself_plays(self):
        begin, evaluate, sizes = Learner.begin, Learner.evaluate, []

        def counting(learner, observations):
            sizes.append(len(observations))
            return evaluate(learner, observations)

        with (
            mock.patch.object(Learner, "begin", lambda *given: begin(*given) and "elsewhere"),
            mock.patch.object(Learner, "evaluate", counting),
        ):
            train("run", 1, network=Net)
        self.assertGreater(sum(sizes), 16 * 10)

    def test_it_is_a_variant_and_learns_from_records(self):
        lines = {"config": "base.yaml", "generations": 2, "seeds": [1], "games": 4}
        lines |= {"player": "sims=0", "reference": "random", "variants": {"own": None}}
        pathlib.Path("base.yaml").write_text(json.dumps({"game": "connect4", **TINY}))
        pathlib.Path("e.yaml").write_text(json.dumps(lines))
        with self.refused("needs a new network"):
            orbital.experiment("e.yaml", variants={"mine": {"network": Net()}})
        mine = {"network": Net, "selfplay.sims": 2}
        own, other = orbital.experiment("e.yaml", variants={"mine": mine})["variants"]
        self.assertEqual(own["differs"], {"selfplay.sims": 4, "network": "built-in"})
        self.assertEqual(other["differs"], {"selfplay.sims": 2, "network": "Net"})
        self.assertEqual([point["budget"] for point in other["curve"]], [1, 2])

        orbital.run(
            "selfplay", "best:sims=4", game="connect4", games=200, targets=True, out="games"
        )
        found = orbital.learn(
            "games", network=Net, out="learned", overrides={"learner.batch_size": 64}
        )
        self.assertLess(found["held_out_policy_loss"], np.log(7))


class BuiltInNetwork(InFolder):
    def test_the_default_parts_learn_as_the_built_in_learner_does(self):
        keys = SMALL | {"learner.precision": "float32"}
        for game, kind in (("connect4", "dense"), ("go:size=7", "light")):
            own, built_in, frozen = (f"{kind}-{name}" for name in ("own", "built-in", "frozen"))
            sized = keys | {"network.kind": kind}
            train(own, 1, sized, game, loss=default_losses)
            train(built_in, 1, sized, game)
            train(frozen, 1, sized | {"learner.learning_rate": 1e-7}, game)
            first, second, start = (Player(run).weights() for run in (own, built_in, frozen))
            # Its first gradients are so small that the built-in learner's rounding shows.
            del start["block1a.weight"]
            for name in start:
                moved = np.linalg.norm(second[name] - start[name])
                self.assertLessEqual(np.linalg.norm(first[name] - second[name]), 0.05 * moved, name)

    def test_a_loss_that_is_not_finite_loses_nothing_and_can_be_mended(self):
        def weighted(weight):
            return lambda outputs, batch: {"mine": weight * named_loss(outputs, batch)["played"]}

        train("run", 1, SMALL, loss=weighted(1.0))
        checkpoints = files("run/checkpoints")
        with self.refused("another loss"):
            train("run", 1, SMALL, loss=weighted(2.0))
        with self.assertWarnsRegex(orbital.OrbitalWarning, "another loss"):
            for loss, cause in (
                (weighted(np.nan), "'mine' is not finite"),
                (lambda outputs, _: (0 * outputs[1]).sqrt().sum(), "gradient .* not finite"),
                (lambda outputs, _: outputs[1], r"one number, not \[32, 3\]"),
                (lambda *_: torch.ones(()), "does not depend"),
            ):
                with self.refused(cause):
                    train("run", 2, SMALL, loss=loss)
        self.assertEqual(files("run/checkpoints"), checkpoints)
        self.assertEqual(train("run", 2, SMALL, loss=weighted(1.0))["generations"], 2)

    def test_a_batch_holds_turned_samples(self):
        batches = []

        def loss(outputs, batch):
            batches.append(batch)
            return default_losses(outputs, batch)

        train("run", 1, SMALL, loss=loss)
        stored, mirror = orbital.samples("run"), CONNECT4.symmetries()[1]
        self.assertEqual(set(batches[0]), set(stored))

        def rows(arrays, cells=slice(None), actions=slice(None)):
            flat = np.asarray(arrays["observation"]).reshape(len(arrays["q"]), -1)
            played = np.eye(42, dtype="f")[np.asarray(arrays["action"])]
            parts = [flat[:, cells], np.asarray(arrays["q"])[:, actions], played[:, actions]]
            return {row.tobytes() for row in np.hstack(parts)}

        plain, turned = rows(stored), rows(stored, *mirror)
        self.assertLessEqual(rows(batches[0]), plain | turned)
        self.assertFalse(rows(batches[0]) <= plain)
        self.assertEqual(set(batches[0].generation.tolist()), {1})

    def test_an_optimizer_alone_follows_the_schedule_and_the_growth(self):
        def optimizer(parameters):
            return torch.optim.SGD(parameters, lr=0.5)

        keys = {"network.blocks": 2, "network.channels": 16, "network.growth": 0.6}
        train("run", 2, keys, optimizer=optimizer)
        first, second = metrics("run")
        self.assertEqual((first["blocks"], second["blocks"]), (1, 2))
        self.assertLess(0, first["learning_rate"])
        self.assertLessEqual(first["learning_rate"], 0.5 * first["learner_steps"] / 50)
        with self.refused("learner.learning_rate has no effect"):
            train("other", 1, {"learner.learning_rate": 0.1}, optimizer=optimizer)


class OnnxFiles(InFolder):
    def test_one_from_elsewhere_plays(self):
        class Outside(Network):
            def forward(self, observations):
                policy, value = super().forward(observations)
                return policy, value.softmax(1)

        # It has a batch of one, and its weights lie in a second file.
        network = Outside(Player("best:backend=eigen", "connect4")).eval()
        torch.onnx.export(network, (torch.zeros(1, *SHAPE),), "outside.onnx", dynamo=False)
        onnx.save(onnx.load("outside.onnx"), "outside.onnx", save_as_external_data=True)
        own = Player("best:sims=0,backend=eigen", "connect4").analyse(CONNECT4.new_initial_state())
        np.testing.assert_allclose(start_wdl("outside.onnx"), own["wdl"], atol=1e-4)
        self.assertGreater(len(orbital.selfplay("outside.onnx:sims=2", 3, game="connect4").q), 9)
        with self.refused(r"its input has the shape \[1, "):
            Player("outside.onnx", "othello")
        with self.refused("names no game"):
            Player("outside.onnx")

        os.mkdir("inner")
        file = onnx.load("outside.onnx", load_external_data=False)
        for tensor in file.graph.initializer:
            for entry in tensor.external_data:
                entry.value = "../" + entry.value if entry.key == "location" else entry.value
        pathlib.Path("inner/reaching.onnx").write_bytes(file.SerializeToString())
        with self.refused("a file beside it"):
            Player("inner/reaching.onnx", "connect4")
