"""SmolLM2-135M-Instruct behind llama.cpp's OpenAI-compatible server, on loopback.

The weights come from the publisher's own repository, and are rewritten once as GGUF, with no
loss of precision.
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx

from deskgym.rpc.address import Address

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_CACHE = Path.home() / ".cache" / "deskgym"
_START_SECONDS = 120


class ModelServer(NamedTuple):
    url: str
    model: str


@contextmanager
def serving(
    port: int,
    context: int = 8192,
    api_key: str = "",
    *,
    folder: Path | str | None = None,
    threads: int = 1,
    slots: int = 2,
) -> Iterator[ModelServer]:
    """`folder` is a checkpoint of this model that transformers saved, to serve in its place.

    On a busy machine, more threads than one only wait for each other.
    """
    program = shutil.which("llama-server")
    if program is None:
        raise FileNotFoundError("needs llama.cpp's llama-server on PATH")
    Address("127.0.0.1", port).claim()  # Another server there would be taken for it.
    command = [program, "--alias", MODEL, "--jinja"]
    command += ["--host", "127.0.0.1", "--port", str(port), "--threads", str(threads)]
    command += ["--parallel", str(slots), "--ctx-size", str(context * slots), "--cache-ram", "0"]
    # Builds for any x86 lack the half-precision instructions, and crawl on a long context.
    command += ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"]
    command += ["--api-key", api_key] if api_key else []
    with tempfile.TemporaryFile() as log, tempfile.TemporaryDirectory() as scratch:
        weights = Path(scratch, "model.gguf") if folder else _gguf_file()
        if folder:
            _convert(Path(folder), weights)
        command += ["--model", str(weights)]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            if not _comes_up(process, f"http://127.0.0.1:{port}/health"):
                log.seek(0)
                raise RuntimeError(f"llama-server did not start:\n{log.read().decode()[-2000:]}")
            yield ModelServer(f"http://127.0.0.1:{port}/v1", MODEL)
        finally:
            process.kill()
            process.wait()


def _comes_up(process: subprocess.Popen[bytes], health: str) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    with httpx.Client(trust_env=False) as http:
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if http.get(health).is_success:
                    return True
            time.sleep(0.2)
    return False


def _gguf_file() -> Path:
    from huggingface_hub import snapshot_download

    source = Path(snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"]))
    target = _CACHE / f"smollm2-135m-instruct-{source.name[:12]}-f32.gguf"
    if not target.exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_CACHE) as drafts:
            _convert(source, Path(drafts, target.name))
            Path(drafts, target.name).replace(target)
    return target


def _convert(source: Path, target: Path) -> None:
    import gguf
    import ml_dtypes  # noqa: F401  It teaches NumPy the bfloat16 in which the weights come.
    from safetensors.numpy import load_file

    config, tokenizer, chat = (
        json.loads((source / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])

    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    template = source / "chat_template.jinja"
    writer.add_chat_template(template.read_text() if template.exists() else chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, stored in load_file(source / "model.safetensors").items():
        weights = stored.astype("float32")
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring dimensions, where transformers rotates the two halves.
            halves = weights.reshape(count, 2, -1, weights.shape[-1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
