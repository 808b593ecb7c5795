# shellcheck shell=bash
# For the steps that compile. All their builds are in SOURCE/build/ci-NAME, which lets them share a compiler cache.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need_debian g++ ccache ninja-build
export CCACHE_DIR=$work/ccache CMAKE_CXX_COMPILER_LAUNCHER=$root/.ci/support/cached-compiler CMAKE_GENERATOR=Ninja
export CXX=g++ # as pip builds have it; CMake would say c++, which the cache takes for another compiler
export SKBUILD_CMAKE_DEFINE=HALMA_WERROR=ON
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL

# as_build NAME COMMAND...: runs a command that builds the package, and says how much it had to compile.
as_build() {
  local name=$1 tally=$work/$1.ccache
  shift
  rm -rf "$root/build/ci-$name"
  : >"$tally"
  CCACHE_STATSLOG=$tally SKBUILD_BUILD_DIR=build/ci-$name "$@"
  awk -v name="$name" '/^#/ { own = !/\/(Modules|CMakeScratch|CMakeTmp)\// } # and not one of the probes of CMake
    own && /^cache_miss$/ { compiled++ }
    own && /_cache_hit$/ { reused++ }
    END { printf "%s: compiled %d files, and reused %d\n", name, compiled, reused }' "$tally"
}

# cmake_build NAME SOURCE [OPTION...]: builds a CMake project in build/ci-NAME.
cmake_build() { as_build "$1" configure_and_build "$@"; }

configure_and_build() {
  cmake --log-level=WARNING -B "build/ci-$1" -S "$2" -DHALMA_WERROR=ON "${@:3}" >/dev/null
  cmake --build "build/ci-$1" -- --quiet
}

# Builds the sdist, then a wheel from it, repairs that, and installs it alone in the new environment $work/wheel/venv.
install_release_wheel() {
  need_conda patchelf
  rm -rf "$work/wheel"
  as_build wheel python -m build --quiet --quiet --outdir "$work/wheel/built"
  auditwheel repair --wheel-dir "$work/wheel/repaired" "$work"/wheel/built/*.whl
  install_alone python "$work/wheel/venv" "$work"/wheel/repaired/*.whl
}

# install_alone PYTHON FOLDER REQUIREMENT: makes an environment that holds only that and what it needs.
install_alone() {
  env -u PYTHONPATH "$1" -m venv --clear "$2"
  env -u PYTHONPATH "$2/bin/pip" install --no-compile "$3"
}

# elsewhere COMMAND...: runs where nothing of the checkout can be imported.
elsewhere() { env -u PYTHONPATH --chdir="$(mktemp -d -p "$work")" "$@"; }

# same_results_from PYTHON...: its package and the active one agree on all of exercise.py.
same_results_from() {
  local expected found
  expected=$(python .ci/support/exercise.py)
  found=$(elsewhere "$@" "$root/.ci/support/exercise.py")
  diff <(echo "$expected") <(echo "$found")
  echo "$(wc -l <<<"$found") results are the same"
}
