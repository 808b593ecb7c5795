# Publishes the browser board and the manual. In the settings, the source of Pages has to be GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/build_site.sh build/site
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install 'pip>=25.1' && python -m pip install . --group docs
      - run: python scripts/build_manual.py && cp -r build/manual/site build/site/manual
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    permissions:
      id-token: write
      pages: write
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
