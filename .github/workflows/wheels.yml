# Builds and tests every wheel and the sdist, and on a version's tag publishes them. See docs/releasing.md.
name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [".github/workflows/wheels.yml", "CMakeLists.txt", "cmake/**", "pyproject.toml"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install 'pip>=25.1' && python -m pip install --group release
      - run: python -m build --sdist
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: ls "dist/halma-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v5
        with:
          name: dist-sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  wheels:
    needs: sdist
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # Each builds for its own processor, so that every wheel can be tested.
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: dist-sdist
      - name: Unpack the sdist, so that the wheels prove it complete
        run: tar --extract --strip-components=1 --file halma-*.tar.gz
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install 'pip>=25.1' && python -m pip install --group release
      - run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v5
        with:
          name: dist-${{ matrix.runner }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [sdist, wheels]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write # for trusted publishing, which needs no stored token
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
