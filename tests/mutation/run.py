"""Mutation testing: `python -m tests.mutation.run [FILE...]`. It prints each survivor.

The tests are collected once. A forked child swaps in one function's mutated code, and runs the
tests that reach that line, cheapest first. That spares an import and a collection for each mutant,
and reaches the properties and methods of decorated classes, where the rules live.
"""

import argparse
import gc
import os
import pickle
import random
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType

import hypothesis
import pytest
from _pytest.runner import runtestprotocol

from tests.mutation.mutants import mutants_of

ROOT = Path(__file__).parents[2]
TARGETS = [
    "proofs/sudoku_check/**/[a-z]*.py",
    *(f"models/sudoku_models/{name}.py" for name in ("board", "move", "position", "games")),
    *(f"models/sudoku_models/{name}.py" for name in ("strategies", "symmetry", "solutions")),
    *(f"models/sudoku_models/{name}.py" for name in ("evaluation", "rule_play", "referee")),
    "verify/sudoku_verify/encoding/**/[a-z]*.py",
]
TESTS = [
    "tests/check",
    "tests/models",
    "tests/verify/encoding",
    "tests/verify/prove/test_prove.py",
    "tests/verify/prove/test_every_dimension.py",
    "tests/verify/prove/row_fill",
    "tests/verify/infinite/test_infinite_prove.py",
    "tests/verify/synthesize",
    "tests/verify/test_arguments.py",
    "tests/verify/fuzz/test_properties.py",
]


def in_child(work):
    """The result of `work()` in a forked process, or None if that dies."""
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        data = pipe.read()
    os.waitpid(pid, 0)
    return pickle.loads(data) if data else None


def warm_up():
    """Do once what every child would: Hypothesis' first run reads all the sources."""
    hypothesis.given(hypothesis.strategies.integers())(lambda _: None)()
    gc.freeze()  # or a child's collector would copy every page


def passes(item):
    return not any(report.failed for report in runtestprotocol(item, log=False))


def reach(item, files):
    """Whether a test passes, its cost, and the lines of `files` that it runs."""
    lines = set()

    def on_line(frame, event, argument):
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return on_line

    started = time.process_time()
    sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename in files else None)
    return passes(item), time.process_time() - started, lines


def code_named(code, mutant):
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            if (inner.co_qualname, inner.co_firstlineno) == (mutant.function, mutant.first_line):
                return inner
            if found := code_named(inner, mutant):
                return found
    return None


def killer(function, code, tests):
    """The index of the first test that fails, or -1. A hang ends the process."""
    function.__code__ = code
    for index, (item, cost) in enumerate(tests):
        signal.setitimer(signal.ITIMER_VIRTUAL, 2 + 3 * cost)
        if not passes(item):
            return index
    return -1


def ranked(items, costs, scores):
    """Cheap tests and proven killers first. The cases of one test are alike, so they take turns."""
    prices = {item: (costs[item] + 0.01) / (1 + scores[item]) ** 2 for item in items}
    taken = Counter()
    for item in sorted(items, key=prices.get):
        taken[item.originalname] += 1
        prices[item] *= taken[item.originalname]
    return sorted(items, key=prices.get)


class Mutator:
    def __init__(self, files, options):
        self.files, self.options = files, options

    def pytest_collection(self):
        phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
        hypothesis.settings.register_profile("mutation", hypothesis.settings(), phases=phases)
        hypothesis.settings.load_profile("mutation")

    def pytest_runtestloop(self, session):
        for file in self.files:
            import_module(".".join(Path(file).relative_to(ROOT).with_suffix("").parts[1:]))
        functions = {
            (f.__code__.co_filename, f.__code__.co_qualname, f.__code__.co_firstlineno): f
            for f in gc.get_objects()
            if isinstance(f, FunctionType)
        }
        warm_up()
        costs, reaching = {}, defaultdict(set)
        for item in session.items:
            passed, costs[item], lines = in_child(lambda item=item: reach(item, set(self.files)))
            if not passed:
                print(f"Left out, as it fails without a mutant: {item.nodeid}", flush=True)
            for line in lines if passed else ():
                reaching[line].add(item)
        killed = total = 0
        for file in self.files:
            kills, tried = self.mutate(file, functions, costs, reaching)
            print(f"{Path(file).relative_to(ROOT)}: {kills} of {tried} killed", flush=True)
            killed, total = killed + kills, total + tried
        print(f"Score: {killed} of {total} mutants killed ({killed / total:.1%})")
        return True

    def mutate(self, file, functions, costs, reaching):
        scores = Counter()
        killed = tried = 0
        earlier = self.options.again.read_text().splitlines() if self.options.again else None
        draw = random.Random(f"{self.options.seed} {Path(file).relative_to(ROOT).as_posix()}")
        for mutant in mutants_of(Path(file).read_text()):
            place = f"{Path(file).name}:{mutant.lines[-1]} {mutant.function}"
            survival = f"  SURVIVED {place}: {mutant.before}  ->  {mutant.after}"
            if draw.random() >= self.options.share or (earlier and survival not in earlier):
                continue
            function = functions[file, mutant.function, mutant.first_line]
            code = code_named(compile(mutant.module, file, "exec"), mutant)
            items = {item for line in mutant.lines for item in reaching[file, line]}
            tests, spent = [], 0
            for item in ranked(items, costs, scores):
                if spent < self.options.seconds:
                    tests.append((item, costs[item]))
                    spent += costs[item]
            index = in_child(lambda f=function, c=code, t=tests: killer(f, c, t))
            tried, killed = tried + 1, killed + (index != -1)
            if index == -1:
                print(survival, flush=True)
            elif index is not None:
                scores[tests[index][0]] += 1
        return killed, tried


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="the files to mutate")
    parser.add_argument("--tests", nargs="+", default=TESTS, help="the tests that may kill them")
    parser.add_argument("--seconds", type=float, default=6, help="of tests, for one mutant")
    parser.add_argument("--share", type=float, default=1, help="of the mutants, drawn at random")
    parser.add_argument("--seed", type=int, default=0, help="for that draw")
    parser.add_argument("--again", type=Path, help="an earlier output, to try only its survivors")
    options = parser.parse_args()
    named = [path.resolve() for path in options.files]
    files = named or sorted(path for pattern in TARGETS for path in ROOT.glob(pattern))
    tests = [str(ROOT / name) for name in options.tests]
    quiet = ["-qq", "--tb=no", "-p", "no:cacheprovider", "--disable-warnings"]
    sys.exit(pytest.main([*quiet, *tests], plugins=[Mutator(list(map(str, files)), options)]))
