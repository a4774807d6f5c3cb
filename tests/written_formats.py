"""A tool call as each of the formats that verl knows writes it."""

import json

_D = "｜DSML｜"


def _each(arguments, form):
    """Text stands as it is, and any other value as JSON."""
    return "".join(
        form.format(
            key=key,
            value=value if isinstance(value, str) else json.dumps(value),
            is_text=json.dumps(isinstance(value, str)),
        )
        for key, value in arguments.items()
    )


def _gemma_value(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}:{_gemma_value(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_gemma_value, value)) + "]"
    return f'<|"|>{value}<|"|>' if isinstance(value, str) else json.dumps(value)


def written(form, name, arguments):
    as_json = json.dumps(arguments)
    tags = _each(arguments, "<parameter={key}>\n{value}\n</parameter>\n")
    pairs = _each(arguments, "<arg_key>{key}</arg_key>\n<arg_value>{value}</arg_value>\n")
    named = _each(arguments, '<parameter name="{key}">{value}</parameter>\n')
    dsml = _each(
        arguments, f'<{_D}parameter name="{{key}}" string="{{is_text}}">{{value}}</{_D}parameter>\n'
    )
    return {
        "hermes": f'<tool_call>\n{{"name": "{name}", "arguments": {as_json}}}\n</tool_call>',
        "gpt-oss": (
            "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>commentary"
            f" to=functions.{name} <|constrain|>json<|message|>{as_json}<|call|>"
        ),
        "qwen3_coder": f"<tool_call>\n<function={name}>\n{tags}</function>\n</tool_call>",
        "glm": f"<tool_call>{name}\n{pairs}</tool_call>",
        "seed": f"<seed:tool_call>\n<function={name}>\n{tags}</function>\n</seed:tool_call>",
        "minimax": (
            f'<minimax:tool_call>\n<invoke name="{name}">\n{named}</invoke>\n</minimax:tool_call>'
        ),
        "kimi": (
            f"<|tool_calls_section_begin|><|tool_call_begin|>functions.{name}:0"
            f"<|tool_call_argument_begin|>{as_json}<|tool_call_end|><|tool_calls_section_end|>"
        ),
        "deepseek_v4": (
            f'<{_D}tool_calls>\n<{_D}invoke name="{name}">\n{dsml}</{_D}invoke>\n</{_D}tool_calls>'
        ),
        "gemma4": f"<|tool_call>call:{name}{_gemma_value(arguments)}<tool_call|>",
    }[form]


FORMATS = [
    *("hermes", "gpt-oss", "qwen3_coder", "glm", "seed"),
    *("minimax", "kimi", "deepseek_v4", "gemma4"),
]
