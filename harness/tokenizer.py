"""The small model's tokenizer, with a chat template that has tools."""

from pathlib import Path
from typing import Any

from harness.small_model import MODEL

__all__ = ["MODEL", "load_tokenizer"]


def load_tokenizer() -> Any:
    """Its own template has no tools. This one marks turns with the same tokens."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    tokenizer.chat_template = Path(__file__).with_name("template.jinja").read_text("utf-8")
    return tokenizer
