"""The `cli` fixture holds every command's --json to the schema. These tests are of the schema."""

import json

import pytest
from jsonschema import Draft202012Validator, ValidationError

from sudoku_verify.cli.app import COMMANDS
from sudoku_verify.render.schema import result_schema

PUBLISHED = "docs/results.schema.json"


def test_the_published_schema_is_not_stale(cli, root):
    is_fresh = json.loads((root / PUBLISHED).read_text()) == json.loads(cli("schema").out)
    assert is_fresh, f"run: sudoku-verify schema > {PUBLISHED}"


def test_it_is_a_schema_and_covers_every_command_that_gives_results():
    schema = result_schema()
    Draft202012Validator.check_schema(schema)
    fields = (kind.get("properties", {}) for kind in schema["$defs"].values())
    covered = {each["command"].get("const") for each in fields if "command" in each}
    assert covered - {None} == set(COMMANDS) - {"starter", "play", "schema"}


@pytest.mark.parametrize(
    "damage",
    [
        {"verdict": "yes"},
        {"solution": [["1"]]},
        {"position": [[1, 1]]},
        {"surprise": 1},
        {"command": "trap"},
    ],
    ids=str,
)
def test_a_damaged_record_does_not_fit(cli, require_schema, damage):
    record = cli("extend", "r1c1=1", "-n", 2, "--extra", "disjoint", "--json").record
    Draft202012Validator(result_schema()).validate(record)
    with pytest.raises(ValidationError):
        require_schema(record | damage)
