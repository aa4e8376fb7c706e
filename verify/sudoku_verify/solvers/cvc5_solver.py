"""cvc5, the second prover. It runs in a child process, since nothing else can interrupt it."""

import json
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from sudoku_models import BadInput
from sudoku_verify.runtime.children import end_with, python_child, run_child
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Disagreement

_OPTIONS = {
    "full-saturate-quant": "true",
    "produce-proofs": "true",
    "check-proofs": "true",
    # Without these two, `check-proofs` looks at very little.
    "proof-check": "lazy",
    "check-proofs-complete": "true",
}
_RESOURCES_A_SCRIPT = 4_000_000
"""cvc5's own count of work, of which it does from 10,000 to 300,000 a second."""
_GAP_IN_THE_PROOF = "The proof was incomplete"
"""cvc5 aborts with these words if it cannot justify a step. That is no opinion, either way."""


def require_cvc5() -> None:
    if find_spec("cvc5") is None:
        raise BadInput("a cross-check needs cvc5: install this package with its `cvc5` extra")


def answers(scripts: Sequence[str], deadline: Deadline = NEVER) -> list[str]:
    """`sat`, `unsat` or `unknown` for each SMT-LIB script. cvc5 checks its own proofs."""
    require_cvc5()
    given = json.dumps(scripts).encode()
    child = run_child(python_child(__name__), lambda _: deadline.check(), given=given)
    words = child.stdout.split()
    if _GAP_IN_THE_PROOF in child.stderr:
        return [*words, "unknown", *answers(scripts[len(words) + 1 :], deadline)]
    if child.returncode or len(words) != len(scripts):
        raise Disagreement(f"cvc5 failed: {child.stderr.strip()[-300:]}")
    return words


def _answer(script: str) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    for option, value in _OPTIONS.items():
        solver.setOption(option, value)
    solver.setOption("rlimit-per", str(_RESOURCES_A_SCRIPT))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    if "(error" in output:
        raise RuntimeError(output)
    return output.split()[0]


if __name__ == "__main__":
    end_with(int(sys.argv[1]))
    for each in json.load(sys.stdin):
        sys.stdout.write(_answer(each) + "\n")
        sys.stdout.flush()  # so that an abort loses no earlier answer
