"""Writes small environments whose code breaks the rules, as users' code does."""

import textwrap
from contextlib import contextmanager, suppress

import psutil

from agent_client import Client, ToolCall, local_stack
from harness.processes import eventually

CLASS = '''
import asyncio, os, random, subprocess, sys, threading, time
from pathlib import Path
from pydantic import BaseModel
from deskgym.authoring import Environment, ToolError, tool

HERE = Path(__file__).parent
{top}

class Case(Environment[{instance}, dict[str, float]]):
    """A case."""
    name = {name!r}
    @classmethod
    def generate(cls, seed, split, draws):
        return {made}
    def start(self):
        return "Go."
    def grade(self):
        return self.state.get("score", 0)
    @tool
    def pid(self) -> int:
        """Shows the worker."""
        return os.getpid()
{members}
'''


def write(path, members="", top="", name="case", instance="int", made="seed"):
    """Each method in `members` that starts with `@tool` needs no docstring."""
    members = textwrap.dedent(members).replace("@tool\n", '@tool(description="Acts.")\n')
    fields = {"name": name, "instance": instance, "made": made}
    text = CLASS.format(
        top=textwrap.dedent(top), members=textwrap.indent(members, "    "), **fields
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@contextmanager
def served(*files, **options):
    with (
        local_stack(environments=files, **options) as address,
        Client(address, timeout=200) as client,
    ):
        client.address = address
        yield client


def kill_templates(service):
    templates = psutil.Process(service.pid).children()
    for template in templates:
        with suppress(psutil.NoSuchProcess):
            template.kill()
    eventually(lambda: not any(template.is_running() for template in templates))


def call(tool, **arguments):
    return ToolCall(tool=tool, arguments=arguments)


def said(episode, tool, **arguments):
    return episode.step(call(tool, **arguments)).observation.message
