"""Audit Lean's theorems: the only route to the evidence `formal`, and to the verified checker.

A build succeeds on `sorry`, on `native_decide` and on a new axiom, so it proves nothing by itself.
"""

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from attrs import frozen

from sudoku_verify.evidence.result import Evidence
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.solvers import lean
from sudoku_verify.solvers.lean import Message, Project

STANDARD_AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})

_AXIOMS = re.compile(r"'\S+' (?:depends on axioms: \[(.*)\]|does not depend on any axioms)", re.S)
_SOUNDNESS = "Sudoku.Proofs.Checker.Sound"
_COMMENT = re.compile(r"/-.*?-/|--[^\n]*", re.S)
# Each lets the code that runs differ from the code that a theorem speaks of.
_BANNED = re.compile(r"\b(unsafe|partial|implemented_by|extern|export|csimp|_unsafe_rec)\b")


@frozen
class Audit:
    """The statement as Lean prints it, the axioms behind its proof, and any objection."""

    printed: str | None
    axioms: tuple[str, ...]
    objection: str | None

    @property
    def evidence(self) -> Evidence | None:
        return Evidence.FORMAL if self.printed and self.objection is None else None


def audit(project: Project, modules: Sequence[str], names: Sequence[str]) -> list[Audit]:
    """For each name: does `Sudoku.Theorem.name` prove `Sudoku.Statement.name`, and from what?"""
    _require_plain_code(project.folder)
    project.build(modules)
    project.replay(modules)
    lines = [f"import {module}" for module in modules]
    first = len(lines) + 1
    for name in names:
        lines += [
            f"#print Sudoku.Statement.{name}",
            f"theorem audited.{name} : Sudoku.Statement.{name} := Sudoku.Theorem.{name}",
            f"#print axioms audited.{name}",
        ]
    messages = project.messages(lines)
    starts = range(first, len(lines), 3)
    return [
        _judged([m for m in messages if m.line < first or start <= m.line < start + 3], start)
        for start in starts
    ]


def audited_checker(deadline: Deadline, progress: Progress) -> Path:
    """The verified checker's program. It is built and audited once for each set of sources."""
    lean.require_lean()
    digest = sha256()
    for file in lean.files_of(lean.SOURCES):
        digest.update(sha256(file.read_bytes()).digest())
    program = lean.cache_folder() / f"check-{digest.hexdigest()[:32]}"
    if program.exists():
        return program
    with lean.cached_project(lean.SOURCES, deadline, progress) as project:
        if not program.exists():  # the run that held the project may have made it
            _audit_the_checker(project)
            (project.folder / ".lake/build/bin/check").replace(program)
    return program


def _audit_the_checker(project: Project) -> None:
    """The program makes the tables that `check` takes, with their proofs, so it is audited too."""
    project.version()
    _require_plain_code(project.folder)
    project.build(["check", _SOUNDNESS])
    project.replay(["Check", _SOUNDNESS])
    [theorem] = audit(project, [_SOUNDNESS], ["checker_sound"])
    messages = project.messages(["import Check", "#print axioms main"])
    _, to_the_program = _axioms("".join(message.text for message in messages))
    if objection := theorem.objection or to_the_program:
        raise Stopped(f"the verified checker fails its audit: {objection}")


def _require_plain_code(folder: Path) -> None:
    for file in lean.files_of(folder):
        code = _COMMENT.sub(" ", file.read_text("utf-8")) if file.suffix == ".lean" else ""
        if banned := _BANNED.search(code):
            raise Stopped(f"{file.relative_to(folder)} uses `{banned[0]}`, which the audit bans")


def _judged(messages: Sequence[Message], start: int) -> Audit:
    said = {message.line - start: message.text for message in messages if not message.is_error}
    if errors := [" ".join(message.text.split()) for message in messages if message.is_error]:
        return Audit(said.get(0), (), f"Lean has no proof of this statement: {errors[0]:.300}")
    return Audit(said.get(0), *_axioms(said.get(2, "")))


def _axioms(said: str) -> tuple[tuple[str, ...], str | None]:
    """What `#print axioms` lists, and any objection to that."""
    listed = _AXIOMS.fullmatch(said.strip())
    if listed is None:
        return (), "Lean lists no axioms"
    axioms = tuple(re.findall(r"[^\s,]+", listed[1] or ""))
    if "sorryAx" in axioms:
        return axioms, "the proof has a gap, marked `sorry`"
    if others := [axiom for axiom in axioms if axiom not in STANDARD_AXIOMS]:
        return axioms, f"the proof rests on further axioms: {', '.join(others)}"
    return axioms, None
