import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_client import Tool
from agent_client.replies import read_reply
from agent_client.tools import as_tool_call, read_call, tool_definitions
from tests.tool_schemas import CHAT, KINDS
from tests.written_formats import FORMATS, written

E1, E2 = (json.dumps({"type": "reply", "email_id": f"e{n}"}) for n in (1, 2))
ADD = '{"name": "add", "arguments": {"amount": 5}}'
POINT = {"x": 1, "y": 2.5}


def made(reply):
    assert reply.error is None
    return [(c.tool, c.arguments) for c in (as_tool_call(call.action) for call in reply.calls)]


@pytest.mark.parametrize(
    "name",
    [
        "setNote<|channel|>commentary",
        "setNote<|channel|>analysis json",
        "assistant<|channel|>commentary to=functions.setNote",
        "functions.setNote:0",
        "default_api.setNote",
        "[TOOL_CALLS]setNote[ARGS]",
        "<function=setNote>",
        "setNote\n</function",
        "setNote<arg_key>key</arg_key>",
        " SETNOTE ",
    ],
)
def test_a_templates_marks_are_taken_off_a_name(name):
    call = read_call(KINDS, name, {"key": "a", "value": 1})
    assert (call.action.tool, call.repairs) == ("setNote", ("tool_name",))
    assert "unknown tool" in read_call(KINDS, name, {}, repair=False).error


@pytest.mark.parametrize(
    "name", ["<finish>", "finish", " <finish> ", "set_note", "add.setNote", ""]
)
def test_no_other_name_is_guessed(name):
    assert "unknown tool" in read_call(KINDS, name, {}).error


@pytest.mark.parametrize(
    ("name", "sent", "read", "repairs"),
    [
        ("add", json.dumps('{"amount": 5}'), {"amount": 5}, ["encoded_twice"]),
        ("submit", '""', {}, ["encoded_twice"]),
        ("add", "{'amount': 5}", {"amount": 5}, ["loose_json"]),
        ("add", '{"amount": 5}<|call|>', {"amount": 5}, ["loose_json"]),
        ("search", '{"query": "a\nb"}', {"query": "a\nb"}, ["loose_json"]),
        ("add", ADD, {"amount": 5}, ["wrapped_arguments"]),
        ("add", {"amount": "5", "times": "None"}, {"amount": 5}, ["value_as_text", "not_given"]),
        ("add", {"amount": 5, "times": None}, {"amount": 5}, ["not_given"]),
        ("search", {"query": 12, "limit": ""}, {"query": "12"}, ["text_as_number", "not_given"]),
        ("draw", {"points": json.dumps([POINT])}, {"points": [POINT]}, ["value_as_text"]),
        (
            "draw",
            {"points": "[{'x': '1', 'y': 2.5}]", "closed": "True", "colour": "N/A"},
            {"points": [POINT], "closed": True},
            ["value_as_text"] * 3 + ["not_given"],
        ),
    ],
)
def test_what_servers_do_to_arguments_is_undone_and_named(name, sent, read, repairs):
    call = read_call(KINDS, name, sent)
    assert (call.action.arguments, list(call.repairs)) == (read, repairs)
    untouched = read_call(KINDS, name, sent, repair=False)
    assert untouched.repairs == ()
    assert untouched.error or untouched.action.arguments != read


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        *(("setNote", {"key": "None", "value": value}) for value in (None, "", '["a"]', "5", 5)),
        ("draw", {"points": [POINT | {"label": "null"}]}),
        ("add", {"amount": None}),
        ("add", {"amount": "five", "other": "None"}),
    ],
)
def test_what_the_schema_accepts_and_the_models_own_mistakes_stay(name, sent):
    call = read_call(KINDS, name, json.dumps(sent))
    assert (call.action.arguments, call.repairs) == (sent, ())


