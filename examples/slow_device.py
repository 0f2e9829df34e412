"""Measures how well self-play feeds a simulated device: 4 ms for a batch of up to 1,024.

Usage: ./run python examples/slow_device.py [GAME [GAMES]]
"""

import sys
import time

import numpy as np
import orbital
from numpy.typing import NDArray

LATENCY = 0.004
WIDTH = 1024
Floats = NDArray[np.float32]


def main(name: str = "connect4", games: str = "16384") -> None:
    game = orbital.load_game(name)
    # Each logit sums a few inputs. A matrix product would leave BLAS's threads spinning.
    inputs = int(np.prod(game.observation_tensor_shape()))
    summed = np.random.default_rng(1).integers(0, inputs, (4, game.num_distinct_actions()))
    sizes: list[int] = []
    ends: list[float] = []

    def network(observations: Floats) -> tuple[Floats, Floats]:
        logits = observations.reshape(len(observations), -1).take(summed, axis=1).sum(axis=1) / 4
        win = np.clip(0.5 + logits[:, 0] / 8, 0, 1)
        return logits, np.stack([win, 0 * win, 1 - win], axis=1)

    def device(observations: Floats) -> tuple[Floats, Floats]:
        done = time.perf_counter() + LATENCY
        sizes.append(len(observations))
        answer = network(observations)
        # A sleep overruns, and a device would not.
        time.sleep(max(0, done - time.perf_counter() - 0.0002))
        while time.perf_counter() < done:
            pass
        ends.append(done)
        return answer

    start = time.perf_counter()
    player = orbital.Player.from_function(game, device, sims=32, batch=WIDTH)
    batched = orbital.selfplay(player, games=int(games))
    seconds = ends[-1] - start
    print(f"{games} games of {name} in {seconds:.1f} s and {len(sizes)} batches")
    print(f"making NumPy arrays of them took {time.perf_counter() - ends[-1]:.1f} s more")
    print(f"busy {len(sizes) * LATENCY / seconds:.1%}, full {np.mean(sizes) / WIDTH:.1%}")

    player = orbital.Player.from_function(game, network, sims=32, batch=1)
    alone = orbital.selfplay(player, games=min(32, int(games)), threads=1)
    same = all(np.array_equal(rows, batched[key][: len(rows)]) for key, rows in alone.items())
    print("the first games are those of one position at a time:", same)


if __name__ == "__main__":
    main(*sys.argv[1:])
