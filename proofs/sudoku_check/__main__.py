"""`python -m sudoku_check FILE...`: exit 0 if all are valid, 1 if not, 2 if one is malformed,
and 3 if the machine runs out of memory or of file handles."""

import sys

from sudoku_check import Malformed, check_file


def main(paths: list[str]) -> int:
    if not paths or paths[0] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        return 0 if paths else 2
    worst = 0
    for path in paths:
        try:
            for outcome in check_file(path):
                print(f"{path}: {'valid' if outcome.valid else 'INVALID'}: {outcome.statement}")
                if not outcome.valid:
                    print(f"  because {outcome.reason}")
                    worst = max(worst, 1)
        except Malformed as error:
            print(f"error: {path}: {error}", file=sys.stderr)
            worst = max(worst, 2)
        except (MemoryError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else "there is too little memory"
            print(f"unknown: {path}: {cause}", file=sys.stderr)
            worst = 3
    return worst


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        # Python's own exit code for a crash is 1, which here means "invalid".
        print(f"internal error: {error!r}", file=sys.stderr)
        sys.exit(4)