def test_not_given_is_left_out_of_a_typed_action_but_free_text_stays():
    sent = {"command": "add", "title": "None", "priority": "", "deadline": "None"}
    call = read_call("tasks", "use_task_list", sent)
    assert as_tool_call(call.action).arguments == {"command": "add", "title": "None"}
    assert call.repairs == ("not_given", "not_given")
    life = read_call("life", "respond", {"content": "[1]", "target_domains": '["health"]'}).action
    assert (life.content, life.target_domains) == ("[1]", ["health"])


def test_what_a_grammar_cannot_hold_is_defined_in_words():
    text = {"type": "string", "maxLength": 4000, "pattern": r"\d+"}
    fields = {"pattern": {"type": "array", "items": text, "maxItems": 5}}
    tool = Tool(name="find", description="Finds.", parameters={"properties": fields})
    assert tool_definitions([tool])[0]["function"]["parameters"]["properties"]["pattern"] == {
        "type": "array",
        "items": {"type": "string", "description": r"At most 4000 characters. Pattern: \d+"},
        "maxItems": 5,
    }


def test_definitions_keep_unions_and_can_be_changed():
    by_name = {each["function"]["name"]: each["function"] for each in tool_definitions(KINDS)}
    assert len(by_name["setNote"]["parameters"]["properties"]["value"]["anyOf"]) == 4
    assert "$" not in json.dumps(by_name["draw"])
    by_name["add"]["parameters"]["properties"].clear()
    assert KINDS[0].parameters["properties"]


@pytest.mark.parametrize(
    "content",
    [
        f"Sure!\r\n```JSON\r\n{E1}\r\n```\r\nDone {{really}}.",
        f"<think>Perhaps {E2}.</think>\n{E1}",
        f"<thinking>{E2}</thinking>{E1}<think>Or {E2}",
        f"The template opened the block. {E2}</think>{E1}",
        f"[THINK]{E2}[/THINK]{E1}",
        f"<|channel|>analysis<|message|>{E2}<|end|><|start|>assistant<|channel|>final<|message|>{E1}",
        f"<|channel>thought\n{E2}<channel|>{E1}",
        f'<tool_call>{{"name": "handle_email", "arguments": {E1}}}</tool_call>',
        f"I will answer {E1}, so: {E1}",
        '{"type": " Reply ", "email_id": "e1"}',
        [{"type": "thinking", "text": E2}, {"type": "text", "text": E1}],
    ],
)
def test_the_action_is_found_in_what_models_really_write(content):
    reply = read_reply("inbox", {"content": content}, form="json", repair=False)
    assert made(reply) == [("handle_email", json.loads(E1))]


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (f"<think>Perhaps {E1}, or", "holds no action"),
        ({"content": f"Perhaps {E1}, or", "finish_reason": "length"}, "cut off"),
        ({"content": None, "reasoning_content": E1}, "holds no action"),
        (f"{E1} {E2}", "holds 2 actions"),
        ('{"type": "reply", "email_id": ', "JSON is broken"),
        ('{"a":' * 100_000, "too deep"),
        ('{"a" ' * 100_000, "JSON is broken"),
    ],
    ids=range(7),
)
def test_no_action_is_guessed(message, said):
    reply = read_reply("inbox", message)
    assert (reply.calls, said in reply.error) == ((), True)


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>\n{ADD}\n</tool_call>",
        '<|python_tag|>{"type": "function", "name": "add", "parameters": {"amount": 5}}',
        f"[TOOL_CALLS] [{ADD}]",
        '[TOOL_CALLS]add[ARGS]{"amount": 5}',
        '<function=add>{"amount": 5}</function>',
        "<tool_call>\n<function=add>\n<parameter=amount>\n5\n</parameter>\n</function>\n</tool_call>",
        "<tool_call>add\n<arg_key>amount</arg_key>\n<arg_value>5</arg_value>\n</tool_call>",
        '<|channel|>analysis<|message|>{"name": "reset"}<|end|><|start|>assistant<|channel|>'
        'commentary to=functions.add <|constrain|>json<|message|>{"amount": 5}<|call|>',
        '<|tool_call_begin|>functions.add:0<|tool_call_argument_begin|>{"amount": 5}',
        '<｜tool▁call▁begin｜>function<｜tool▁sep｜>add\n```json\n{"amount": 5}\n```',
        '{"tool": "add", "arguments": {"amount": 5}}',
    ],
)
def test_a_call_that_the_server_left_in_the_text_is_a_repair(text):
    reply = read_reply(KINDS, text)
    assert (made(reply), reply.repairs[0]) == ([("add", {"amount": 5})], "call_in_text")
    assert "written as text" in read_reply(KINDS, text, repair=False).error
    assert "call_in_text" not in read_reply(KINDS, text, form="json").repairs


