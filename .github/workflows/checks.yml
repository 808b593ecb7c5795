name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      script:
        type: string
        required: true

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/${{ inputs.script || 'run' }}
