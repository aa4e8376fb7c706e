"""Z3, with a hard deadline, a budget of work and a prompt Ctrl-C."""

import math
import re
from threading import Event, Thread

import z3

from sudoku_verify.arguments import require_type
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.threads import Z3_TURN
from sudoku_verify.runtime.work import Work

BOOLEAN = "boolean"
"""In place of a logic: the SAT solver alone. Rewriting first can make a circuit 20 times slower."""

_STEPS_A_UNIT = 8
"""Z3 counts its own steps, as `rlimit`. Our searches take from 1 to 16 of them a microsecond."""
_MOST_STEPS = 2**32 - 1
_POLL_SECONDS = 0.05
_GRACE_POLLS = 6
_NEUTRAL = {"and": "true", "or": "false", "+": "0", "*": "1"}

# The garbage collector frees terms in any thread, whoever's turn it is.
with Z3_TURN:
    z3.Z3_enable_concurrent_dec_ref(z3.main_ctx().ref())


class Z3Solver:
    """Takes and gives terms of Z3's main context, but solves in a context of its own.

    Z3's time-out is no hard limit, so `check` runs in a thread that can be left behind. That is
    safe only if nothing else uses the thread's context.
    """

    def __init__(self, logic: str | None = None, *, seed: int = 0, **options: bool) -> None:
        require_type("the seed", seed, int)
        self._context = z3.Context()
        if logic == BOOLEAN:
            self._solver = z3.Tactic("sat", self._context).solver()
        else:
            self._solver = (
                z3.SolverFor(logic, self._context) if logic else z3.Solver(ctx=self._context)
            )
        # Z3's own handler would swallow Ctrl-C and answer `unknown`.
        self._solver.set(ctrl_c=False, random_seed=seed % 2**32, **options)

    def add(self, *formulas: z3.BoolRef) -> None:
        self._solver.add(z3.And(*formulas, z3.main_ctx()).translate(self._context))

    def add_text(self, smtlib: str) -> None:
        """Declarations and assertions as text, which is far faster than term by term."""
        self._solver.from_string(smtlib)

    def push(self) -> None:
        self._solver.push()

    def pop(self) -> None:
        self._solver.pop()

    def check(self, *, deadline: Deadline = NEVER, work: Work | None = None) -> bool | None:
        """Whether the formulas are satisfiable, or None if Z3 gives up.

        The search is charged to `work`, and raises `OutOfWork` if that does not suffice.
        After `OutOfTime` or Ctrl-C, this solver must not be used again.
        """
        work, before = work or Work(), self._steps()
        work.check()
        steps = work.left * _STEPS_A_UNIT
        self._solver.set(rlimit=math.ceil(steps) if steps < _MOST_STEPS else 0)
        answer = self._search(deadline)
        work.charge(math.ceil((self._steps() - before) / _STEPS_A_UNIT))
        if answer is None:
            work.check()
        return answer

    def model(self) -> z3.ModelRef:
        """Read it with `model.eval(term, model_completion=True)`: a free variable has no entry."""
        return self._solver.model().translate(z3.main_ctx())

    def _steps(self) -> int:
        return int(getattr(self._solver.statistics(), "rlimit_count", 0))

    def _search(self, deadline: Deadline) -> bool | None:
        deadline.check()
        answers: list[object] = []
        done = Event()

        def search() -> None:
            try:
                answers.append(self._solver.check())
            except z3.Z3Exception:
                answers.append(z3.unknown)
            finally:
                done.set()
                with Z3_TURN:
                    Z3_TURN.notify_all()

        Thread(target=search, name="z3", daemon=True).start()
        try:
            with Z3_TURN:
                while not Z3_TURN.wait_for(done.is_set, min(_POLL_SECONDS, deadline.remaining)):
                    deadline.check()
        finally:
            self._stop(done)
        return True if answers == [z3.sat] else False if answers == [z3.unsat] else None

    def _stop(self, done: Event) -> None:
        # An interrupt that arrives before the search has begun is lost, so repeat it.
        for _ in range(_GRACE_POLLS):
            if done.is_set():
                return
            self._context.interrupt()
            done.wait(_POLL_SECONDS)


def smtlib(*formulas: z3.BoolRef) -> str:
    """A standalone script that asks whether the formulas are satisfiable."""
    solver = z3.Solver()
    solver.add(*formulas)
    lines = solver.to_smt2().splitlines()
    body = [line for line in lines if not line.startswith((";", "(set-info"))]
    return _strict("\n".join(["(set-logic ALL)", *body, ""]))


def _strict(script: str) -> str:
    """Z3 prints `and`, `or`, `+` and `*` with one argument or none. The standard wants two."""
    tokens = re.findall(r"\|[^|]*\||[()]|[^\s()]+|\s+", script)
    opened: list[int] = []
    lengths = [0]  # of each list that is open, so far
    for i, token in enumerate(tokens):
        if token == ")":
            first, length = opened.pop(), lengths.pop()
            if length <= 2 and (neutral := _NEUTRAL.get(tokens[first + 1])):
                tokens[i] = f" {neutral}" * (3 - length) + ")"
        elif not token.isspace():
            if token in _NEUTRAL and lengths[-1] > 0:
                tokens[i] = _NEUTRAL[token]
            lengths[-1] += 1
            if token == "(":
                opened.append(i)
                lengths.append(0)
    return "".join(tokens)
