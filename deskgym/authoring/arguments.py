"""A tool's arguments: their JSON Schema, and the check of what a call gives for them."""

import inspect
import json
from collections.abc import Mapping, Sequence
from inspect import Parameter
from itertools import islice
from typing import Annotated, Any, Protocol, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_json

from deskgym.authoring.misreadings import misreading_finder
from deskgym.authoring.mistakes import first_line
from deskgym.authoring.signatures import Unfit
from deskgym.errors import quoted

_FAULTS_SHOWN = 4


class WrongArguments(Exception):
    """A call's arguments don't fit. The message is for the model."""


class Arguments(Protocol):
    """One way to describe a tool's arguments, and to read a call of it."""

    schema: dict[str, Any]
    """The JSON Schema of an object, with `properties`."""

    def read(self, text: str, given: dict[str, Any]) -> dict[str, Any]:
        """The method's keyword arguments for a call.

        Args:
            text: The call's arguments as JSON.
            given: The same, parsed.

        Raises:
            WrongArguments: They don't fit.
        """


class TypedArguments:
    """Arguments that a method's annotations describe.

    Args:
        parameters: The method's parameters, with their annotations evaluated.

    Raises:
        Unfit: Two of them would have one name in the schema.
    """

    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self._parameters = [parameter.name for parameter in parameters]
        self.shown_names = {parameter.name: _shown_name(parameter) for parameter in parameters}
        """Each parameter's name in the schema, which is its alias if it has one."""
        if len(set(self.shown_names.values())) < len(parameters):
            raise Unfit("has two arguments that an alias gives the same name")
        # Fields have numbers, since pydantic keeps some names for itself, such as `schema`.
        fields: dict[str, Any] = {
            f"a{number}": _field(parameter, self.shown_names[parameter.name])
            for number, parameter in enumerate(parameters)
        }
        config = ConfigDict(extra="forbid", allow_inf_nan=False)
        model = create_model("Arguments", __config__=config, **fields)
        self._validate = model.__pydantic_validator__.validate_json
        self.schema = model.model_json_schema(schema_generator=_SchemaForModels)
        self._known = frozenset(self.schema["properties"])
        self._misreading = misreading_finder(self.schema)

    def read(self, text: str, given: dict[str, Any]) -> dict[str, Any]:
        """The method's arguments for a call. Raises `WrongArguments` if they don't fit."""
        if not self._known.issuperset(given):
            unknown = next(name for name in given if name not in self._known)
            names = ", ".join(self.schema["properties"])
            advice = f"use {names}" if names else "it takes none"
            raise WrongArguments(f"unknown argument {quoted(unknown)}: {advice}")
        if self._misreading and (fault := self._misreading(given)):
            raise WrongArguments(fault)
        try:
            values = vars(self._validate(text)).values()
        except ValidationError as error:
            raise _wrong_arguments(error) from None
        return dict(zip(self._parameters, values, strict=True))


class ModelArguments:
    """Arguments that are the fields of a pydantic model. The method gets the model, as `action`.

    Args:
        model: The model's class.
        hidden: Fields with a default, which the schema leaves out.
    """

    def __init__(self, model: type[BaseModel], hidden: Sequence[str] = ()) -> None:
        self._model = model
        self.schema = model.model_json_schema(schema_generator=_SchemaForModels)
        self.schema.pop("description", None)
        for name in hidden:
            self.schema["properties"].pop(name, None)

    def read(self, text: str, given: dict[str, Any]) -> dict[str, Any]:
        """The method's arguments for a call. Raises `WrongArguments` if they don't fit."""
        try:
            return {"action": self._model.model_validate(given)}
        except ValidationError as error:
            raise _wrong_arguments(error) from None


