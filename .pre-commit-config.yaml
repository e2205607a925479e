# The project's own checks. They run from the environment that `pip install -e ".[dev]"` made.
exclude: ^fixtures/
repos:
  - repo: local
    hooks:
      - id: catalogue
        name: compile rules/
        entry: python scripts/build_catalogue.py
        language: system
        files: ^rules/
        pass_filenames: false
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format
        language: system
        types: [python]
      - id: imports
        name: import direction
        entry: lint-imports --no-cache
        language: system
        files: ^dclint/.*\.py$
        pass_filenames: false
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        types: [python]
        pass_filenames: false
