# shellcheck shell=bash
# What .ci/sanitize and .ci/threads share.
source "$(dirname "${BASH_SOURCE[0]}")/../support/common.sh"

# build_package FOLDER COMPILER FLAGS leaves an importable halma in FOLDER/package.
build_package() {
  cmake -S .ci/instrumented -B "$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER="$2" -DCMAKE_CXX_FLAGS="$3" \
    -DCMAKE_C_COMPILER="$(sed 's/^g++/gcc/; s/++//' <<<"$2")" -DCMAKE_C_FLAGS="$3" \
    -DPython_EXECUTABLE="$(command -v python)" -Dpybind11_DIR="$(python -m pybind11 --cmakedir)"
  cmake --build "$1" --target _core --parallel "$(nproc)" -- --quiet
  rm -rf "$1/package" "$1"/report.*
  mkdir "$1/package"
  cp -r python/halma "$1/package"
  rm -f "$1"/package/halma/_core.*.so
  cp "$1"/extension/_core.*.so "$1/package/halma"
}

# test_package FOLDER LIBRARIES ARGUMENTS... runs pytest on that package. Python itself has no sanitizer, so the runtime
# is preloaded. Reports go to FOLDER/report.*, where one from a child process cannot be missed.
test_package() {
  local folder=$1 status=0
  local python=(env PYTHONPATH="$folder/package" LD_PRELOAD="$2" python)
  shift 2
  "${python[@]}" -c 'import sys, halma; assert halma._core.__file__.startswith(sys.argv[1]), halma._core' "$folder" &&
    "${python[@]}" -m pytest -q --durations=5 "$@" || status=$?
  if compgen -G "$folder/report.*" >/dev/null; then
    cat "$folder"/report.*
    status=1
  fi
  return "$status"
}
