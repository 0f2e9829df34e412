#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, under the address and undefined-behaviour sanitizers.
#   tests/fuzz/run.sh [SECONDS_EACH [TARGET...]]
# A find is saved in build-fuzz/finds. Once it is mended, move it into corpus/, which the tests replay.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=cmake/toolchain.sh
source "$here/../../cmake/toolchain.sh"

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(notation names checkpoint ugi config experiment sgf gtp)

ORBITAL_DEPS=conda use_toolchain
clang=$(conda_environment "$here/environment.yml")/bin
export CXX=$clang/clang++ PATH=$PATH:$clang
build fuzz build-fuzz orbital_fuzzer

cd "$source_root/build-fuzz"
for target in "${targets[@]}"; do
  mkdir -p "grown/$target" finds empty
  # Games are never freed, so a long run of new names needs room.
  (cd empty && ORBITAL_FUZZ_TARGET=$target ../orbital_fuzzer "../grown/$target" "$here/corpus/$target" \
    -max_total_time="$seconds" -timeout=20 -rss_limit_mb=12000 -close_fd_mask=1 \
    -artifact_prefix="../finds/$target-" -print_final_stats=1)
done
