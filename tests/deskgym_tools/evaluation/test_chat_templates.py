"""The exports, loaded by `datasets` and rendered by the chat templates that TRL ships."""

import json
import re
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

import pytest

from tests.evaluations import deskgym, exported
from tests.mock_model import calls, says

TRICKY = {"key": "café", "value": ["a", "b"]}


@pytest.fixture(scope="module")
def templates():
    """Those that can show a tool's result. TRL is not imported, since that needs torch."""
    pytest.importorskip("transformers")
    try:
        folder = Path(distribution("trl").locate_file("trl/chat_templates"))
    except PackageNotFoundError:
        pytest.skip("needs TRL's wheel: pip install --no-deps trl")
    texts = {file.stem: file.read_text() for file in folder.glob("*.jinja")}
    del texts["mistral_v2"]  # It names tool calls only to refuse them.
    return {name: text for name, text in texts.items() if "tool_calls" in text}


def loaded(run, form, *flags):
    import datasets

    rows = exported(run, form, *flags)
    data = datasets.Dataset.from_json(str(run / f"{form}.jsonl"), cache_dir=f"cache-{len(flags)}")
    assert list(data) == rows
    return rows


def rendered(template, messages, tools):
    from transformers.utils.chat_template_utils import render_jinja_template

    special = {"bos_token": "<s>", "eos_token": "</s>"}
    return render_jinja_template([messages], tools, chat_template=template, **special)[0][0]


def shows_arguments_once(template, row):
    try:
        text = rendered(template, row["messages"], row["tools"])
    except Exception:
        return False
    return not re.search(r'\\"key\\"', text)


def test_each_template_takes_one_form_and_nearly_all_take_objects(
    evaluate_plugin, run, mock, templates
):
    mock.will(calls("setNote", json.dumps(TRICKY)), calls("observe", "{}"), says("Done."))
    evaluate_plugin("test/kinds", "--agent", "llm", "--base-url", mock.url)
    [as_text], [as_objects] = loaded(run, "chat"), loaded(run, "chat-hf")
    [call] = as_objects["messages"][2]["tool_calls"]
    assert (call["function"]["arguments"], as_objects["messages"][3]["name"]) == (TRICKY, "setNote")

    take_text, others = set(), set()
    for name, template in templates.items():
        if shows_arguments_once(template, as_text):
            take_text.add(name)
        if not shows_arguments_once(template, as_objects):
            others.add(name)
    assert len(templates) > 100
    assert others <= take_text
    assert all(re.fullmatch(r"deepseekv3(_v\d)?", name) for name in others)
    assert not {"qwen2_5", "llama3_1", "gptoss", "glm4moe", "qwen3_coder"} & take_text


@pytest.mark.parametrize("name", ["qwen2_5", "qwen3_coder", "llama3_1", "gptoss", "gemma4"])
def test_every_call_of_a_demonstration_reaches_the_text(evaluate, run, templates, name):
    evaluate("--agent", "optimal", scenario="office/level-1,gen/inbox-easy,gen/life-week")
    for row in loaded(run, "chat-hf"):
        text = rendered(templates[name], row["messages"], row["tools"])
        prompt = rendered(templates[name], row["messages"][:2], row["tools"])
        made = [c["function"] for m in row["messages"] for c in m.get("tool_calls", ())]
        assert made
        for function in made:
            for word in function["name"], *function["arguments"]:
                assert text.count(word) > prompt.count(word)
                assert f'\\"{word}\\"' not in text


@pytest.mark.parametrize("flags", [(), ("--one-turn",)])
def test_both_sides_of_a_pair_are_rendered(evaluate, run, templates, flags):
    evaluate("--agent", "random", "--repeats", "8", scenario="gen/tasks-easy")
    rows = loaded(run, "pairs-hf", *flags)
    assert len(rows) == len(exported(run, "pairs")) > 0
    for row in rows:
        sides = [row["prompt"] + row[side] for side in ("chosen", "rejected")]
        texts = [rendered(templates["qwen3_coder"], side, row["tools"]) for side in sides]
        assert texts[0] != texts[1]


def test_one_turn_leaves_the_tools_results_in_the_prompt(evaluate_plugin, run, mock):
    first, note = calls("observe", "{}"), calls("setNote", json.dumps(TRICKY))
    again = (*first[:2], first[2].replace('"c0"', '"another"'))
    mock.will(first, note, says("Done."), again, says("I give up."))
    model = ("--agent", "llm", "--base-url", mock.url, "--concurrency", "1")
    evaluate_plugin("test/kinds", *model, "--repeats", "2")
    [pair] = exported(run, "pairs", "--one-turn")
    assert [each["role"] for each in pair["prompt"]] == ["system", "user", "assistant", "tool"]
    assert [each["tool_calls"][0]["function"]["name"] for each in pair["chosen"]] == ["setNote"]
    assert pair["rejected"] == [{"role": "assistant", "content": "I give up."}]
    assert "--one-turn is for" in deskgym("report", run, "--format", "chat", "--one-turn").err
