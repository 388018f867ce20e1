site_name: odd_solver
site_description: Perfect dice play for One Deck Dungeon
site_dir: build/site
# Plain .html links, so that the site also works when it is opened from a folder.
use_directory_urls: false
hooks: [docs/site_hooks.py]
exclude_docs: |
  /site_hooks.py
  __pycache__/

extra_css: [site.css]
theme:
  name: material
  font: false # The site loads nothing from other hosts.
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: blue grey }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: blue grey }

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 3
            show_root_toc_entry: false
            show_source: false
            show_bases: false
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_overloads: false
            members_order: source
            # The second filter hides the methods of public classes that only the package itself calls.
            filters: ["!^_", "!^(at|but|check_supply|from_solution|landed|of|refereed|reword|with_hero|with_room|within)$"]
            extensions: ["docs/site_hooks.py:FenceDoctests"]
            docstring_section_style: list
            docstring_options: { warn_missing_types: false, warn_unknown_params: false }

nav:
  - Start: index.md
  - Guide:
      - Installing: guide/installing.md
      - The game in one page: guide/the-game.md
      - Tutorial: guide/tutorial.md
      - A position in words: guide/words.md
      - Solving in Python: guide/solving.md
      - The command line: guide/command-line.md
      - The page and the pictures: guide/page.md
      - Before the roll: guide/odds.md
      - The whole game: guide/whole-game.md
      - The advisor: guide/advisor.md
      - The campaign: guide/campaign.md
      - Studies of many games: guide/studies.md
      - Gymnasium: guide/gymnasium.md
      - Your own cards: guide/own-cards.md
      - Your own constraints: guide/own-constraints.md
      - Your own frontend: guide/frontends.md
      - JavaScript and TypeScript: guide/javascript.md
      - Karak: guide/karak.md
      - Boss Monster: guide/boss-monster.md
  - Reference:
      - Python: reference/python.md
      - Requests and replies: reference/requests.md
      - The page's requests: reference/page-requests.md
      - Saves and other files: reference/files.md
      - Rulings: reference/rulings.md
      - Glossary: reference/glossary.md
      - Benchmarks: benchmarks.md
  - Internals:
      - The layout of the code: internals/layout.md
      - The CP-SAT model: internals/cpsat-model.md
      - The kernel: internals/kernel.md
      - Rolls with chance: internals/chance.md
      - The odds: internals/odds.md
      - The advisor: internals/advisor.md
      - The page: internals/page.md
      - The npm package and the site: internals/npm-package.md
      - Reading a sentence: internals/words.md
      - The sister games: internals/sister-games.md
      - Adding an effect or a game: internals/extending.md
      - The checks: internals/checks.md
