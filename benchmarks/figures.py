"""Measures the figures of docs/performance.md, and writes them into that page.

Run `./run python benchmarks/figures.py` on an idle machine. It keeps what it has measured in its
folder, so it goes on where it was stopped. Delete the folder to measure everything again.
"""

import argparse
import json
import math
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import orbital
from learning_curves import Point, learning_curves_svg

DOCS = Path(__file__).resolve().parent.parent / "docs"
TRAINED = {"connect4": "Connect Four", "neutron": "Neutron"}
SHIPPED = ["neutron", "bobail", "connect4", "othello", "atoms", "gadis"]
SIMULATIONS = [0, 100, 600]
# No setting may ever be chosen by its errors on the suites of this seed.
TEST_SEED = 2027
# These percentages are read by eye from the plot in its Connect Four tutorial. The others are 0.
ALPHAZERO_JL = {"beginning-medium": 2.1, "middle-medium": 2.8, "beginning-hard": 7.6}
GNU_GO = "--mode gtp --level 10 --chinese-rules --positional-superko --capture-all-dead"


class Figures:
    """Each public method gives one table. All files lie in the current folder."""

    def ten_minutes(self) -> str:
        rows = []
        for game, title in TRAINED.items():
            for sims in SIMULATIONS:
                score = self._score(f"{self._run(game)}:sims={sims}", self._test_suite(game))
                rows.append([title, sims, *(_percent(score[key]) for key in _RATE)])
        return _table(["Game", "Simulations", "Errors", "Low", "High"], rows)

    def pons(self) -> str | None:
        """Nothing without Pascal Pons's positions, which this repository does not hold."""
        files = Path(os.environ.get("ORBITAL_REFERENCE_DATA", "missing")).glob("connect4-*.jsonl")
        rows = []
        for file in sorted(files):
            name = file.stem.removeprefix("connect4-")
            score = self._score(f"{self._run('connect4')}:sims=600", file)
            errors = _percent(score["error_rate"])
            rows.append([name, score["positions"], errors, f"{ALPHAZERO_JL.get(name, 0):.1f}%"])
        return _table(["Set", "Positions", "Orbital", "AlphaZero.jl"], rows) if rows else None

    def runs(self) -> str:
        rows = []
        for game, title in TRAINED.items():
            lines = self._metrics(game)
            keys = ["games", "positions", "selfplay_seconds", "learning_seconds", "rating_seconds"]
            rows.append([title, *(f"{sum(line[key] for line in lines):,.0f}" for key in keys)])
        headings = ["Game", "Games", "Positions", "Self-play (s)", "Learning (s)", "Evaluation (s)"]
        return _table(headings, rows)

    def profile(self) -> str:
        parts = [self._measure("bench", self._run(game))["generation_seconds"] for game in TRAINED]
        rows = [
            [key, *(_percent(seconds[key] / sum(seconds.values())) for seconds in parts)]
            for key in parts[0]
        ]
        return _table(["Part", *TRAINED.values()], rows)

    def shipped_errors(self) -> str:
        rows = []
        for game in SHIPPED:
            scores = [self._measure("score", f"best:sims={n}", game=game) for n in SIMULATIONS]
            rows.append([f"`{game}`", *(_percent(score["error_rate"]) for score in scores)])
        return _table(["Game", *(f"{sims} simulations" for sims in SIMULATIONS)], rows)

    def shipped_matches(self) -> str:
        matches = [(game, "mcts:sims=1000", 100) for game in SHIPPED]
        if gnu_go := shutil.which("gnugo", path=f"{os.environ['PATH']}:/usr/games"):
            matches.append(("go", f"gtp:cmd={gnu_go},args={GNU_GO},name=GNU Go", 20))
        rows = []
        for game, opponent, games in matches:
            own, other = self._measure(
                "tournament", "best:sims=200", opponent, game=game, games=games, openings="random"
            )["players"]
            results = [own["wins"], own["draws"], own["losses"], _percent(own["score"])]
            rows.append([f"`{game}`", f"`{other['name']}`", *results])
        return _table(["Game", "Opponent", "Wins", "Draws", "Losses", "Score"], rows)

    def openings(self) -> str:
        rows = [
            [title, *(f"{self._signal(game, kind):.2f}" for kind in ("random", "doubt"))]
            for game, title in TRAINED.items()
        ]
        return _table(["Game", "`random`", "`doubt`"], rows)

    def inference(self) -> str:
        rows = []
        for game in [*SHIPPED, "go"]:
            speeds = self._measure("bench", game=game, seconds=4)["evals_per_second"]
            rates = [speeds[key] for key in ("int8", "torch_batch64", "torch_batch1", "eigen")]
            shown = [f"{round(rate, -2):,.0f}" for rate in rates]
            rows.append([f"`{game}`", *shown, f"{rates[0] / rates[1]:.1f}"])
        headings = ["`int8`", "`torch`, batch 64", "`torch`, batch 1", "`eigen`", "Ratio"]
        return _table(["Game", *headings], rows)

    def draw_learning_curves(self) -> None:
        curves = {title: self._curve(game) for game, title in TRAINED.items()}
        (DOCS / "learning-curves.svg").write_text(learning_curves_svg(curves))

    def _measure(self, command: str, *arguments: object, **options: object) -> Any:
        """A command's JSON, from the folder if it has been run before."""
        store = Path("measured.json")
        known = json.loads(store.read_text()) if store.exists() else {}
        key = " ".join(map(str, [command, *arguments, *options.items()]))
        if key not in known:
            print(key, flush=True)
            known[key] = orbital.run(command, *arguments, **options)
            store.write_text(json.dumps(known))
        return known[key]

    def _run(self, game: str) -> Path:
        return Path(self._measure("train", game, "checkpoints.keep=all", out=game)["run"])

    def _metrics(self, game: str) -> list[dict[str, Any]]:
        return _json_lines(self._run(game) / "metrics.jsonl")

    def _test_suite(self, game: str) -> Path:
        file = Path(f"{game}.jsonl")
        if not file.exists():
            if game == "neutron":
                self._measure("solve", game=game, table=True)
            source = {"from": "mcts:sims=200"}
            orbital.run("solve", game=game, suite=1000, seed=TEST_SEED, out=file, **source)
        return file

    def _score(self, player: str, suite: Path) -> Any:
        return self._measure("score", player, suite=suite)

    def _curve(self, game: str) -> list[Point]:
        minutes = {line["generation"]: line["seconds"] / 60 for line in self._metrics(game)}
        points: list[Point] = []
        files = sorted((self._run(game) / "checkpoints").glob("*.safetensors"))
        for file in files:
            time = minutes[int(file.stem)]
            gap = min(0.7, time / 4)  # A curve bends most at its start.
            if not points or file == files[-1] or points[-1].minutes + gap < time < 9.5:
                score = self._score(f"{file}:sims=100", self._test_suite(game))
                points.append(Point(time, *(100 * score[key] for key in _RATE)))
        return points

    def _signal(self, game: str, openings: str) -> float:
        """The mean lead of a pair of games, in standard deviations of one pair's."""
        file = Path(f"{game}-{openings}.jsonl")
        players = ["best:sims=128,name=long", "best:sims=32"]
        self._measure("tournament", *players, game=game, games=400, openings=openings, out=file)
        leads: Counter[int] = Counter()
        for number, record in enumerate(_json_lines(file)):
            winner = record["result"]["winner"]
            leads[number // 2] += 0 if winner is None else 1 if record[winner] == "long" else -1
        mean = sum(leads.values()) / len(leads)
        return mean / math.sqrt(sum((lead - mean) ** 2 for lead in leads.values()) / len(leads))


_RATE = ["error_rate", "error_rate_low", "error_rate_high"]


def _json_lines(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text().splitlines()]


def _percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def _table(headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("figures"), help="its folder")
    parser.add_argument("tables", nargs="*", help="measure only these")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    os.chdir(options.out)  # No run lies under runs/ there, so `best` is the shipped model.
    figures = Figures()
    page = DOCS / "performance.md"
    for name in options.tables or re.findall(r"<!-- (\w+) -->", page.read_text()):
        if (table := getattr(figures, name)()) is None:
            continue
        before, rest = page.read_text().split(f"<!-- {name} -->\n")
        after = rest.split("<!-- end of table -->", 1)[1]
        page.write_text(f"{before}<!-- {name} -->\n{table}<!-- end of table -->{after}")
    if not options.tables:
        figures.draw_learning_curves()


if __name__ == "__main__":
    main()
