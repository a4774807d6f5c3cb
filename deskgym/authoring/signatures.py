"""The parameters of a tool's method, with what an override takes over from the methods above it."""

import builtins
import inspect
from collections.abc import Sequence
from inspect import Parameter
from types import SimpleNamespace
from typing import Any, NamedTuple, get_type_hints

_NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)


class Unfit(Exception):
    """A method can't be a tool. The message goes on from "the tool NAME"."""


class Member(NamedTuple):
    """A method as one class defines it, with any decorators around it."""

    owner: type
    method: Any

    @property
    def signature(self) -> inspect.Signature:
        """The method's signature without `self` or `cls`. Raises `Unfit` if it lacks those."""
        method = self.method
        is_decorated = isinstance(method, classmethod | staticmethod)
        signature = inspect.signature(method.__func__ if is_decorated else method)
        parameters = list(signature.parameters.values())
        if isinstance(method, staticmethod) or not hasattr(method, "__get__"):
            return signature
        if not parameters:
            raise Unfit("needs `self` as its first parameter")
        if parameters[0].kind is Parameter.VAR_POSITIONAL:
            return signature
        return signature.replace(parameters=parameters[1:])


def typed_parameters(members: Sequence[Member]) -> list[Parameter]:
    """The last member's parameters, with their annotations evaluated.

    Each member overrides the one before. It takes over a type or a default that it doesn't give,
    and with `**kwargs` the parameters that it doesn't name.

    Raises:
        Unfit: A parameter has no name or no type.
    """
    parameters: dict[str, Parameter] = {}
    for number, member in enumerate(members):
        inherited, parameters = parameters, {}
        for name, parameter in member.signature.parameters.items():
            if parameter.kind in _NAMED:
                parameters[name] = _completed(parameter, member, inherited.get(name))
            elif number == 0 or parameter.kind is Parameter.POSITIONAL_ONLY:
                raise Unfit(f"needs a named parameter for {name}, or @tool(schema=...)")
            elif parameter.kind is Parameter.VAR_KEYWORD:
                parameters = inherited | parameters
    return list(parameters.values())


def returns_nothing(members: Sequence[Member]) -> bool:
    """Whether the last member that annotates its result says `-> None`."""
    annotations = [member.signature.return_annotation for member in members]
    given = [each for each in annotations if each is not inspect.Signature.empty]
    return bool(given) and given[-1] in (None, "None")


def _completed(parameter: Parameter, member: Member, inherited: Parameter | None) -> Parameter:
    if parameter.annotation is not Parameter.empty:
        annotation = _evaluated(parameter, member)
    elif inherited:
        annotation = inherited.annotation
    else:
        raise Unfit(f"needs a type for its argument, such as `{parameter.name}: str`")
    default = parameter.default
    if default is Parameter.empty and inherited:
        default = inherited.default
    return parameter.replace(annotation=annotation, default=default)


def _evaluated(parameter: Parameter, member: Member) -> Any:
    """One annotation alone, since others may name what only a type checker imports."""
    module = getattr(inspect.unwrap(member.method), "__globals__", {})
    # The class comes last, or a tool that is named `list` or `date` would hide that type.
    names = {**vars(member.owner), **vars(builtins), **module}
    holder = SimpleNamespace(__annotations__={"kind": parameter.annotation})
    try:
        return get_type_hints(holder, names, include_extras=True)["kind"]
    except NameError as error:
        raise Unfit(
            f"needs the type of `{parameter.name}` for its schema, but {error}: define or import"
            " it at the top of the file, outside `if TYPE_CHECKING`"
        ) from None
