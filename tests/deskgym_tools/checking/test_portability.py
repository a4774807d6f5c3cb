import pytest

from deskgym_tools.checking.portability import inspect_losses, openai_refusals

TEXT = {"type": "string"}


def taking(schema):
    return {"type": "object", "properties": {"a": schema}, "$defs": {"Text": TEXT}}


@pytest.mark.parametrize(
    ("schema", "named"),
    [
        (taking({"oneOf": [TEXT]}), "`a`, since it drops `oneOf`"),
        (taking({"items": {"properties": {"b": {"allOf": [TEXT]}}}}), "`a.b`, since it drops"),
        (taking({"anyOf": [TEXT, {"const": 1}]}), "`a`, since it drops `const`"),
        (taking({"$ref": "#"}), "`a`, since it drops `$ref`"),
    ],
)
def test_what_inspect_would_empty_is_named(schema, named):
    (loss,) = inspect_losses(schema)
    assert loss.startswith(named)


@pytest.mark.parametrize(
    "schema", [taking(TEXT) | {"not": {"required": ["a"]}}, taking({"items": [TEXT]})]
)
def test_what_openai_would_refuse_is_named(schema):
    assert len(list(openai_refusals(schema))) == 1


@pytest.mark.parametrize("part", [{}, {"$ref": "#/$defs/Text"}, {"anyOf": [TEXT], "default": []}])
def test_the_rest_passes(part):
    assert [*inspect_losses(taking(part)), *openai_refusals(taking(part))] == []
