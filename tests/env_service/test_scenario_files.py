import json
import os
from pathlib import Path
from unittest.mock import Mock

import jsonschema
import pytest
import yaml

from agent_client import SetupError
from deskgym.user_files import faults
from deskgym.v1.episode_pb2 import Instance
from env_service.families import scenario_file_of
from env_service.scenarios.catalog import Catalog
from env_service.scenarios.export import as_json, as_yaml
from env_service.scenarios.files import read_file, read_folder
from env_service.scenarios.schema import file_schema

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "scenarios"
PLAIN = """\
family: tasks
rules: gen
max_steps: 6
request: |
  Add "Café order".
  The rent is paid.
tasks:
  - title: Pay the rent
    priority: High
to_add:
  - title: Café order
to_complete: [Pay the rent]
"""
FIELDS = yaml.safe_load(PLAIN)
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 30)}]\n" for n in range(1, 9)
)


@pytest.fixture
def read(tmp_path):
    def read(content, name="a.yaml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(tmp_path / name)

    return read


@pytest.fixture(scope="module")
def schema():
    return jsonschema.Draft202012Validator(file_schema())


SAME = {
    "windows.yaml": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf16.yaml": PLAIN.encode("utf-16"),
    "decomposed.yaml": PLAIN.replace("é", "e\u0301"),
    "no-break.yaml": PLAIN.replace("Pay the", "Pay\xa0the", 1),
    "CAPITALS.YML": PLAIN.replace("family: tasks", "Family: TASKS").replace("High", "' high '"),
    "spaced.yaml": PLAIN.replace("max_steps: 6", "Max Steps: '6'"),
    "camel.yaml": PLAIN.replace("max_steps", "maxSteps").replace("to_add", "to-add"),
    "empties.yaml": PLAIN.replace("to_add:", "    deadline:\n  -\n  - title: ''\nto_add:"),
    "markers.yaml": f"---\n{PLAIN}---\n",
    "merged.yaml": PLAIN.replace("priority: High", "<<: {priority: High, title: Overridden}"),
    "alias.yaml": PLAIN.replace("title: Pay", "title: &t Pay").replace("[Pay the rent]", "[*t]"),
    "tabs.json": json.dumps({"$schema": "x.json", "goal": None, **FIELDS}, indent="\t"),
    "bom.json": json.dumps(FIELDS | {"max_steps": 6.0}, ensure_ascii=False).encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_means_the_same_however_it_is_saved_or_typed(read, name):
    assert read(SAME[name], name) == read(PLAIN)


@pytest.mark.parametrize(
    "typed", ["no", "On", "10:30", "2025-03-01", "007", "1.50", "1e3", "12", "="]
)
def test_text_stays_as_typed(read, typed):
    assert read(PLAIN.replace("priority: High", f"deadline: {typed}")).tasks[0].deadline == typed


def test_yes_is_true_where_a_switch_is_wanted(read):
    file = read(PLAIN.replace("to_add:", "  - {title: Old, completed: Yes}\nto_add:"))
    assert [task.completed for task in file.tasks] == [False, True]


FAULTS = {
    "a.yaml:9: tasks[0].priority: unknown value 'Top': use Low,": PLAIN.replace("High", "Top"),
    "a.yaml:9: tasks[0].prority: unknown field: use priority": PLAIN.replace("prio", "pro"),
    "a.yaml:12: to_complete[0]: 'Rent' is no task's": PLAIN.replace("[Pay the r", "[R"),
    "a.yaml:3: max_steps: found 'yes': use a whole number": PLAIN.replace("6", "yes"),
    "a.yaml:3: max_steps: found 101: it should be less than": PLAIN.replace("6", "101"),
    "a.yaml:3: max_steps: missing or empty": PLAIN.replace("6", ""),
    "a.yaml:13: max_steps: given twice": PLAIN + "Max-Steps: 7\n",
    "a.yaml:13: format_version: found 2: it should be 1": PLAIN + "format_version: 2\n",
    "a.yaml:1: family: unknown value 'todo': use inbox,": PLAIN.replace("tasks", "todo", 1),
    "a.yaml: family: missing": PLAIN.partition("\n")[2],
    "a.yaml:12: to_complete: found 'x': use a list": PLAIN.replace("[Pay the rent]", "x"),
    "to_complete: 201 entries: use at most 200": PLAIN.replace("[Pay the rent", "[" + "x," * 201),
    "and 40 more": PLAIN + "".join(f"field{n}: x\n" for n in range(50)),
    "a.yaml:8: not YAML": PLAIN.replace("  - title: Pay", "\t- title: Pay"),
    "a.yaml:8: tasks[0].title: '!Pay' is read as a tag": PLAIN.replace("e: Pay", "e: !Pay"),
    "a.yaml:13: description: text that starts with {": PLAIN + "description: {{x}}\n",
    "a.yaml:13: description: U+001B is not text": PLAIN + 'description: "\\e[2J"\n',
    "a.yaml:5: not text": PLAIN.encode("cp1252"),
    "a.yaml:14: a second document": f"{PLAIN}---\n{PLAIN}",
    "a.yaml: the file is empty": "# nothing\n",
    "a.yaml: found ['x']: write one scenario's fields": "- x",
    "a.yaml: more than 100,000 values": ALIAS_BOMB,
    "4,000,000 characters": f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 50}]",
    "a.yaml:1: a: nested more than 16 deep": "a: &a [*a]",
    "a.yaml:1: nested more than 16 deep": "- " * 500_000,
    "a.yaml: more than 2,097,152 bytes": PLAIN + "#" * 2**21,
    "a.json: nested more than 16 deep": "[" * 1_000_000,
    "a.json:2: not JSON (Expecting value, at '// why')": '{"family":\n// why\n"tasks"}',
    "a.json: family: given twice": '{"family": "tasks", "family": "life"}',
    "a.json: request: U+D800 is not text": json.dumps(FIELDS | {"request": "\ud800"}),
    "a.json: max_steps: found 'NaN'": json.dumps(FIELDS | {"max_steps": float("nan")}),
    "a.json: max_steps: found 'true'": json.dumps(FIELDS | {"max_steps": True}),
    "a.json: the scenario holds": json.dumps(
        {
            "family": "inbox",
            "rules": "gen",
            "max_steps": 1,
            "emails": [{"sender": "a", "subject": "b", "body": "€" * 5000, "priority": 1}] * 50,
        }
    ),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_names_the_file_the_field_and_the_cause(read, message):
    with pytest.raises(SetupError) as raised:
        read(FAULTS[message], "a.json" if message.startswith("a.json") else "a.yaml")
    assert message in str(raised.value)


def test_a_folder_gives_its_scenario_files_and_nothing_else(tmp_path):
    (tmp_path / "My Week.YML").write_text(PLAIN, "utf-8")
    for name in "._My Week.yml", "notes.txt", "deskgym.schema.json", "a.yaml~":
        (tmp_path / name).write_bytes(b"\0")
    assert list(read_folder(tmp_path)) == ["My Week"]


def test_a_folder_that_is_missing_empty_or_unclear_is_refused(tmp_path):
    with pytest.raises(SetupError, match="give a folder"):
        read_folder(tmp_path / "missing")
    with pytest.raises(SetupError, match=r"0 \.yaml"):
        read_folder(tmp_path)
    os.mkfifo(tmp_path / "a.yaml")
    with pytest.raises(SetupError, match="no such file"):
        read_folder(tmp_path)
    (tmp_path / "a.json").touch()
    with pytest.raises(SetupError, match=r"a\.json has the same name"):
        read_folder(tmp_path)


def test_a_custom_scenario_is_versioned_by_its_content(tmp_path):
    (tmp_path / "a.yaml").write_text(PLAIN, "utf-8")
    (tmp_path / "same.json").write_text(json.dumps(FIELDS | {"description": "Another"}))
    (tmp_path / "other.json").write_text(json.dumps(FIELDS | {"max_steps": 7}))
    catalog = Catalog(tmp_path)
    a, same, other = (catalog.get(f"custom/{name}").version for name in ("a", "same", "other"))
    assert a == same != other


def test_situations_join_their_family_and_change_its_version_alone():
    ours, theirs = Catalog(), Catalog(EXAMPLES)
    changed = {s.name for s in ours.scenarios() if s.version != theirs.get(s.name).version}
    assert changed == {
        f"gen/{family}-{level}"
        for family in ("inbox", "tasks")
        for level in ("easy", "medium", "hard")
    }
    draw = theirs.get("gen/inbox-hard").draw
    assert any(b"Warranty claims" in draw(seed, "train").data for seed in range(30))
    assert not any(b"Warranty claims" in draw(seed, "test").data for seed in range(30))


def test_every_export_fits_the_schema_and_reads_back_as_the_same_instance(read, schema):
    for scenario in Catalog().scenarios():
        instance = Instance.FromString(scenario.draw(5, "test").data)
        file = scenario_file_of(scenario.family).from_instance(instance, scenario.description)
        assert read(as_yaml(file)).to_instance() == instance
        assert read(as_json(file), "a.json").to_instance() == instance
        schema.validate(json.loads(as_json(file)))


def test_the_examples_and_the_classic_files_fit_the_schema(schema):
    for path in [*EXAMPLES.iterdir(), *ROOT.glob("env_service/scenarios/*/classic/*.yaml")]:
        schema.validate(yaml.load(path.read_bytes(), yaml.CSafeLoader))
    assert not schema.is_valid(FIELDS | {"emails": []})


def test_the_published_schema_is_current():
    published = json.loads((ROOT / "schemas" / "scenario.v1.schema.json").read_bytes())
    assert published == file_schema(), "run `make schema`"


def test_of_thousands_of_faults_only_those_shown_are_worded(tmp_path, monkeypatch):
    wordings = [{"subject": "Late", "body": "It is late.", "tone": "calm"}] * 50
    situations = [{"name": "late", "topic": "Refunds", "wordings": wordings}] * 100
    path = tmp_path / "mail.json"
    path.write_text(json.dumps({"family": "inbox", "situations": situations}))
    worded = Mock(wraps=faults._worded)
    monkeypatch.setattr(faults, "_worded", worded)
    with pytest.raises(SetupError, match=r"(?s)wordings\[9\].tone: unknown field.* 4990 more"):
        read_file(path)
    assert worded.call_count == 10
