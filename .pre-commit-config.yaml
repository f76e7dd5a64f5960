# The hooks use the development environment's own tools, so their versions are those of the lock file.
repos:
  - repo: local
    hooks:
      - id: lint
        name: lint
        entry: poe lint
        language: system
        types_or: [python, pyi, cython, javascript, css]
        pass_filenames: false
      - id: types
        name: types
        entry: poe types
        language: system
        files: ^fcasite/.*\.pyi?$
        pass_filenames: false
