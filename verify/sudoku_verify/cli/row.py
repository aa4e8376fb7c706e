"""The process of one ledger row: `python -m sudoku_verify.cli.row PARENT ARGUMENT...`.

It runs the command line, and writes a line of JSON for each result, a failure included.
"""

import json
import os
import sys

from sudoku_verify.cli.app import main
from sudoku_verify.evidence.result import Result
from sudoku_verify.render.json import record_of
from sudoku_verify.runtime.children import end_with


def serve() -> None:
    end_with(int(sys.argv.pop(1)))
    # Whatever else is printed, say by a user's Spoiler, must not pass for a result.
    with os.fdopen(os.dup(1), "w", buffering=1) as ledger:
        os.dup2(2, 1)

        def send(result: Result, command: str) -> None:
            record = record_of(result) | {"command": command}
            print(json.dumps([record, result.exit_code, result.unmet]), file=ledger)

        main(send)


if __name__ == "__main__":
    serve()
