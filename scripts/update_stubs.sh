#!/usr/bin/env bash
# Rewrites python/halma/_core.pyi from the installed extension. Run it after a change to cpp/bindings/.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
pybind11-stubgen halma._core --output-dir "$scratch" --exit-code
# The package passes only plain numbers, so the stubs can be stricter than pybind11 is.
sed -E 's/typing.SupportsInt( \| typing.SupportsIndex)?/int/g; s/typing.SupportsFloat( \| typing.SupportsIndex)?/float/g' \
  "$scratch/halma/_core.pyi" >python/halma/_core.pyi
ruff check --silent --fix --unsafe-fixes --exit-zero python/halma/_core.pyi
ruff format --quiet python/halma/_core.pyi
