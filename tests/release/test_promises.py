"""A program written against a release keeps working, and what it stored keeps opening."""

import json
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest

from sudoku_check import check_file
from tests.release import surface
from tests.release.record import SAMPLES, SNAPSHOTS, batches, keys


def pinned(part):
    """Each promise once, under the name of a release that made it."""
    promises = {
        (key, json.dumps(promised)): pytest.param(key, promised, id=f"{path.stem}: {key}")
        for path in sorted(SNAPSHOTS.glob("*.json"))
        for key, promised in json.loads(path.read_text()).get(part, {}).items()
    }
    return list(promises.values())


def stored(*patterns):
    paths = [path for pattern in patterns for path in sorted(SAMPLES.glob(pattern))]
    return [pytest.param(path, id=path.name) for path in paths]


def forbid_redoing(checkpoint):
    with closing(sqlite3.connect(checkpoint)) as file, file:
        file.execute(
            "CREATE TRIGGER once BEFORE INSERT ON batches WHEN NEW.key IN (SELECT key FROM batches)"
            " BEGIN SELECT RAISE(ABORT, 'a finished batch was redone'); END"
        )


@pytest.fixture
def in_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


@pytest.fixture(scope="module")
def api():
    return surface.api()


@pytest.mark.parametrize(("name", "promised"), pinned("api"))
def test_a_public_name_keeps_its_signature_and_members(api, name, promised):
    assert surface.broken(promised, api[name]) == []


@pytest.mark.parametrize(("command", "promised"), pinned("usage"))
def test_a_command_keeps_its_arguments_and_flags(cli, command, promised):
    assert surface.broken(promised, surface.usage(cli(*command.split(), "--help").out)) == []


@pytest.mark.parametrize(("line", "promised"), pinned("runs"))
def test_a_run_keeps_its_exit_code_and_json_fields(cli, in_samples, line, promised):
    run = cli(*shlex.split(line))
    found = surface.outcome(run.code, run.records if "--json" in line else [])
    assert surface.broken(promised, found) == [], run.err


@pytest.mark.parametrize(("name", "promised"), pinned("checkpoints"))
def test_an_unfinished_checkpoint_resumes_and_redoes_no_batch(cli, in_samples, name, promised):
    checkpoint = f"checkpoints/{name}.sqlite"
    assert 0 < batches(checkpoint) < promised["batches"]
    forbid_redoing(checkpoint)
    flags = promised["flags"].split()
    run = cli("unextendable", *flags, "--jobs", 1, "--checkpoint", checkpoint, "--json")
    assert run.code == 0, run.err
    assert {key: run.record[key] for key in promised["answer"]} == promised["answer"]
    assert len(run.record["positions"] or ()) == promised["listed"]
    # A batch that was redone under another key would be one too many.
    assert batches(checkpoint) == promised["batches"]


@pytest.mark.parametrize(("name", "promised"), pinned("traps"))
def test_a_trap_checkpoint_resumes_and_redoes_no_batch(cli, in_samples, name, promised):
    checkpoint = f"checkpoints/{name}.sqlite"
    forbid_redoing(checkpoint)
    run = cli("trap", *promised["flags"].split(), "--jobs", 1, "--checkpoint", checkpoint, "--json")
    assert {key: run.record[key] for key in promised["answer"]} == promised["answer"], run.err
    assert set(promised["keys"]) <= set(keys(checkpoint))


@pytest.mark.parametrize("path", stored("*.jsonl", "certificates/*.gz"))
def test_a_stored_certificate_is_valid(cli, path):
    assert {outcome.valid for outcome in check_file(path)} == {True}
    assert cli("check", path).code == 0


@pytest.mark.parametrize("path", stored("saved-game.json", "games/*.json"))
def test_a_saved_game_opens_whole(cli, tmp_path, path):
    again = tmp_path / "again.json"
    assert cli("play", "--load", path, stdin=f"save {again}\n").code == 0
    saved = json.loads(path.read_text())
    del saved["format"]
    assert saved.items() <= json.loads(again.read_text()).items()


def released(a, b=1, *, c=2, d=3): ...


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda a, b=1, e=0, *, d=3, f=0, c=2: 0, False),
        (lambda a=0, b=1, c=2, d=3: 0, False),
        (lambda a, *, c=2, d=3: 0, True),
        (lambda a, *, b=1, c=2, d=3: 0, True),
        (lambda a, b=1, /, *, c=2, d=3: 0, True),
        (lambda a, e=0, b=1, *, c=2, d=3: 0, True),
        (lambda z, b=1, *, c=2, d=3: 0, True),
        (lambda a, b=10, *, c=2, d=3: 0, True),
        (lambda a, b=1, *, c=0, d=3: 0, True),
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a, b=1, *, c=2, d=3, e: 0, True),
    ],
)
def test_only_an_addition_keeps_a_signature(later, breaks):
    assert bool(surface.broken(surface.describe(released), surface.describe(later))) == breaks


def test_only_an_addition_keeps_a_run():
    def faults(code=0, **record):
        old = surface.outcome(0, [{"verdict": "found", "steps": [{"n": 1}]}])
        return surface.broken(old, surface.outcome(code, [{"verdict": "found", **record}]))

    assert not faults(steps=[{"n": 2, "k": 2}], more=None)
    assert faults(steps=[{"n": "1"}]) and faults(steps=[{"k": 1}]) and faults(1, steps=[{"n": 1}])
