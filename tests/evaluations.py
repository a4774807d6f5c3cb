"""The `deskgym` command, called in this process, and what its runs hold."""

import io
import json
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from deskgym_tools.cli import main
from harness.processes import chromium


class Result(NamedTuple):
    code: int
    out: str
    err: str


def deskgym(*words):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    code = 0
    argv = ["deskgym", *map(str, words)]
    with patch.object(sys, "argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as end:
            code = end.code or 0
    out, err = (stream.buffer.getvalue().decode() for stream in (out, err))
    return Result(1, out, err + code) if isinstance(code, str) else Result(code, out, err)


def strict_json(text):
    """Python's reader takes `Infinity` and `NaN`, which are no JSON."""

    def refuse(constant):
        raise ValueError(f"{constant} is no JSON")

    return json.loads(text, parse_constant=refuse)


def replay(*words, typed=""):
    """`deskgym replay` imports environments, and so runs in a process of its own."""
    command = [sys.executable, "-m", "deskgym_tools", "replay", *map(str, words)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)


def episodes(run):
    lines = map(strict_json, (run / "episodes.jsonl").read_bytes().splitlines())
    return sorted(lines, key=lambda line: (line["scenario"], line["seed"], line["repeat"]))


def summary(run):
    return strict_json((run / "summary.json").read_bytes())


def edit_json(file, change):
    fields = json.loads(file.read_bytes())
    change(fields)
    file.write_text(json.dumps(fields))


def exported(run, form, *flags):
    result = deskgym("report", run, "--format", form, *flags)
    assert result.code == 0, result.err
    return [json.loads(line) for line in Path(result.out.strip()).read_text().splitlines()]


@contextmanager
def report_of(run):
    """Its page, with every part open. The page's own policy is off, so its escaping is on trial."""
    from playwright.sync_api import sync_playwright

    path = chromium()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path).new_page(bypass_csp=True)
        asked = []
        page.on(
            "request", lambda request: request.url.startswith("data:") or asked.append(request.url)
        )
        page.goto(address := (run / "report.html").resolve().as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert (asked, page.locator("script, img").count()) == ([address], 0)
        yield page
