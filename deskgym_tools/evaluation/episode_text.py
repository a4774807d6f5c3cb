"""One saved episode, whole, as text for the terminal."""

from collections.abc import Iterable, Iterator

from deskgym_tools.evaluation.log_lines import action_text, one_line
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.saved_images import SavedImage
from deskgym_tools.evaluation.tables import shown


def episode_text(record: Record) -> str:
    """All that the agent saw and did, what it was paid, and then the best play."""
    return "\n".join(map(one_line, _lines(record)))


def _lines(record: Record) -> Iterator[str]:
    yield f"Episode {record.id}: {record.scenario}, seed {record.seed}, {record.split} split"
    for key, value in record.labels.items():
        yield f"  {key}={value}"
    for name, text in record.field_texts().items():
        yield f"  Field {name}: {text}"
    if record.observations:
        yield from _section("The agent saw first:", with_images_named(record.shown(0)))
        yield from _answers(record, 0)
    for index in range(len(record.actions) + 1):
        yield from _failed_tries(record, index + 1)
        if index < len(record.actions):
            yield from _step(record, index)
    yield ""
    yield from _result(record)
    if (reward := record.trainers_account().reward) is not None:
        yield f"The trainer was given {reward:z.3f}"
    for number, reply in enumerate(record.replies, 1):
        fields = (f"{name}: {value}" for name, value in reply.items() if value and name != "role")
        yield from _section(f"The model's reply {number}, as it came:", "\n".join(fields))
    if record.best:
        yield from _section("The best play:", "\n".join(map(action_text, record.best.actions)))
    if record.program and record.program.output:
        yield from _section("The program's output:", record.program.output)


def _failed_tries(record: Record, step: int) -> Iterator[str]:
    for refusal in record.refusals:
        if refusal.step == step:
            yield from _section(f"Refused before step {step}:", refusal.reason)
    for crash in record.crashes:
        if crash.step == step:
            call = action_text(crash.action) if crash.action else ""
            yield from _section(f"Crashed before step {step}: {call}", crash.message)


def _step(record: Record, index: int) -> Iterator[str]:
    heading = f"Step {index + 1}: {action_text(record.actions[index])}"
    yield from _section(heading, with_images_named(record.shown(index + 1)))
    yield from _answers(record, index + 1)
    yield f"  Reward: {record.rewards[index]:+z.3f}"
    if record.feedback[index]:
        yield "  Feedback:"
        yield from indented(record.feedback[index])


def _answers(record: Record, step: int) -> Iterator[str]:
    for answer in record.answers or ():
        if answer.step == step:
            yield f"  The {answer.role} ({answer.model}) said:"
            yield from indented(answer.text)


def with_images_named(parts: Iterable[str | SavedImage]) -> str:
    """An observation as text. Each picture is a line that names its file in the run's folder."""
    return "\n".join(part if isinstance(part, str) else f"[{part.file}]" for part in parts)


def _result(record: Record) -> Iterator[str]:
    if record.fault:
        yield f"Unscored ({record.fault.cause}): {record.fault.message}"
        return
    optimum = "" if record.optimum is None else f" of {shown(record.optimum)}"
    verdict = {True: ", a success", False: ", no success", None: ""}[record.success]
    yield f"Score: {shown(record.score)}{optimum}{verdict} ({record.end})"
    for name, total in record.component_totals().items():
        yield f"  {name}: {total:z.3f}"


def _section(heading: str, text: str) -> Iterator[str]:
    yield ""
    yield heading
    yield from indented(text)


def indented(text: str) -> Iterator[str]:
    """So that no line of an agent's or a tool's can pass for a heading."""
    return (f"    {one_line(line)}" for line in text.splitlines())
