#!/usr/bin/env bash
# Installs the build in the given folder, builds the example game against it, and trains that game.
# Further arguments are a command, which is run with ORBITAL naming the example's program.
set -euo pipefail

examples=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../examples" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$1" --prefix "$scratch/prefix" >/dev/null
cp -r "$examples/breakthrough" "$scratch/source"
cp -r "$examples"/../tests/install/release-* "$scratch"
cd "$scratch"
for project in source:game release-0.1:nim release-0.2:claim; do
  CMAKE_PREFIX_PATH=$scratch/prefix CXXFLAGS="-Wall -Wextra -Werror" \
    cmake -S "${project%:*}" -B "${project#*:}" >/dev/null
  cmake --build "${project#*:}"
done
nim/nim check nim --games 5
grep -qaE 'liborbital\.so\.[0-9]' nim/nim
claim/claim check claim --games 5
prefix/bin/orbital check stride --plugin claim/libclaim_plugin.so --games 1

prefix/bin/orbital train quick generations=1 selfplay.games=16 --out quick
game/breakthrough check breakthrough
game/breakthrough train source/breakthrough.yaml generations=1 selfplay.games=64
game/breakthrough analyse --game breakthrough --sims 50 --json | grep -q '"best":"[a-f]2-[a-f]3"'
game/breakthrough perft --game breakthrough --depth 2 --json | grep -q '"nodes":\[16,256\]'
game/breakthrough solve --game breakthrough:size=4 --json | grep -q '"value":-1'
echo "the example builds against the installed package, trains, and is solved on a small board"

export ORBITAL_CACHE=$scratch/cache
prefix/bin/orbital train breakthrough --plugin source/breakthrough.cpp generations=1 \
  selfplay.games=16 --out plugged
prefix/bin/orbital-python -c 'import orbital, sys
assert orbital.__file__.startswith(sys.argv[1]) and orbital.load_game("go").num_distinct_actions() == 82' "$(realpath prefix)"
for file in prefix/share/doc/orbital/examples/games/*.cpp; do
  copy=$(basename "$file" .cpp)
  diff <(prefix/bin/orbital perft --plugin "$file" --game "$copy" --depth 3 --json | grep -o '"nodes":[^]]*' || echo none) \
    <(prefix/bin/orbital perft --game "${copy#my_}" --depth 3 --json | grep -o '"nodes":[^]]*')
done
echo "plugins, the starting points and the Python module work from the installed package"

cd "$examples/.."
(($# < 2)) || ORBITAL=$scratch/game/breakthrough "${@:2}"
