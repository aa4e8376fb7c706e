import io
import json
import os
import signal
from functools import cache
from pathlib import Path
from typing import NamedTuple

import hypothesis
import pytest
from jsonschema import Draft202012Validator

from sudoku_verify.cli.app import run
from sudoku_verify.render.schema import result_schema
from sudoku_verify.search import kernel

ROOT = Path(__file__).parent.parent

if not kernel.IS_COMPILED:
    os.environ["SUDOKU_VERIFY_UNCOMPILED"] = "1"  # or every command would say so
RECORDS_TO_VALIDATE = 4  # of each run: a batch has thousands, and each takes milliseconds

hypothesis.settings.register_profile(
    "seeded",
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_works():
    """A shell's background job ignores SIGINT, and so would every command that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        [record] = self.records
        return record


@pytest.fixture(scope="session")
def require_schema():
    """Hold a record to the schema of the classes as they are, which test_schema.py publishes."""
    schema = result_schema()

    @cache
    def validator(command):
        def is_for_it(kind):
            properties = schema["$defs"][kind["$ref"].rpartition("/")[2]]["properties"]
            return properties["command"].get("const", command) == command

        return Draft202012Validator(schema | {"anyOf": list(filter(is_for_it, schema["anyOf"]))})

    return lambda record: validator(record["command"]).validate(record)


@pytest.fixture
def cli(capsys, monkeypatch, require_schema):
    """Run a command line in this process: cli("prove", "-n", 3, stdin="...")."""
    monkeypatch.setenv("COLUMNS", "80")

    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        code = run([str(argument) for argument in arguments])
        done = Run(code, *capsys.readouterr())
        if "--json" in arguments and "--help" not in arguments:
            for line in done.out.splitlines()[:RECORDS_TO_VALIDATE]:
                require_schema(json.loads(line))
        return done

    return call


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def corpus():
    """Public puzzle files with known answers, which are kept outside the repository."""
    folder = ROOT.parent / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the public corpus is not beside this checkout")
    return folder
