#!/usr/bin/env bash
# Usage: arm.sh BUILD_FOLDER LIBRARY_HEADERS. It needs Debian's g++-aarch64-linux-gnu and qemu-user.
# Checks that each emulated Arm CPU chooses its kernel, and gives this machine's portable bits.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$1
models=("$here"/../../models/*.safetensors)

cmake -S "$here" -B "$build/arm" -DLIBRARY_HEADERS="$2" -DCMAKE_SYSTEM_NAME=Linux \
  -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ --log-level=WARNING
cmake --build "$build/arm" --parallel "$(nproc)" | tail -n 30

expected=$(ORBITAL_KERNEL=portable "$build/kernel_bits" "${models[@]}")
# The Cortex-A53 has no dot product.
for pair in cortex-a76:neon cortex-a53:portable; do
  found=$(qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu "${pair%:*}" "$build/arm/kernel_bits" "${models[@]}")
  diff <(echo "${expected/portable/${pair#*:}}") <(echo "$found")
  echo "${pair%:*} runs ${pair#*:}, with the same bits on $(($(wc -l <<<"$found") - 1)) networks"
done
