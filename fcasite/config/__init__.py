"""The project file: YAML to validated options."""
