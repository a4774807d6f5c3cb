import pytest

from deskgym.actions import FINISH, ToolCall
from deskgym_tools.checking.slips import by_schema, slips_of


def call(**arguments):
    return ToolCall(tool="use", arguments=arguments)


def test_each_call_is_left_out_and_each_argument_made_wrong():
    look, calls = ToolCall(tool="look"), [call(a=1), call(a=2), FINISH]
    slips = list(slips_of(calls, lambda call, name: [2]))
    assert [slip.applied(calls, filler=look)[:2] for slip in slips] == [
        [look, call(a=2)],
        [call(a=2), call(a=2)],
        [call(a=1), look],
    ]
    assert slips[0].applied(calls) == calls[1:]
    assert str(slips[1]) == "step 1 (use) has a=2, not 1"


@pytest.mark.parametrize(
    ("schema", "right", "other", "wrong"),
    [
        ({"type": "integer", "minimum": 3}, 3, 3, [4, 30]),
        ({"type": "boolean"}, True, True, [False]),
        ({"enum": ["a", "b"]}, "a", "a", ["b"]),
        ({"type": "string", "format": "date"}, "2027-01-31", "2020-01-01", ["2027-02-01"]),
        ({"type": "string"}, "m1", "m2", ["m2", "something else"]),
        ({"items": {"type": "string"}}, ["a"], ["b"], [[], ["b"], ["a", "b"]]),
        ({"properties": {"x": {"enum": [1, 5]}}}, {"x": 1}, {}, [{"x": 5}]),
    ],
)
def test_wrong_values_are_near_the_right_one_and_fit_the_schema(schema, right, other, wrong):
    wrong_values = by_schema({"use": {"properties": {"a": schema}}}, [call(a=other)])
    assert list(wrong_values(call(a=right), "a")) == wrong
