"""Pictures and an author's fields, from an episode to each thing that reads a run."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

from agent_client import Client, local_stack
from deskgym_tools.evaluation.report.gallery import MAX_BYTES
from deskgym_tools.evaluation.saved_images import file_of
from tests import hosted_runs
from tests.evaluations import deskgym, episodes, exported, replay, report_of
from tests.hosted_runs import COLOURS, MARKUP, SWATCHES, call
from tests.mock_model import calls, says

RED, GREEN = file_of(SWATCHES["red"]), file_of(SWATCHES["green"])


def stored(run):
    return {f"images/{file.name}": file.read_bytes() for file in (run / "images").iterdir()}


def urls_in(messages):
    parts = [
        part for each in messages if isinstance(each["content"], list) for part in each["content"]
    ]
    return [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]


def test_each_picture_is_stored_once_and_the_report_holds_it_once(evaluate_hosted, run):
    evaluate_hosted("live/paint", "optimal", "--seeds", "1-6")
    assert stored(run) == {file_of(image): image.data for image in SWATCHES.values()}
    assert [(each["step"], each["file"]) for each in episodes(run)[0]["images"]] == [
        (0, GREEN),
        (1, RED),
        (2, GREEN),
    ]
    assert f"Paint 🖌 this:\n    [{GREEN}]\n    Then stop." in deskgym("episodes", run, 1).out
    assert (run / "report.html").read_text().count(SWATCHES["green"].data_url) == 1
    with report_of(run) as page:
        sizes = [each.bounding_box() for each in page.locator("#best .picture").all()]
        assert [(size["width"], size["height"]) for size in sizes] == [(120, 60)] * 3


def test_the_report_stays_small_and_survives_a_missing_picture(evaluate_hosted, run):
    evaluate_hosted("live/paint", "photographs", "--seeds", "0-11")
    assert sum(map(len, stored(run).values())) > 4 * MAX_BYTES
    assert MAX_BYTES / 2 < (run / "report.html").stat().st_size < 1.5 * MAX_BYTES
    shutil.rmtree(run / "images")
    assert deskgym("report", run).code == 0
    assert f"does not hold: {RED}" in (run / "report.html").read_text()
    assert "with its images folder" in deskgym("report", run, "--format", "chat").err


def test_exports_hold_pictures_as_openai_and_datasets_take_them(evaluate_hosted, run):
    import datasets

    evaluate_hosted("live/paint", "optimal", "--seeds", "1")
    [example] = exported(run, "chat")
    shown = ["green", "red", "green"]
    from_users = [each for each in example["messages"] if each["role"] == "user"]
    assert urls_in(from_users) == [SWATCHES[name].data_url for name in shown]
    assert example["fields"] == {"colour": "green"}

    [example] = exported(run, "chat-hf")
    kinds = [part["type"] for each in example["messages"] for part in each["content"]]
    assert kinds.count("image") == 3
    chats = datasets.Dataset.from_json(str(run / "chat-hf.jsonl"), cache_dir="cache")
    chats = chats.cast_column("images", datasets.List(datasets.Image()))
    deskgym("report", run, "--format", "parquet")
    table = datasets.Dataset.from_parquet(str(run / "episodes.parquet"), cache_dir="cache")
    for [row] in chats, table:
        assert [image.getpixel((0, 0)) for image in row["images"]] == [COLOURS[c] for c in shown]


def test_a_models_messages_name_the_files_and_get_their_pictures_back(
    evaluate_hosted, hosted_address, run, mock
):
    red, green = (calls("paint", json.dumps({"colour": name})) for name in ("red", "green"))
    mock.will(red, says("Done."), green, says("Done."))
    model = ("--base-url", mock.url, "--concurrency", "1")
    evaluate_hosted("live/paint", "llm", *model, "--repeats", "2")
    assert "base64" not in (run / "episodes.jsonl").read_text()
    assert urls_in(episodes(run)[1]["transcript"]["messages"]) == [RED, GREEN]
    assert exported(run, "chat")[1]["messages"][:-1] == mock.requests[-1]["messages"]
    [pair] = exported(run, "pairs-hf")
    files = [pair[name] for name in ("images", "images_chosen", "images_rejected")]
    assert files == [[str(run / RED)], [str(run / RED)], [str(run / GREEN)]]
    assert deskgym("rescore", run, "--address", hosted_address, "--out", "again").code == 0
    assert stored(Path("again")) == stored(run)


def test_another_picture_is_a_difference(evaluate_hosted, run):
    evaluate_hosted("live/paint", "optimal", "--seeds", "1-2")
    assert replay(run, 1, "--environments", hosted_runs.__file__).returncode == 0
    edited = Path("source/edited.py")
    edited.parent.mkdir()
    edited.write_text(Path(hosted_runs.__file__).read_text().replace("(40, 160, 90)", "(0, 9, 0)"))
    result = replay(run, 1, "--environments", edited)
    assert (result.returncode, "2 differences" in result.stdout) == (1, True)
    deskgym("rescore", run, "--environments", edited, "--out", "again")
    causes = [each["fault"] and each["fault"]["cause"] for each in episodes(Path("again"))]
    assert causes == ["other_instance", None]


def test_fields_can_be_queried_and_exported_and_stay_text(evaluate_hosted, run):
    import pandas as pd

    evaluate_hosted("ranges/costs", "costs", "--seeds", "0-3")
    assert episodes(run)[2]["fields"] == {"row": "row-2", "level": 2, "note": MARKUP}
    for where in "fields['row'] = 'row-3'", "fields['level']::INT > 2", "text LIKE '%row-3%'":
        assert json.loads(deskgym("episodes", run, "--where", where, "--json").out)["seed"] == 3
    assert deskgym("tasks", run, "--where", "fields['row'] = 'row-1'", "--seeds").out == "1\n"
    assert "Field row: row-2" in deskgym("episodes", run, 2).out
    for form in "parquet", "csv":
        deskgym("report", run, "--format", form)
    assert set(pd.read_parquet(run / "episodes.parquet")["field_note"]) == {MARKUP}
    with (run / "episodes.csv").open(encoding="utf-8-sig") as file:
        assert {row["field_note"] for row in csv.DictReader(file)} == {f"'{MARKUP}"}
    with report_of(run) as page:
        assert MARKUP in page.locator("#worst").inner_text()


def test_collect_gets_both_from_the_store_of_a_stack_that_has_stopped(run, tmp_path):
    store = f"sqlite:///{tmp_path}/training.db"
    stack = local_stack(environments=hosted_runs.__file__, store=store, keep_closed=600)
    with stack as address, Client(address) as client, client.reset("live/paint", 1) as episode:
        episode.step(call("paint", colour="red"))
        episode.finish()
    assert deskgym("collect", "--store", store, "--out", run).code == 0
    assert [each["fields"] for each in episodes(run)] == [{"colour": "green"}]
    assert stored(run).keys() == {RED, GREEN}


def test_ray_brings_both_back_from_its_workers(evaluate_hosted, hosted_address, run, tmp_path):
    evaluate_hosted("live/paint,ranges/endless", "optimal", "--seeds", "0-2")
    flags = ["--scenario", "live/paint,ranges/endless", "--agent", "optimal", "--seeds", "0-2"]
    flags += ["--address", hosted_address, "--out", "spread", "--ray", "local"]
    command = [sys.executable, "-m", "deskgym_tools", "eval", *flags, "--concurrency", "1"]
    subprocess.run(command, check=True, timeout=280)
    assert episodes(tmp_path / "spread") == episodes(run)
    assert stored(tmp_path / "spread") == stored(run)
