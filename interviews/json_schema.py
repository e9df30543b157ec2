"""The JSON Schema of what people type, short forms included, for editors and for the API."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from interviews.fields import Lower, Section
from interviews.loading import ENTRIES
from interviews.study_spec import StudySpec, load_file

Schema = dict[str, Any]
SCALAR = {"type": ["string", "number", "boolean"]}


class AsTyped(GenerateJsonSchema):
    def function_before_schema(self, schema: Any) -> Schema:
        """Wherever a validator comes first, a bare value may stand for a list or a section."""
        expand = schema["function"]["function"]
        if isinstance(expand, partial) and expand.func is load_file:
            entry = self.generate_inner(ENTRIES[expand.args[0]].__pydantic_core_schema__)
            return {"anyOf": [entry, {"type": "string"}]}
        full = super().function_before_schema(schema)
        of_a_section = issubclass(getattr(expand, "__self__", object), Section)
        if expand is Lower.func or of_a_section or schema.get("json_schema_input_schema"):
            return full
        if full.get("type") == "string":
            return dict(SCALAR)
        return {"anyOf": [full, *([full["items"]] if "items" in full else []), dict(SCALAR)]}

    def model_schema(self, schema: Any) -> Schema:
        return super().model_schema(schema) | {"additionalProperties": False}

    def default_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def definitions(specs: Sequence[type[BaseModel]], reference: str) -> Schema:
    modes: list[Any] = [(spec, "validation") for spec in specs]
    return dict(
        models_json_schema(modes, ref_template=reference, schema_generator=AsTyped)[1]["$defs"]
    )


def study_schema() -> Schema:
    about = {"$schema": AsTyped.schema_dialect, "title": "A Greenroom study"}
    return StudySpec.model_json_schema(schema_generator=AsTyped) | about
