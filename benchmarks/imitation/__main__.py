"""Teaches SmolLM2-135M-Instruct a scenario from exported demonstrations, on one core.

    .venv-training/bin/python -m benchmarks.imitation runs/imitation

It measures the model before and after on the test split with `deskgym eval`, through llama.cpp's
llama-server. If it is interrupted, the same command goes on.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import httpx
import torch

from benchmarks.imitation.training import load_model, train
from harness.small_model import serving
from harness.tokenizer import load_tokenizer

_AT_ONCE = 4  # One pass over the weights then serves four tokens.
_PATIENT = ("--timeout", "1800")  # The machine may be busy.


def deskgym(*words: object) -> None:
    subprocess.run([Path(sys.executable).with_name("deskgym"), *map(str, words)], check=True)


def demonstrations(options: argparse.Namespace) -> list[dict[str, Any]]:
    run = options.folder / "demonstrations"
    seeds = ("--seeds", f"0-{options.demonstrations - 1}", "--out", run)
    deskgym("eval", "--scenario", options.scenario, "--agent", "optimal", *seeds, *_PATIENT)
    deskgym("report", run, "--format", "chat")
    return [json.loads(line) for line in (run / "chat.jsonl").read_text("utf-8").splitlines()]


def evaluate(model: Any, name: str, chat: dict[str, Any], options: argparse.Namespace) -> None:
    tokenizer = load_tokenizer()
    if (options.folder / f"{name}.done").exists():
        return
    with tempfile.TemporaryDirectory() as weights:
        model.save_pretrained(weights)
        tokenizer.save_pretrained(weights)
        starting = serving(
            options.port, 4096, folder=weights, threads=options.threads, slots=_AT_ONCE
        )
        with starting as server:
            _check_template(server.url, chat, tokenizer)
            deskgym(
                *("eval", "--scenario", options.scenario, "--split", "test", "--agent", "llm"),
                *("--seeds", f"0-{options.episodes - 1}", "--out", options.folder / name),
                *("--base-url", server.url, "--model", server.model, "--concurrency", _AT_ONCE),
                *("--temperature", 0, "--max-tokens", 120, "--model-timeout", 3600, *_PATIENT),
            )
    (options.folder / f"{name}.done").touch()


def _check_template(url: str, chat: dict[str, Any], tokenizer: Any) -> None:
    """llama.cpp has a template engine of its own, and the model must see what it was trained on."""
    messages, tools = chat["messages"][:-1], chat["tools"]
    trained = tokenizer.apply_chat_template(
        messages, tools, add_generation_prompt=True, tokenize=False
    )
    with httpx.Client(base_url=url.removesuffix("/v1"), timeout=600, trust_env=False) as http:
        served = http.post("/apply-template", json={"messages": messages, "tools": tools}).json()
    if served.get("prompt") != trained:
        sys.exit(f"llama.cpp renders this:\n{served}\nbut training renders this:\n{trained!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="for the runs and the checkpoint")
    parser.add_argument("--scenario", default="office/level-1")
    parser.add_argument("--demonstrations", type=int, default=200)
    parser.add_argument("--episodes", type=int, default=50, help="of each evaluation")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--port", type=int, default=8135, help="the model server's, on loopback")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.set_float32_matmul_precision("medium")  # in bfloat16, on a CPU where that is faster
    options.folder.mkdir(parents=True, exist_ok=True)
    sizes = options.folder / "sizes.txt"
    asked = (
        f"{options.scenario}, {options.demonstrations} demonstrations, {options.episodes} episodes"
    )
    if sizes.exists() and sizes.read_text() != asked:
        sys.exit(f"{options.folder} was begun for {sizes.read_text()}: use another folder")
    sizes.write_text(asked)
    chats, model = demonstrations(options), load_model()
    evaluate(model, "before", chats[0], options)
    log = train(model, chats, options.folder / "checkpoint.pt")
    evaluate(model, "after", chats[0], options)
    deskgym("compare", options.folder / "before", options.folder / "after")
    training = sum(step["cpu_seconds"] for step in log)
    print(f"CPU minutes: {training / 60:.0f} to train, {sum(os.times()[:4]) / 60:.0f} in this call")


if __name__ == "__main__":
    main()
