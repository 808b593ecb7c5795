#!/usr/bin/env bash
# Builds the sweep in FOLDER and runs it there. main.cpp explains the arguments. Started again, it goes on.
#
#   bench/sweep/run.sh FOLDER SIZE THREADS [PROOF [MOVE...]]
set -euo pipefail
folder=${1:?name a folder with room for the bits}
repository=$(dirname "$0")/../..
cmake -S "$repository" -B "$folder/build" >&2
cmake --build "$folder/build" --target halma_core --parallel "${3:?give the size of the board, and the threads}" >&2
g++ -std=c++20 -O3 -march=native -pthread -I "$repository/cpp/include" -I "$repository/cpp/src" \
  "$repository/bench/sweep/main.cpp" "$folder/build/libhalma_core.a" -o "$folder/build/sweep"
# Huge pages, since a proof is drawn at the speed of the memory.
GLIBC_TUNABLES=glibc.malloc.hugetlb=1 exec "$folder/build/sweep" "$@"
