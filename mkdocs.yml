# The manual as a site, for Zensical. Build it with scripts/build_manual.py, which also fills docs_dir.
site_name: halma
site_description: Rules, an engine and exact solvers for Halma, Chinese Checkers and related games
docs_dir: build/manual/pages
site_dir: build/manual/site
use_directory_urls: false
extra_css: [site.css]

nav:
  - Start:
      - Overview: index.md
      - Tutorial: tutorial.md
      - Notebook: notebook.md
      - Glossary: glossary.md
      - Changelog: CHANGELOG.md
  - Guides:
      - Play and study:
          - Command line: cli.md
          - Browser board: web.md
          - Reviewing a game: review.md
          - Opening books: books.md
          - Openings: openings.md
          - Analysis in bulk: bulk.md
          - Pictures: pictures.md
          - Basilinda: basilinda.md
      - Program:
          - Python: python.md
          - JavaScript: javascript.md
          - The board element: board.md
          - C: c.md
          - C++: embedding.md
      - Test and train players:
          - Writing a bot: bots.md
          - Matches and tournaments: matches.md
          - Reinforcement learning: environments.md
          - Training the engine: training.md
      - Exact answers:
          - Solving small boards: solving.md
          - Proving a position: proving.md
          - Shortest transfers: transfers.md
  - Reference:
      - Rules and variants: rules.md
      - Game files: formats.md
      - Data formats: data-formats.md
      - JSON output: json.md
      - Web API: web-api.md
      - UGI protocol: ugi.md
      - Observations and actions: encoding.md
      - The engine: engine.md
      - Methods: methods.md
      - Results: results.md
      - What is promised: compatibility.md
  - Python API:
      - api/games.md
      - api/engine.md
      - api/records.md
      - api/review.md
      - api/books.md
      - api/bulk.md
      - api/matches.md
      - api/solvers.md
      - api/learning.md
      - api/basilinda.md
  - Development:
      - Architecture: architecture.md
      - Releasing: releasing.md
  - Play in the browser: ../index.html # the manual is published in a folder of that site

theme:
  font: false
  logo: icon.svg
  favicon: icon.svg
  features: [content.code.copy, navigation.footer, navigation.sections, navigation.tabs, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - tables
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            extensions: [scripts/build_manual.py]
            filters: ["!^_"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
