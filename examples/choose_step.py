"""Chooses a step with an exported ONNX model, without Orbital's libraries.

It reads one position from standard input, as `orbital show --encode --json` writes it:

    orbital show --game neutron --encode --json | python choose_step.py neutron.onnx
"""

import json
import sys

import numpy as np
import onnxruntime


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    session = onnxruntime.InferenceSession(sys.argv[1], providers=["CPUExecutionProvider"])
    position = json.load(sys.stdin)
    actions: dict[str, int] = position["actions"]
    game: str = session.get_modelmeta().custom_metadata_map["game"]
    if game.split(":")[0] != position["game"].split(":")[0]:
        sys.exit(f"the model plays {game}, not {position['game']}")
    if "chances" in position:
        sys.exit("a roll is due")
    if not actions:
        sys.exit("the game is over")

    batch = np.array([position["input"]], dtype=np.float32)
    policy, wdl = session.run(["policy", "wdl"], {"input": batch})

    # The logits of illegal actions mean nothing: training never looks at them.
    logits = policy[0, list(actions.values())]
    priors = np.exp(logits - logits.max())
    priors /= priors.sum()
    best = list(actions)[int(priors.argmax())]
    print(json.dumps({"best": best, "prior": float(priors.max()), "wdl": wdl[0].tolist()}))


if __name__ == "__main__":
    main()
