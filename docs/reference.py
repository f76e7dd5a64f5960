"""Write reference.md, the list of every key of the project file, from its JSON Schema."""

import json
from pathlib import Path

from fcasite.analyses.registry import load_option_models
from fcasite.config.json_schema import generate_json_schema

PAGE = Path(__file__).with_name("reference.md")

INTRODUCTION = """# Project file reference

This page is generated from the schema that `fcasite schema` prints. [The project file](project.md)
has the conventions.
"""


def render_page() -> str:
    schema = json.loads(generate_json_schema(load_option_models()))
    definitions = schema["$defs"]
    return "\n".join(
        [
            INTRODUCTION,
            render_section("## The top level", schema),
            render_section("## A context", definitions["context"]["anyOf"][-1]),
            render_section("## A check", schema["properties"]["checks"]["items"]["anyOf"][-1]),
            *render_types("scale", "Scales", definitions["scale"]),
            *render_types("analysis", "Analyses", definitions["analysis"]),
        ]
    )


def render_types(noun: str, heading: str, definition: dict) -> list[str]:
    """The keys that all types share, and then each type's own."""
    cases = definition["anyOf"][-1]["allOf"]
    types = {case["if"]["properties"]["type"]["const"]: case["then"] for case in cases}
    first, *others = (model["properties"] for model in types.values())
    common_keys = {
        key: entry for key, entry in first.items() if all(o.get(key) == entry for o in others)
    }
    common = {
        "description": f"Each {noun} has a `type`, and these keys.",
        "properties": common_keys,
    }
    return [
        render_section(f"## {heading}", common, {"type"}),
        *(
            render_section(f"### `{name}`", model, {"type", *common_keys})
            for name, model in types.items()
        ),
    ]


def render_section(heading: str, model: dict, skipped_keys: set[str] | tuple[()] = ()) -> str:
    required_keys = model.get("required", ())
    rows = [
        f"| `{key}` | {describe_key(entry)} | {format_default(entry, key in required_keys)} |\n"
        for key, entry in model["properties"].items()
        if key not in skipped_keys
    ]
    table = "\n| key | meaning | default |\n|---|---|---|\n" + "".join(rows) if rows else ""
    return f"{heading}\n\n{model['description'].strip()}\n{table}"


def describe_key(entry: dict) -> str:
    text = " ".join(entry["description"].split()).replace("|", "\\|")
    choices = entry.get("enum", ())
    has_unnamed_choice = any(f"`{choice}`" not in text for choice in choices)
    if has_unnamed_choice and all(isinstance(choice, str) for choice in choices):
        text += f" One of {', '.join(f'`{choice}`' for choice in choices)}."
    return text


def format_default(entry: dict, required: bool) -> str:
    value = entry.get("default", "")
    if required or value in ("", {}):
        return "required" if required else ""
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


if __name__ == "__main__":
    PAGE.write_text(render_page(), encoding="utf-8")
