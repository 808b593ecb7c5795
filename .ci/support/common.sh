# shellcheck shell=bash
# Every step sources this first. Steps that run together share $work; a step that runs alone makes its own.
set -euo pipefail
shopt -s inherit_errexit

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
cd "$root"

if [[ -z ${HALMA_CI_WORK:-} ]]; then
  HALMA_CI_WORK=$(mktemp -d)
  trap 'rm -rf "$work" "$root"/build/ci-*' EXIT
fi
work=$HALMA_CI_WORK
export HALMA_CI_WORK CI=true PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=2

fail() {
  echo "error: $*" >&2
  exit 1
}

# Installs those of the Debian packages that are missing. Steps take turns, since apt refuses to run twice at once.
need_debian() (
  flock 9
  missing=()
  for package; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || exit 0
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=600 \
    "${missing[@]}" >/dev/null
) 9>"$work/apt.lock"

# Puts programs from conda-forge on the PATH.
need_conda() {
  local prefix=$work/conda-${1//[^[:alnum:]]/}
  [[ -d $prefix/bin ]] ||
    flock "$work/conda.lock" micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  PATH=$prefix/bin:$PATH
}

# Makes and activates the environment that the steps expect, as yet without the package.
enter_new_environment() {
  unset PYTHONPATH
  python3 -m venv "$work/venv"
  # shellcheck disable=SC1091
  source "$work/venv/bin/activate"
  pip install 'pip>=25.3'
  pip install --group lint --group release
}

# The README's `pip install ... && pytest`, so that what CI does cannot drift from what users are told.
readme_command() {
  grep -m1 '^pip install .* && pytest' README.md || fail "README.md has no line 'pip install ... && pytest'"
}

steps_run=()

# Runs the named steps two at a time, in the order given, each with its own log. It goes on after a failure.
side_by_side() {
  steps_run+=("$@")
  mkdir -p "$work/logs"
  printf '%s\0' "$@" | xargs -0 -n 1 -P 2 .ci/support/logged
}

require_passed() {
  local step failed=
  for step; do [[ -e $work/logs/$step.passed ]] || failed+=", $step"; done
  [[ -z $failed ]] || fail "these steps failed: ${failed#, }"
}

conclude() {
  require_passed "${steps_run[@]}"
  echo "== all ${#steps_run[@]} steps passed in $SECONDS s"
}
