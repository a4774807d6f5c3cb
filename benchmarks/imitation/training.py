"""Supervised training on one core, with as little arithmetic as will do.

Only the upper layers learn, and only the model's own turns are scored, so no other token needs
logits. The conversations of a step offer the same tools, so their common beginning is read once,
with no gradient.
"""

import copy
import json
import random
import time
from collections import defaultdict
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForCausalLM

from harness.tokenizer import MODEL, load_tokenizer

LAYERS = 16  # of 30
BATCH = 2
RATE = 4e-4
WARM_UP = 5  # steps
SAVE_EVERY = 10  # steps


class Example(NamedTuple):
    ids: list[int]
    taught: list[int]
    """The places of the tokens that the model writes."""


def example(chat: dict[str, Any], tokenizer: Any) -> Example:
    text = tokenizer.apply_chat_template(chat["messages"], chat["tools"], tokenize=False)
    ids, opener = tokenizer.encode(text), tokenizer.encode("<|im_start|>assistant\n")
    taught, is_own = [], False
    for place, token in enumerate(ids):
        is_own = is_own or ids[place - len(opener) : place] == opener
        if is_own:
            taught.append(place)
            is_own = token != tokenizer.eos_token_id
    return Example(ids[: taught[-1] + 1], taught)


def batches(chats: list[dict[str, Any]], tokenizer: Any) -> list[list[Example]]:
    by_tools = defaultdict(list)
    for chat in sorted(chats, key=lambda chat: chat["seed"]):
        by_tools[json.dumps(chat["tools"])].append(example(chat, tokenizer))
    made = [each[n : n + BATCH] for each in by_tools.values() for n in range(0, len(each), BATCH)]
    random.Random(0).shuffle(made)
    return made


def backward(model: Any, batch: list[Example]) -> float:
    """Adds the batch's gradient, and gives its mean loss for a token."""
    columns = zip(*(each.ids[: each.taught[0] - 1] for each in batch), strict=False)
    common = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    with torch.no_grad():
        read = model.model(torch.tensor([batch[0].ids[:common]]), use_cache=True).past_key_values
    tokens, total = sum(len(each.taught) for each in batch), 0.0
    for ids, taught in batch:
        rest = torch.tensor([ids[common:-1]])
        hidden = model.model(rest, past_key_values=copy.deepcopy(read)).last_hidden_state[0]
        places = torch.tensor(taught)
        logits = model.lm_head(hidden[places - 1 - common])
        loss = torch.nn.functional.cross_entropy(logits, torch.tensor(ids)[places], reduction="sum")
        (loss / tokens).backward()
        total += loss.item() / tokens
    return total


def load_model() -> Any:
    return AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")


def train(model: Any, chats: list[dict[str, Any]], checkpoint: Path) -> list[dict[str, float]]:
    """One pass over the conversations, which goes on from the checkpoint. Gives each step's log."""
    layers = model.requires_grad_(False).model.layers[-LAYERS:].requires_grad_(True)
    optimizer = torch.optim.AdamW(
        layers.parameters(), betas=(0.9, 0.95), weight_decay=0, fused=True
    )
    steps, log = batches(chats, load_tokenizer()), []
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        layers.load_state_dict(saved["layers"])
        optimizer.load_state_dict(saved["optimizer"])
        log = saved["log"]
    for step in range(len(log), len(steps)):
        began = time.process_time()
        rate = RATE * min((step + 1) / WARM_UP, 1) * (1 - step / len(steps))
        optimizer.param_groups[0]["lr"] = rate
        loss = backward(model, steps[step])
        torch.nn.utils.clip_grad_norm_(layers.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        log.append({"loss": loss, "cpu_seconds": time.process_time() - began})
        print(f"step {len(log)} of {len(steps)}: {log[-1]}", flush=True)
        if len(log) % SAVE_EVERY == 0 or len(log) == len(steps):
            saved = {"layers": layers.state_dict(), "optimizer": optimizer.state_dict(), "log": log}
            torch.save(saved, checkpoint.with_suffix(".draft"))
            checkpoint.with_suffix(".draft").replace(checkpoint)
    return log
