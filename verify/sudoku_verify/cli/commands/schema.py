"""`sudoku-verify schema`."""

import json

from sudoku_verify.cli import console


def command() -> None:
    """Print the JSON Schema of what --json prints."""
    from sudoku_verify.render.schema import result_schema

    console.show(json.dumps(result_schema(), indent=1) + "\n")
