"""Works out from a type, once, which parts of its values JSON could alter.

Reading every state back to compare it would double what a step costs. Most types need no look at
all, and others only a look at a few fields, such as a float or an `Any`.
"""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from operator import attrgetter
from typing import Any

# A test says that a value surely comes back equal. After False, only reading it back can tell.
Test = Callable[[Any], bool]
CoreSchema = Mapping[str, Any]

_EXACT = frozenset(
    {"none", "bool", "int", "str", "bytes", "literal", "enum", "uuid", "decimal"}
    | {"date", "time", "datetime", "timedelta"}
)
_EXACT_KEYS = frozenset({"str", "int", "literal", "enum", "uuid", "date"})
_PLAIN_SCHEMAS = frozenset({"none", "bool", "int", "float", "str", "any"})
_PLAIN_TYPES = frozenset({type(None), bool, int, str})
# With one of these keys, a schema changes a value as it is written or read, or leaves it out.
_ALTERING = (
    *("serialization", "serialization_exclude", "serialization_exclude_if", "custom_init"),
    *("post_init", "init_only", "strip_whitespace", "to_lower", "to_upper", "on_error"),
)
_HARMLESS_CONFIG = frozenset(
    {"title", "strict", "validate_default", "validate_by_name", "validate_by_alias"}
    | {"populate_by_name", "serialize_by_alias", "extra_fields_behavior"}
)


def exactness_test(schema: CoreSchema) -> Test | None:
    """A test for values of pydantic's core schema. None if every value comes back equal."""
    return _Reader().test(schema)


class _Reader:
    def __init__(self) -> None:
        self._definitions: dict[str, CoreSchema] = {}
        self._tests: dict[str, Test | None] = {}

    def test(self, schema: CoreSchema | None) -> Test | None:
        if schema is None:
            return _is_plain
        if _alters(schema):
            return _unsure
        match schema["type"]:
            case kind if kind in _EXACT:
                return None
            case "any":
                return _is_plain
            case "float":
                return _is_finite
            case "definitions":
                self._definitions |= {part["ref"]: part for part in schema["definitions"]}
                return self.test(schema["schema"])
            case "definition-ref":
                return self._named(schema["schema_ref"])
            case "default" | "model-field" | "dataclass-field" | "named-tuple-field":
                return self.test(schema["schema"])
            case "nullable":
                inner = self.test(schema["schema"])
                return inner and (lambda value: value is None or inner(value))
            case "list" | "set" | "frozenset":
                return _each(self.test(schema.get("items_schema")))
            case "tuple":
                return self._tuple(schema)
            case "dict":
                return self._dict(schema)
            case "model" | "dataclass" | "named-tuple":
                return self._record(schema)
            case "union" if _is_plain_schema(schema):
                choices = [it[0] if isinstance(it, tuple) else it for it in schema["choices"]]
                return _is_plain if any(map(self.test, choices)) else None
            case "tagged-union":
                return self._tagged(schema)
        return _unsure

    def _named(self, name: str) -> Test | None:
        if name not in self._tests:
            self._tests[name] = _unsure  # What a recursive type finds inside itself.
            self._tests[name] = self.test(self._definitions[name])
        return self._tests[name]

    def _tuple(self, schema: CoreSchema) -> Test | None:
        tests = [self.test(part) for part in schema["items_schema"]]
        if not any(tests):
            return None
        if "variadic_item_index" in schema:
            return _each(tests[0]) if len(tests) == 1 else _unsure
        return lambda items: all(
            test is None or test(item) for test, item in zip(tests, items, strict=False)
        )

    def _dict(self, schema: CoreSchema) -> Test | None:
        keys = schema.get("keys_schema", {"type": "any"})
        if keys["type"] == "definition-ref":
            keys = self._definitions[keys["schema_ref"]]
        values = self.test(schema.get("values_schema"))
        if keys["type"] == "any":
            return _is_plain if values is _is_plain else _unsure
        if keys["type"] not in _EXACT_KEYS or _alters(keys):
            return _unsure
        if values is _is_plain:
            return _has_plain_values
        return values and (lambda entries: all(map(values, entries.values())))

    def _record(self, schema: CoreSchema) -> Test | None:
        cls, body = schema["cls"], schema.get("schema", schema)
        if "fields" not in body or _alters(body):  # A root model, or one with a validator.
            return _unsure
        fields = body["fields"]
        if isinstance(fields, list):
            fields = {field["name"]: field for field in fields}
        tests = [
            _of_attribute(name, test) for name, it in fields.items() if (test := self.test(it))
        ]
        if cls.__subclasses__():  # JSON would hold only the fields of `cls`.
            tests.insert(0, lambda record: type(record) is cls)
        if not tests:
            return None
        return reduce(_both, tests)

    def _tagged(self, schema: CoreSchema) -> Test | None:
        tests: dict[type, Test | None] = {}
        for choice in schema["choices"].values():
            cls = self._definitions.get(choice.get("schema_ref"), choice).get("cls")
            if cls is None or not isinstance(schema["discriminator"], str):
                return _unsure
            tests[cls] = self.test(choice)

        def is_exact(record: object) -> bool:
            test = tests.get(type(record), _unsure)
            return test is None or test(record)

        return is_exact if any(tests.values()) else None


def _alters(schema: CoreSchema) -> bool:
    config = schema.get("config", {})
    return (
        any(schema.get(key) for key in _ALTERING)
        or schema.get("init") is False
        or schema.get("validation_alias") != schema.get("serialization_alias")
        or not config.keys() <= _HARMLESS_CONFIG
        or config.get("extra_fields_behavior") == "allow"
    )


def _is_plain_schema(schema: CoreSchema | tuple[CoreSchema, str] | None) -> bool:
    """Whether the schema reads JSON as JSON's own types, and so alters no plain value."""
    if schema is None:
        return True
    if isinstance(schema, tuple):  # A union's choice, with its label.
        schema = schema[0]
    if _alters(schema):
        return False
    if schema["type"] == "union":
        is_smart = schema.get("mode", "smart") == "smart"
        return is_smart and all(map(_is_plain_schema, schema["choices"]))
    if schema["type"] == "list":
        return _is_plain_schema(schema.get("items_schema"))
    return schema["type"] in _PLAIN_SCHEMAS


def _of_attribute(name: str, test: Test) -> Test:
    get = attrgetter(name)
    return lambda record: test(get(record))


def _both(first: Test, second: Test) -> Test:
    return lambda value: first(value) and second(value)


def _each(test: Test | None) -> Test | None:
    return test and (lambda items: all(map(test, items)))


def _unsure(value: object) -> bool:
    return False


def _is_finite(value: object) -> bool:
    return isinstance(value, float | int) and math.isfinite(value)


def _is_plain(value: Any) -> bool:
    """Whether the value is made only of JSON's own types."""
    kind = type(value)
    if kind in _PLAIN_TYPES:
        return True
    if kind is list:
        return _PLAIN_TYPES.issuperset(map(type, value)) or all(map(_is_plain, value))
    if kind is dict:
        return all(type(key) is str for key in value) and _has_plain_values(value)
    return kind is float and math.isfinite(value)


def _has_plain_values(entries: Mapping[Any, Any]) -> bool:
    for value in entries.values():  # For a few values, this is twice as quick.
        if type(value) not in _PLAIN_TYPES and not _is_plain(value):
            return False
    return True