@pytest.mark.parametrize("form", FORMATS)
def test_each_models_own_format_is_read_whole_and_refused_if_it_breaks_off(form):
    calls = [
        ("draw", {"points": [POINT, POINT], "closed": True}),
        ("search", {"query": 'a, b: {"c"}'}),
        ("submit", {}),
    ]
    for call in calls:
        assert made(read_reply(KINDS, written(form, *call), form="json")) == [call]
    whole = written(form, *calls[0])
    assert read_reply(KINDS, whole[: whole.rindex("2.5")], form="json").error


def test_the_tools_family_takes_every_call_and_a_typed_one_the_first():
    def calling(*calls):
        return {
            "tool_calls": [{"id": n, "function": {"name": n, "arguments": a}} for n, a in calls]
        }

    reply = read_reply(KINDS, calling(("add", '{"amount": 1}'), ("nope", ""), ("submit", "")))
    assert [(call.id, bool(call.action)) for call in reply.calls] == [
        ("add", True),
        ("nope", False),
        ("submit", True),
    ]
    typed = read_reply("inbox", calling(("handle_email", E1), ("handle_email", E2)))
    assert made(typed) == [("handle_email", json.loads(E1))]


@pytest.mark.parametrize("text", ["Hello, Ana.", '{"name": "Ana"}', 'Try {"a":', "a < b"])
def test_a_plain_message_goes_to_the_reply_tool_or_stops(text):
    assert made(read_reply(CHAT, f"<think>Hm.</think> {text}")) == [("say", {"text": text})]
    assert made(read_reply(KINDS, text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<think>Hm.",
        '<tool_call>{"name": "who", ',
        "<tool_call>",
        '{"name": "say", "arguments": {"text": "Hi',
    ],
)
def test_a_broken_call_or_nothing_is_not_said_to_anyone(text):
    assert read_reply(CHAT, text).error


def test_prose_is_a_life_action_only_where_it_was_asked_for():
    parts = [{"type": "text", "text": "<thinking>Draft.</thinking>Mode: Firm friend\nRest now."}]
    messages = [{"role": "assistant", "content": parts}]
    action = read_reply("life", messages, form="prose").calls[0].action
    assert (action.emotional_mode, action.content) == ("firm_friend", "Rest now.")
    assert read_reply("life", messages).error


VALUES = st.recursive(
    st.none()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["None", "[1]", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | inner.map(json.dumps)
        | inner.map(repr)
        | st.dictionaries(st.sampled_from(["points", "x", "value", "arguments", "content"]), inner)
    ),
    max_leaves=5,
)


@given(VALUES, st.sampled_from(["", "<tool_call>", "<function=draw>", "[TOOL_CALLS]respond"]))
def test_whatever_a_model_writes_is_read_or_refused(value, mark):
    for scenario, name in ((KINDS, "draw"), (KINDS, "setNote"), ("life", "respond")):
        call = read_call(scenario, name, value)
        assert (call.action is None) == bool(call.error)
        reply = read_reply(scenario, f"{mark}{value}", form="prose")
        assert not (reply.error and reply.calls)
