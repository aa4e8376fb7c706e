"""Everything that is asked about one position, in stages that are each certified."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from math import inf
from typing import Any

from attrs import evolve

from sudoku_models import BadInput, Clash, Position
from sudoku_verify.commands.extend.core import core_of
from sudoku_verify.commands.extend.export import export_formula
from sudoku_verify.commands.extend.options import Request
from sudoku_verify.commands.extend.repair import Repairer
from sudoku_verify.commands.extend.result import ExtendResult, Source
from sudoku_verify.evidence.certificates import certify, certify_plain, claim_about, move_lists
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.evidence.verifying import verifying
from sudoku_verify.reading.boards import MAX_CELLS
from sudoku_verify.reading.values import Labels, Reading
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.work import Work
from sudoku_verify.search.extension.moves import sorted_moves
from sudoku_verify.search.extension.proper import Part, minimality, tally, uniqueness
from sudoku_verify.search.extension.search import Search, Solution, clashes, rows_of
from sudoku_verify.search.layout import layout_of

MAX_MOVES_TO_DIAGNOSE = 1 << 18

_SECONDS_FOR_TURNED_BOXES = 5.0


class Question:
    """`known` holds the fields of the result so far, and `certificates` the proof of each."""

    def __init__(
        self,
        entry: Position | Reading,
        request: Request,
        source: Source | None = None,
        keeps_certificates: bool = False,
    ) -> None:
        self.entry, self.request, self.board = entry, request, entry.board
        if self.board.cell_count > MAX_CELLS:
            raise BadInput(f"the {self.board} has more than {MAX_CELLS:,} cells, the limit")
        diagnoses = request.moves or request.repair
        if diagnoses and self.board.cell_count * self.board.side > MAX_MOVES_TO_DIAGNOSE:
            limit = f"{MAX_MOVES_TO_DIAGNOSE:,} moves, the limit for --moves and --repair"
            raise BadInput(f"the {self.board} has more than {limit}")
        self.keeps_certificates = keeps_certificates
        self.certificates: dict[str, bytes] = {}
        self.known: dict[str, Any] = {
            "verdict": Verdict.UNKNOWN,
            "board": self.board,
            "position": entry if isinstance(entry, Position) else entry.as_given,
            "source": source,
            "asked": request.asked,
            "symbols": entry.symbols if isinstance(entry, Reading) else None,
        }

    def answer(self, export: FileName | None = None, number: int = 1) -> ExtendResult:
        """`number` is the position's place in its batch."""
        deadline = Deadline(self.request.timeout)

        def run() -> ExtendResult:
            if export is not None:
                export_formula(self._position, self.request.engine, export, number, deadline)
            self._start(deadline)
            with verifying(self.request.verified, deadline):
                self._decide()
            return so_far()

        def so_far() -> ExtendResult:
            return ExtendResult(**self.known)

        return settle(deadline, run, so_far)

    @property
    def _position(self) -> Position:
        return self.entry if isinstance(self.entry, Position) else self.entry.position

    def _start(self, deadline: Deadline) -> None:
        self.layout = layout = layout_of(self.board)
        self.search = Search(layout, deadline, self.request.engine, self.request.seed)
        if isinstance(given := self.known["position"], Labels):
            self.clues, self.move_lists = layout.clues_in(given.labels), given.move_lists()
        else:
            self.clues, self.move_lists = layout.numbers(given), move_lists(given)

    def _decide(self) -> None:
        request, solution = self.request, self.search.solution(self.clues)
        self._check_stated(solution)
        # The model names a clash well, but is slow to find that there is none.
        is_legal = bool(solution) or self.layout.is_legal(self.clues)
        if solution:
            self._extendable(solution)
        elif not is_legal and (clash := self._position.clash()):
            self._illegal(clash)
        else:
            self._unextendable()
        if request.moves and is_legal:
            self.known["moves_complete"] = False
            self._learn("moves", sorted_moves(self.search, self.clues, solution))
        if request.repair:
            self._repair(solution)
        if not solution and self._extends_turned():
            self.known["extendable_turned"] = True

    def _learn(self, kind: str, *parts: Part) -> None:
        """Certify the parts as one claim, which replaces any earlier one of its kind."""
        claim = claim_about(self.board, kind, position=self.move_lists)
        fields: dict[str, Any] = {}
        evidence: list[Any] = []
        for part in parts:
            claim |= part.claim
            fields |= part.fields
            evidence += part.evidence
        if file := BytesIO() if self.keeps_certificates else None:
            granted = certify(claim, evidence, file, self.search.deadline)
        else:
            granted = certify_plain(claim, evidence, self.search.deadline)
        self._keep(kind, file, fields, granted)

    def _keep(
        self, kind: str, file: BytesIO | None, fields: dict[str, Any], granted: Evidence | None
    ) -> None:
        if file is not None:
            self.certificates[kind] = file.getvalue()
        self.known |= fields
        if "verdict" in fields:
            self.known["evidence"] = granted

    def _check_stated(self, solution: Solution | None) -> None:
        if isinstance(self.entry, Reading) and (stated := self.entry.solution) is not None:
            is_ours = solution is not None and stated == tuple(solution)
            fault = None if is_ours else self.entry.why_solution_is_wrong()
            self.known |= {"stated_solution_ok": fault is None, "stated_solution_fault": fault}

    def _extendable(self, solution: Solution) -> None:
        request, search, clues = self.request, self.search, self.clues
        rows = rows_of(solution, self.layout)
        parts = [Part({"solution_": rows}, {}, [rows])]
        if request.unique or request.minimal or request.count:
            self._learn("completion", *parts)
        if request.unique:
            parts.append(uniqueness(search, clues, solution))
        if request.minimal:
            parts.append(minimality(search, clues))
        if request.count:
            parts.append(tally(search, clues, request.count_limit))
        self._learn("completion", *parts, Part({"verdict": Verdict.EXTENDABLE}, {}, []))

    def _illegal(self, clash: Clash) -> None:
        core = Position(self.board, [clash.first, clash.second])
        fields = self._no_solution(Verdict.ILLEGAL, core=core, clash=clash, reason=str(clash))
        self._learn("clash", Part(fields, {}, [move_lists(core)]))

    def _unextendable(self) -> None:
        request, position = self.request, self._position
        file = BytesIO() if self.keeps_certificates else None
        core = core_of(position, self.search, inf if request.minimal else request.shrink, file)
        fields = self._no_solution(
            Verdict.UNEXTENDABLE, core=core.clues, core_minimal=core.minimal, reasons=core.reasons
        )
        spare = tuple(sorted(position.moves - core.clues.moves))
        if request.minimal and (spare or core.minimal):
            fields |= {"minimal": not spare, "spare": spare}
        self._keep("refutation", file, fields, core.evidence)

    def _no_solution(self, verdict: Verdict, **fields: Any) -> dict[str, Any]:
        if self.request.unique:
            fields["unique"] = False
        if self.request.count:
            fields |= {"count": 0, "count_complete": True}
        return fields | {"verdict": verdict}

    def _repair(self, solution: Solution | None) -> None:
        if pairs := sorted(clashes(self.layout, self.clues)):
            self._learn("clash", self._every_clash(pairs))
        else:
            self.known["clashes"] = ()
        if solution:
            self.known |= {"repair": (), "repair_smallest": True, "suspects": ()}
        elif not self.search.solution([]):
            claim = {"kind": "refutation", "position": []}  # no removal can help
            self._learn("repair", Part({"suspects": ()}, claim, self.search.steps([])))
        else:
            repairer = Repairer(self.search, self.clues)
            for part in repairer.repairs():
                self._learn("repair", part)
            if len(repairer.best) == 1:
                self._learn("suspects", repairer.suspects())
            else:
                self.known["suspects"] = ()

    def _every_clash(self, pairs: Sequence[tuple[int, int]]) -> Part:
        found = []
        for first, second in (map(self.layout.move, pair) for pair in pairs):
            self.search.deadline.check()
            others = self.board.groups_of(second.cell)
            group = next(group for group in self.board.groups_of(first.cell) if group in others)
            found.append(Clash(first, second, group))
        listed = [move_lists([clash.first, clash.second]) for clash in found]
        return Part({"clashes": tuple(found)}, {"pairs": listed}, listed[:1])

    def _extends_turned(self) -> bool:
        """Programs disagree on whether 2x3 boxes are two cells high or two wide."""
        board = self.board
        if (
            board.n == board.k
            or 1 in board.box_shape
            or not evolve(board, diagonals=False).is_plain
        ):
            return False
        layout = layout_of(evolve(board, n=board.k, k=board.n))
        search = evolve(self.search, layout=layout, work=Work.worth(_SECONDS_FOR_TURNED_BOXES))
        with suppress(Stopped):
            if solution := search.solution(self.clues):
                claim = claim_about(layout.board, "completion", position=self.move_lists)
                certify(claim, [rows_of(solution, layout)])
                return True
        return False