class SchemaArguments:
    """Arguments that a JSON Schema describes.

    Args:
        given: The schema.
        signature: That of the method, or None if the method takes any keywords.

    Raises:
        Unfit: The schema is not valid, or doesn't fit the method.
    """

    def __init__(
        self, given: Mapping[str, Any], signature: inspect.Signature | None = None
    ) -> None:
        from jsonschema import SchemaError, validators
        from referencing import Registry

        schema: dict[str, Any] = {"type": "object"} | json.loads(to_json(given))
        kind = validators.validator_for(schema)
        try:
            kind.check_schema(schema)
        except SchemaError as error:
            raise Unfit(f"has a wrong schema: {first_line(error)}") from None
        if schema["type"] != "object":
            raise Unfit("needs a schema of type object")
        if signature is not None:
            _fit_to_method(schema, signature)
        self.schema = schema
        self.shown_names = {name: name for name in schema.setdefault("properties", {})}
        # An empty registry, or a `$ref` would be fetched from the web.
        self._validator = kind(schema, registry=Registry())

    def read(self, text: str, given: dict[str, Any]) -> dict[str, Any]:
        """The method's arguments for a call. Raises `WrongArguments` if they don't fit."""
        faults = [
            f"{'.'.join(map(str, fault.absolute_path)) or 'arguments'}: {fault.message[:200]}"
            for fault in islice(self._validator.iter_errors(given), _FAULTS_SHOWN)
        ]
        if faults:
            raise WrongArguments("; ".join(faults))
        return given


def _fit_to_method(schema: dict[str, Any], signature: inspect.Signature) -> None:
    try:
        signature.bind(**dict.fromkeys(schema.get("required", ())))
        signature.bind(**dict.fromkeys(schema.get("properties", ())))
    except TypeError as error:
        raise Unfit(f"has parameters that don't fit its schema: {error}") from None
    if not any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values()):
        schema["additionalProperties"] = False


class _SchemaForModels(GenerateJsonSchema):
    """Has no titles, which only repeat names and cost tokens in every prompt."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate(self, *args: Any, **options: Any) -> dict[str, Any]:
        schema = super().generate(*args, **options)
        for part in (schema, *schema.get("$defs", {}).values()):
            part.pop("title", None)
        return schema

    def model_schema(self, schema: Any) -> dict[str, Any]:
        return _closed(super().model_schema(schema), schema)

    def dataclass_schema(self, schema: Any) -> dict[str, Any]:
        return _closed(super().dataclass_schema(schema), schema)

    def typed_dict_schema(self, schema: Any) -> dict[str, Any]:
        return _closed(super().typed_dict_schema(schema), schema)


def _closed(schema: dict[str, Any], core_schema: Any) -> dict[str, Any]:
    """Forbids unknown fields, unless the class has itself chosen to ignore or to allow them."""
    cls = core_schema.get("cls")
    config = getattr(cls, "model_config", None) or getattr(cls, "__pydantic_config__", {})
    if "properties" in schema and config.get("extra") is None:
        schema.setdefault("additionalProperties", False)
    return schema


def _metadata(parameter: Parameter) -> list[Any]:
    """What `Annotated` adds to the parameter's type, and then its default."""
    is_annotated = get_origin(parameter.annotation) is Annotated
    return [*(get_args(parameter.annotation)[1:] if is_annotated else ()), parameter.default]


def _shown_name(parameter: Parameter) -> str:
    fields = [each for each in _metadata(parameter) if isinstance(each, FieldInfo)]
    aliases = [field.validation_alias for field in fields if field.validation_alias]
    if not aliases:
        return parameter.name
    alias = getattr(aliases[-1], "choices", aliases[-1:])[0]
    if not isinstance(alias, str):
        raise Unfit(f"needs the alias of `{parameter.name}` to be a name, not a path")
    return alias


def _field(parameter: Parameter, name: str) -> tuple[Any, Any]:
    *annotations, default = _metadata(parameter)
    # Other libraries take `Annotated[int, "in pence"]` for a description, so people write it.
    texts = [each for each in annotations if isinstance(each, str)]
    described: dict[str, Any] = {"description": " ".join(texts)} if texts else {}
    kind = Annotated[parameter.annotation, Field(alias=name, **described)]  # type: ignore[name-defined]
    return kind, ... if default is Parameter.empty else default


def _wrong_arguments(error: ValidationError) -> WrongArguments:
    return WrongArguments("; ".join(map(_fault, error.errors()[:_FAULTS_SHOWN])))


def _fault(fault: Any) -> str:
    where = ".".join(str(part)[:40] for part in fault["loc"]) or "arguments"
    return f"{where}: {fault['msg'].removeprefix('Value error, ')[:200]}"
