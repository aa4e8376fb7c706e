"""The smallest maximal position: the shortest game that two players could agree to play."""

from collections.abc import Iterator
from random import Random

from attrs import evolve

from sudoku_models import BadInput, Position
from sudoku_verify.commands.game.result import MaximalResult
from sudoku_verify.commands.game.run import Run
from sudoku_verify.evidence.certificates import claim_about, move_lists
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.search.annealing import anneal, two_squares
from sudoku_verify.search.nimbers.graph import MAX_CELLS, ConflictGraph
from sudoku_verify.search.nimbers.maximal import minimise

MAX_LEGAL_MOVES = 20_000
MAX_MOVES_FOR_A_MINIMUM = 64


def smallest_maximal(start: Position, run: Run) -> MaximalResult:
    """A search that is cut short is `unknown`, with the best position so far."""
    board, deadline, random = start.board, run.deadline, Random(run.seed)
    graph = ConflictGraph.of(start, MAX_LEGAL_MOVES)
    if graph is None:
        raise BadInput(
            f"--shortest takes up to {MAX_CELLS:,} cells and {MAX_LEGAL_MOVES:,} legal moves,"
            f" and this {board} has more"
        )
    question = MaximalResult(verdict=Verdict.UNKNOWN, board=board, start=start)

    def stages() -> Iterator[MaximalResult]:
        is_flat_and_empty = board.dimensions == 2 and not start.moves
        half = two_squares(board, graph, random, deadline) if is_flat_and_empty else []
        for best in anneal(graph, half, random, deadline):
            yield (known := _after(question, graph, best))
            run.progress(f"a maximal position of {known.size} moves")
        pivots = None
        if len(graph.moves) <= MAX_MOVES_FOR_A_MINIMUM:
            best, pivots = minimise(graph, best, deadline)
            yield (known := _after(question, graph, best))
        position, minimum = move_lists(known.position or ()), pivots is not None
        claim = claim_about(board, "maximal", position=position, minimum=minimum)
        if start.moves:
            claim["start"] = move_lists(start)
        cases = move_lists(graph.moves[i] for i in pivots or ())
        evidence = run.certify(claim, cases)
        yield evolve(known, verdict=Verdict.FOUND, evidence=evidence, minimum=minimum)

    return run.settle(question, stages())


def _after(known: MaximalResult, graph: ConflictGraph, played: list[int]) -> MaximalResult:
    moves = [*known.start.moves, *(graph.moves[number] for number in played)]
    return evolve(known, position=Position(known.start.board, moves), size=len(moves))
