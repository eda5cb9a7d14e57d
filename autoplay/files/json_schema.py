"""Forms as JSON Schema, in the draft 4 that TOML editors read.

A schema may pass what loading refuses, but must never flag a file that loads. So no key is
required, as another layer or file may supply it, and a value that a form rewrites before it
validates it is checked only when it is already of the final type.
"""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from autoplay.files.forms import Form, as_list, not_a_switch, unless_removed

Schema = dict[str, Any]

DRAFT = "http://json-schema.org/draft-04/schema#"
TEXT: Schema = {"type": "string"}


def table(properties: dict[str, Schema], **more: Any) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def one_or_many(item: Schema) -> Schema:
    return {"anyOf": [{"type": "array", "items": item}, item]}


def suggesting(words: list[str], description: str = "") -> Schema:
    """Any text, with `words` offered."""
    return {"anyOf": [{"enum": words}, TEXT]} | (
        {"description": description} if description else {}
    )


class _Generator(GenerateJsonSchema):
    def generate_inner(self, schema: Any) -> Schema:
        """Pydantic leaves a bound on a validator under its own name, which no editor knows."""
        names = {"ge": "minimum", "le": "maximum"}
        return {names.get(key, key): each for key, each in super().generate_inner(schema).items()}

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> Schema:
        inner = self.generate_inner(schema["schema"])
        function = schema["function"]["function"]
        if function is not_a_switch or "properties" in inner:
            return inner
        if function is as_list:
            return {"anyOf": [inner, {"allOf": [inner["items"]], "not": {"type": "array"}}]}
        if function is unless_removed:
            return {"anyOf": [inner, {"enum": [False]}]}
        return {"anyOf": [inner, {"not": {"type": inner.get("type", "object")}}]}

    def model_schema(self, schema: core_schema.ModelSchema) -> Schema:
        whole = super().model_schema(schema)
        whole.pop("required", None)
        if schema["cls"].from_shorthand.__func__ is not vars(Form)["from_shorthand"].__func__:
            del whole["type"]  # a bare value may stand for the table
        return whole

    def nullable_schema(self, schema: core_schema.NullableSchema) -> Schema:
        return self.generate_inner(schema["schema"])  # TOML has no null

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Schema:
        return self.generate_inner(schema["schema"])  # a default depends on the rules

    def literal_schema(self, schema: core_schema.LiteralSchema) -> Schema:
        whole = super().literal_schema(schema)
        return {"enum": schema["expected"]} | {k: v for k, v in whole.items() if k == "type"}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class Definitions:
    """The schemas of some forms, and of all the forms within them."""

    def __init__(self, forms: list[type[Form]]) -> None:
        references, schema = TypeAdapter.json_schemas(
            [(form, "validation", TypeAdapter(form)) for form in dict.fromkeys(forms)],
            ref_template="#/definitions/{model}",
            schema_generator=_Generator,
        )
        self._references = {form: reference for (form, _), reference in references.items()}
        self._schemas: dict[str, Schema] = schema.get("$defs", {})

    def reference(self, form: type[Form]) -> Schema:
        return self._references[form]

    def keys(self, form: type[Form]) -> dict[str, Schema]:
        """Its keys' schemas, which may be changed in place."""
        name = self.reference(form)["$ref"].rpartition("/")[2]
        properties: dict[str, Schema] = self._schemas[name]["properties"]
        return properties

    def pointers(self, form: type[Form]) -> dict[str, Schema]:
        """Its keys, each as a reference, so that no schema is written out twice."""
        home = self.reference(form)["$ref"]
        return {key: {"$ref": f"{home}/properties/{key}"} for key in self.keys(form)}

    def document(self, title: str, root: Schema) -> Schema:
        return {"$schema": DRAFT, "title": title, **root, "definitions": self._schemas}
