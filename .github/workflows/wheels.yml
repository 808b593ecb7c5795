# Builds and tests all that a release holds, and on a version's tag publishes it. See docs/releasing.md.
name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [".github/workflows/wheels.yml", "CMakeLists.txt", "cmake/**", "cpp/CMakeLists.txt", "pyproject.toml"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    if: github.event_name != 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        script: [run, full]
    uses: ./.github/workflows/checks.yml
    with:
      script: ${{ matrix.script }}

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install 'pip>=25.1' && python -m pip install --group release
      - run: python -m build --sdist
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: ls "dist/halma-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          name: dist-sdist
      - name: Unpack the sdist, so that the wheels prove it complete
        run: tar --extract --strip-components=1 --file halma-*.tar.gz
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install 'pip>=25.1' && python -m pip install --group release
      - run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.runner }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  libraries:
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
        # What Ubuntu itself builds needs its own new glibc. These need 2.28, like the wheels.
        include:
          - { runner: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { runner: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # No generator is named, so Windows takes whichever Visual Studio its image has.
      - run: cmake -S . -B build -DBUILD_SHARED_LIBS=ON -DCMAKE_INSTALL_LIBDIR=lib
      - run: cmake --build build --config Release --parallel 3
      - run: cmake --install build --config Release --prefix halma
      - name: The installation serves a C program
        run: |
          cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH="$PWD/halma" -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$PWD/build/programs"
          cmake --build build/examples --config Release
          PATH=$PWD/halma/bin:$PATH build/programs/play-c
          echo "bench 4" | halma/bin/halma-ugi
      - run: cmake -E tar czf "halma-c-$RUNNER_OS-$RUNNER_ARCH.tar.gz" halma
      - uses: actions/upload-artifact@v7
        with:
          name: attach-${{ matrix.runner }}
          path: halma-c-*.tar.gz
          if-no-files-found: error

  javascript:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/build_wasm.sh build/js && npm pack ./build/js
      - uses: actions/upload-artifact@v7
        with:
          name: attach-javascript
          path: halma-*.tgz
          if-no-files-found: error

  attach:
    needs: publish
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: attach-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes halma-*
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [checks, sdist, wheels, libraries, javascript]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write # for trusted publishing, which needs no stored token
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
