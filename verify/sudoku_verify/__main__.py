"""The program: `sudoku-verify`, or `python -m sudoku_verify`."""

import sys

from sudoku_verify.runtime.errors import shortage_in


def main() -> None:
    """Python exits 1 if it cannot load a module, and that would read as a no."""
    try:
        from sudoku_verify.cli import app
    except Exception as error:
        shortage = shortage_in(error)
        sys.stderr.write(f"unknown: {shortage}\n" if shortage else f"internal error: {error!r}\n")
        sys.exit(3 if shortage else 4)
    app.main()


if __name__ == "__main__":
    main()
