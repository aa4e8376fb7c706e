"""The verified checker accepts what is stored, refuses forgeries, and agrees with the other."""

import gzip
import json
import shutil
import subprocess
from collections import Counter
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from sudoku_check import Malformed, check_claim, kinds
from sudoku_check.certificate import read_file
from sudoku_verify import Evidence
from sudoku_verify.evidence.audit import audited_checker
from sudoku_verify.evidence.certificates import judge
from sudoku_verify.evidence.verifying import verifying
from sudoku_verify.runtime.deadline import NEVER, silent

pytestmark = pytest.mark.skipif(not shutil.which("lake"), reason="Lean's lake is not installed")

ROOT = Path(__file__).parents[2]
FILES = sorted(
    [*ROOT.glob("proofs/certificates/*"), *ROOT.glob("tests/samples/v1/**/*.jsonl*")],
)
CLASH = '"kind":"clash","n":2,"k":2,"position":[[1,1,1],[1,2,1]]'
SIDES = ["first", "second", "solver", "spoiler"]


@pytest.fixture(scope="module")
def certificates():
    """Those that both checkers follow."""
    found = [(claim, list(lines)) for file in FILES for claim, lines in read_file(file)]
    return [(claim, lines) for claim, lines in found if claim["kind"] != "strategy"]


def program(text):
    """The verdict on each certificate, from Lean alone, and the exit code."""
    command = [audited_checker(NEVER, silent)]
    run = subprocess.run(command, input=text, capture_output=True, check=False)
    return [line.split("\t")[0] for line in run.stdout.decode().splitlines()], run.returncode


def test_it_accepts_every_stored_certificate_of_every_kind_in_the_same_words(certificates):
    accepted = set()
    with verifying(True):
        for claim, lines in certificates:
            outcome, evidence = judge(claim, lines)
            assert evidence is (Evidence.VERIFIED if outcome.valid else None)
            assert outcome.statement == check_claim(claim, []).statement
            accepted |= {claim["kind"]} if outcome.valid else set()
    modules = Path(kinds.__file__).parent.glob("[a-z]*.py")
    assert accepted == {module.stem.replace("_", "-") for module in modules}


def test_the_program_reads_a_file_by_itself():
    text = gzip.decompress(
        (ROOT / "proofs/certificates/trap-2x2-solver-first.jsonl.gz").read_bytes()
    )
    assert program(text) == (["valid", "valid"], 0)
    assert program(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n")) == (["valid", "valid"], 0)
    assert program(text.replace(b'"moves":2', b'"moves":1', 1)) == (["invalid", "valid"], 1)
    assert program(b"") == ([], 1)


def test_it_reads_a_claim_strictly():
    faults = [
        f'{CLASH},"n":2',
        f'{CLASH},"\\u006e":2',
        f'{CLASH},"note":1',
        f'{CLASH},"diagonals":1',
        f'{CLASH},"dimensions":2.0',
        f'{CLASH},"dimensions":02',
        f'{CLASH},"groups":[[[1,1],[1,1]]]',
        f'{CLASH},"regions":[[1,1,1,1],[1,2,2,2],[3,3,3,3],[4,4,4,4]]',
        f"{CLASH},",
        f'{CLASH}}},"more":{{',
        f"{CLASH}}}}} {{{{",
        CLASH.replace("[1,2,1]", "[1,2,1],[1,2,1]"),
        CLASH.replace("[1,2,1]", "[1,2,1],[1,5,1]"),
        CLASH.replace("[1,2,1]", "[1,2,1],[2,1]"),
        CLASH.replace("clash", "crash"),
    ]
    lines = (
        f'{{"format":1,"claim":{{{claim}}}}}\n[[1,1,1],[1,2,1]]\n' for claim in [CLASH, *faults]
    )
    said = [program(certificate.encode())[0] for certificate in lines]
    assert said == [["valid"]] + [["malformed"]] * len(faults)


def test_the_words_of_a_pairing_show_its_tables():
    claim = {"kind": "pairing", "n": 1, "k": 2, "opening": []}
    cells = [[2, 2], [2, 1], [1, 2], [1, 1]]
    with verifying(True):
        outcome, _ = judge(claim | {"strategy": {"cells": cells, "labels": [2, 1]}}, [])
    assert "with r2c2 r2c1 r1c2 r1c1 and the labels with 2 1" in outcome.statement


def places(value):
    """Each list or object within a value, with each of its keys."""
    if isinstance(value, list | dict):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            yield from places(value[key])


def altered(value, rng):
    """Mostly a near miss, and now and then a value of another type."""
    if rng.random() < 0.08:
        return rng.choice([None, True, -1, 0, 1.0, "", [], {}, [value], 10**20])
    match value:
        case bool():
            return not value
        case int():
            return value + rng.choice([-2, -1, 1, 2])
        case str():
            return rng.choice([*SIDES, "mirror", "complement", value[::-1]])
        case [_, *_]:
            index = rng.randrange(len(value))
            fewer = value[:index] + value[index + 1 :]
            return rng.choice([fewer, fewer, [*value, value[index]], [*fewer, value[index]]])
        case dict():
            dropped = rng.choice(list(value))
            return {key: item for key, item in value.items() if key != dropped}
    return value


def forged(certificate, rng):
    """One change to the claim, to the board's rules, to the list of lines or to one line."""
    claim, lines = deepcopy(certificate[0]), list(certificate[1])
    target = rng.random()
    if target < 0.1:
        cell = [rng.randint(1, claim["n"] * claim["k"]) for _ in range(4)]
        rules = [{"diagonals": not claim.get("diagonals")}, {"groups": [[cell[:2], cell[2:]]]}]
        return claim | rng.choice(rules), lines
    if target < 0.2:
        return claim, rng.choice([lines[:-1], altered(lines, rng) if lines else [0]]) or []
    index = rng.randrange(len(lines)) if lines and target > 0.5 else None
    box = [claim if index is None else deepcopy(lines[index])]
    holder, key = rng.choice(list(places(box)))
    holder[key] = altered(holder[key], rng)
    if index is None:
        return box[0], lines
    return claim, [*lines[:index], box[0], *lines[index + 1 :]]


def fuzz(certificates, rng, trials):
    """`judge` raises `Disagreement` wherever the two differ."""
    small = {}
    for certificate in certificates:
        if len(json.dumps(certificate)) < 8000:
            small.setdefault(certificate[0]["kind"], []).append(certificate)
    verdicts = Counter()
    with verifying(True):
        for kind, of_kind in small.items():
            for _ in range(trials):
                claim, lines = forged(rng.choice(of_kind), rng)
                try:
                    outcome, _ = judge(claim, lines if isinstance(lines, list) else [lines])
                    verdicts[kind, outcome.valid] += 1
                except Malformed:
                    verdicts[kind, None] += 1
    return verdicts


def test_the_two_checkers_agree_on_altered_certificates(certificates):
    verdicts = fuzz(certificates, Random(1), 80)
    for kind in {kind for kind, _ in verdicts}:
        assert verdicts[kind, False] > 5
    assert sum(count for (_, valid), count in verdicts.items() if valid) > 20
