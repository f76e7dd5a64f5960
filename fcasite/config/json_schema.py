"""Generates the project file's JSON Schema, which editors use for completion and validation."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from fcasite.config.analysis_options import AnalysisOptions
from fcasite.config.schema import CheckOptions, ContextOptions, ProjectOptions
from fcasite.fca.scales.registry import load_scale_types
from fcasite.options import Options, extract_field_docs

_SCALAR_SCHEMA = {"type": ["string", "number", "boolean"]}


class _EditorSchemaGenerator(GenerateJsonSchema):
    """Loosens scalar types: fcasite parses all as strings, but an editor types `200` and `no`."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return dict(_SCALAR_SCHEMA)

    def bool_schema(self, schema: core_schema.BoolSchema) -> JsonSchemaValue:
        return {"enum": [True, False, "yes", "no"]}

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        choices = schema["expected"]
        return {"enum": [*choices, *(int(c) for c in choices if str(c).isdecimal())]}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        """Omit null: None means that an option is unset, and cannot be written in the file."""
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        json_schema = super().model_schema(schema)
        for key, text in extract_field_docs(schema["cls"]).items():
            json_schema["properties"][key]["description"] = text
        for entry in json_schema["properties"].values():
            if entry.get("default", True) in (None, []):
                del entry["default"]
        return json_schema

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def generate_json_schema(analysis_types: Mapping[str, type[AnalysisOptions]]) -> str:
    """Return the schema, with the options of `analysis_types`, as JSON text."""
    models: list[type[Options]] = [ProjectOptions, ContextOptions, CheckOptions]
    models += [*load_scale_types().values(), *analysis_types.values()]
    references, root_schema = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_EditorSchemaGenerator
    )
    definitions = root_schema["$defs"]

    def pop_definition(model: type[Options]) -> dict[str, Any]:
        return dict(definitions.pop(references[model, "validation"]["$ref"].rpartition("/")[2]))

    schemas = {model: pop_definition(model) for model in dict.fromkeys(models)}
    project, context = schemas[ProjectOptions], schemas[ContextOptions]
    scale = {"$ref": "#/$defs/scale"}
    context["properties"]["scales"] |= {"type": ["string", "object"], "additionalProperties": scale}
    for key, name in (("scales", "scale"), ("contexts", "context"), ("analyses", "analysis")):
        project["properties"][key]["additionalProperties"] = {"$ref": f"#/$defs/{name}"}
    project["properties"]["checks"]["items"] = {"anyOf": [_SCALAR_SCHEMA, schemas[CheckOptions]]}
    definitions |= {
        "context": {"anyOf": [_SCALAR_SCHEMA, context]},
        "scale": _build_tagged_union(
            {name: schemas[model] for name, model in load_scale_types().items()}, is_closed=False
        ),
        "analysis": _build_tagged_union(
            {name: schemas[model] for name, model in analysis_types.items()}, is_closed=True
        ),
    }
    schema = {"$schema": _EditorSchemaGenerator.schema_dialect, **project, "$defs": definitions}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def _build_tagged_union(
    types: Mapping[str, JsonSchemaValue], *, is_closed: bool
) -> JsonSchemaValue:
    """Return a union tagged by `type`. Unless `is_closed`, it accepts other type names too."""
    type_enum = {"enum": list(types)}
    type_schema = type_enum if is_closed else {"anyOf": [type_enum, _SCALAR_SCHEMA]}
    cases = [
        {"if": {"properties": {"type": {"const": key}}}, "then": options}
        for key, options in types.items()
    ]
    mapping = {
        "type": "object",
        "required": ["type"],
        "properties": {"type": type_schema},
        "allOf": cases,
    }
    return {"anyOf": [type_schema, mapping]}
