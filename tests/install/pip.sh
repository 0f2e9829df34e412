#!/usr/bin/env bash
# Installs the last commit in each way that pip offers, and trains. The given Python must have
# PyTorch and NumPy. Each way builds Orbital anew, which is too slow for every change.
set -euo pipefail

python=$1
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet "$root" checkout

for way in builder wheel git editable; do "$python" -m venv --system-site-packages "$way"; done
builder/bin/pip wheel --quiet --no-deps ./checkout
git/bin/pip install --quiet "git+file://$scratch/checkout"
editable/bin/pip install --quiet --editable checkout
echo 'IS_EDITED = True' >>checkout/tools/python/orbital/__init__.py
editable/bin/python -c 'import orbital; assert orbital.IS_EDITED'
editable/bin/orbital train quick generations=1 selfplay.games=16 --out runs/editable

rm -rf checkout builder
wheel/bin/pip install --quiet orbital-*.whl
for way in wheel git; do
  "$way/bin/orbital" train quick generations=1 selfplay.games=16 --out "runs/$way"
  "$way/bin/python" -c 'import sys, torch, orbital
orbital.train("quick", overrides={"generations": 1, "selfplay.games": 16}, out=sys.argv[1])' "runs/$way-python"
done
echo "a wheel, a git URL and an editable checkout each install and train"
