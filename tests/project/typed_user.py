"""A user's program. `test_install.py` type-checks and runs it against an installed wheel."""

from typing import assert_type

import sudoku_verify
from sudoku_verify import (
    Board,
    Move,
    ObligationOutcome,
    Position,
    RowFill,
    Verdict,
    extend,
    game,
    prove,
    read_layouts,
    theorems,
)

assert_type(sudoku_verify.__version__, str)
assert sudoku_verify.infinite.InfiniteBoard().finite_side is None
assert assert_type(game(Board(2)).nimber, int | None) == 0
assert assert_type(game(Board(2), shortest=True).size, int | None) == 8
proof = prove(RowFill(Move.of(1, 1, 1)), Board(2, 3))
assert assert_type(proof.obligations, tuple[ObligationOutcome, ...])
assert extend(Position(Board(2), [Move.of(1, 1, 1)])).verdict is Verdict.EXTENDABLE
assert len(list(read_layouts("1122112233443344"))) == 1
assert "Mirror is safe" in theorems("mirror-even", timeout=0)[0].statement
try:
    _ = sudoku_verify.misspelt  # type: ignore[attr-defined]
except AttributeError:
    pass
else:
    raise AssertionError("a misspelt name exists")
