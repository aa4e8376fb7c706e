"""Install the project as users do. These need a package index: run them with `-m install`."""

import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.install


@pytest.fixture(autouse=True)
def nothing_of_this_checkout(monkeypatch):
    for name in ("PYTHONPATH", "SUDOKU_VERIFY_UNCOMPILED"):
        monkeypatch.delenv(name, raising=False)


def finished(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def run(folder, *command):
    return finished(folder, *command).stdout


def says_it_is_slower(folder):
    done = finished(folder, ".venv/bin/sudoku-verify", "trap", "-n", "2", "--shortest")
    assert "SPOILER-WINS (certified)" in done.stdout
    return "slower" in done.stderr


def install(folder, requirement):
    run(folder, sys.executable, "-m", "venv", ".venv")
    run(folder, ".venv/bin/pip", "install", "-q", requirement)


def assert_the_three_jobs_run(folder):
    jobs = {"prove -n 3": "proved", "unextendable": "found", "fuzz --examples 2": "agree"}
    for job, verdict in jobs.items():
        output = run(folder, ".venv/bin/sudoku-verify", *job.split(), "--json")
        assert json.loads(output)["verdict"] == verdict


def test_a_git_url_installs_and_runs_the_three_jobs(root, tmp_path):
    install(tmp_path, f"git+{root.resolve().as_uri()}")
    assert_the_three_jobs_run(tmp_path)
    assert not says_it_is_slower(tmp_path)


def test_an_install_with_no_compiler_works_and_says_that_it_is_slower(root, tmp_path, monkeypatch):
    monkeypatch.setenv("CC", os.fspath(tmp_path / "no-such-compiler"))
    run(tmp_path, "git", "clone", "-q", root, "clone")
    install(tmp_path, "--editable=clone")
    assert says_it_is_slower(tmp_path)


def test_a_wheel_runs_the_three_jobs_its_ledger_and_the_manuals_ci_recipe(root, tmp_path):
    # The wheel is built from the source archive, so that both are tried.
    run(root, sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path)
    run(tmp_path, sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", *tmp_path.glob("*.gz"))
    install(tmp_path, *tmp_path.glob("*.whl"))
    assert_the_three_jobs_run(tmp_path)
    assert not says_it_is_slower(tmp_path)
    shipped = run(tmp_path, ".venv/bin/sudoku-verify", "claims", "--only", "minimum-3x3")
    assert "(certified): minimum-3x3" in shipped

    program = shutil.copy(root / "tests/project/typed_user.py", tmp_path)
    run(tmp_path, ".venv/bin/python", program)
    typed = ["--strict", "--python-executable", ".venv/bin/python", program]
    run(tmp_path, sys.executable, "-m", "mypy", *typed)

    page = (root / "docs/ci.md").read_text()
    for name, text in re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```', page, re.M | re.S):
        (tmp_path / name).write_text(text)
    for step in re.findall(r"- run: (\.venv/.*)", page):
        run(tmp_path, "bash", "-ec", step)
    for report in ("claims.xml", "tests.xml"):
        suite = ElementTree.parse(tmp_path / report).find("testsuite")
        assert int(suite.get("tests")) >= 3
        assert (suite.get("failures"), suite.get("errors")) == ("0", "0")

    strategy = tmp_path / "left-right.toml"
    strategy.write_text(strategy.read_text().replace("N + 1 - x", "x"))
    with pytest.raises(AssertionError, match="NOT AS EXPECTED"):
        run(tmp_path, ".venv/bin/pytest")
