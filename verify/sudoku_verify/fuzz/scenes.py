"""Short games of a rule file in the model, to which the forms of a proof are then held."""

from collections.abc import Mapping, Sequence, Set
from functools import reduce

from attrs import evolve, frozen
from hypothesis import strategies as st

from sudoku_models import Board, Move, Position
from sudoku_models.evaluation import value_of
from sudoku_models.expressions import Expression
from sudoku_models.formulas import Node
from sudoku_models.rule_play import Decision, decide, scope_of
from sudoku_models.rule_strategy import STATE_NAMES, RuleStrategy
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.rule_generators import strategy_of

_MOST_STEPS = 5


@frozen
class Moment:
    """A state of play: a position, the opponent's last move and the memory."""

    position: Position
    last: Move | None
    memory: Mapping[str, int]

    def value(self, tree: Node) -> int | None:
        try:
            return value_of(tree, scope_of(self.position, self.last, self.memory))
        except ZeroDivisionError:
            return None

    def renamed(self, labels: Sequence[int], entries: Set[str]) -> "Moment":
        """With label i called `labels[i - 1]`, in these `entries` of the memory too."""
        moves = (_renamed(move, labels) for move in self.position)
        changes = {name: (0, *labels)[self.memory[name]] for name in entries & self.memory.keys()}
        last = self.last and _renamed(self.last, labels)
        return Moment(Position(self.position.board, moves), last, {**self.memory, **changes})


@frozen
class Step:
    """A move of the opponent's, or a `decision` of the rules. Nothing is `after` an illegal one."""

    move: Move | None
    decision: Decision | None
    after: Moment | None


@frozen
class Scene:
    """Steps by either side in any order, so as to cover every order of turns."""

    strategy: RuleStrategy
    start: Position
    steps: tuple[Step, ...] = ()

    @property
    def moments(self) -> list[Moment]:
        first = Moment(self.start, None, dict(self.strategy.memory))
        return [first, *(step.after for step in self.steps if step.after)]

    def then(self, move: Move | None) -> "Scene":
        """With one more step: this move of the opponent's or, without one, the strategy's."""
        now, decision = self.moments[-1], None
        if move is None:
            decision = decide(self.strategy, now.position, now.last, now.memory)
            move, now = decision.move, evolve(now, memory=decision.memory)
        else:
            now = evolve(now, last=move)
        after = None
        if move is not None and now.position.allows(move):
            after = evolve(now, position=now.position.play(move))
        return evolve(self, steps=(*self.steps, Step(move, decision, after)))

    def renamed(self, labels: Sequence[int], entries: Set[str]) -> "Scene":
        """From the empty board. A decision keeps its rule, which is all that is read of it."""
        steps = []
        for step in self.steps:
            move = step.move and _renamed(step.move, labels)
            steps.append(
                Step(move, step.decision, step.after and step.after.renamed(labels, entries))
            )
        return evolve(self, steps=tuple(steps))


@frozen
class Case:
    """A form takes up the scene after so many steps, or at its own start if `cut` is None.

    The `formulas` are asked of the scene's last moment.
    """

    scene: Scene
    cut: int | None
    formulas: Sequence[Node] = ()


@st.composite
def scenes(draw: st.DrawFn, strategy: RuleStrategy, start: Position) -> Scene:
    """The sides mostly alternate. The scene ends at its first illegal step, if it has one."""
    scene, is_ours = Scene(strategy, start), draw(st.booleans())
    for _ in range(draw(st.integers(1, _MOST_STEPS))):
        legal = list(scene.moments[-1].position.legal_moves())
        is_careful = bool(legal) and draw(st.integers(0, 7)) < 7
        moves = st.sampled_from(legal) if is_careful else generators.moves(start.board)
        scene = scene.then(None if is_ours else draw(moves))
        if scene.steps[-1].after is None:
            break
        is_ours ^= draw(st.integers(0, 3)) < 3
    return scene


def _renamed(move: Move, labels: Sequence[int]) -> Move:
    return Move(move.cell, dict(enumerate(labels, 1)).get(move.label, move.label))


def _example(role: str, when: str, start: Position, *moves: Move | None) -> Case:
    rule = {"choose": [*"ijy"], "when": f"legal(i, j, y) and {when}", "play": [*"ijy"]}
    scene = reduce(Scene.then, moves, Scene(strategy_of(role=role, rule=[rule]), start))
    return Case(scene, None, [Expression.parse("1 // (x - x)", STATE_NAMES).root])


_EMPTY = Position(Board(2))
_NEARLY_FULL = Position.from_rows(
    Board(2), [[0, 0, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
)
_NEARLY_DEAD = Position(Board(2), [Move.of(1, 1, 1), Move.of(1, 2, 2), Move.of(2, 3, 3)])
EXAMPLES = (
    _example("second", "j > 1", _EMPTY, Move.of(2, 1, 1), None),
    _example("solver", "1", _NEARLY_FULL, Move.of(1, 1, 1), None),
    _example("solver", "1", _NEARLY_DEAD, Move.of(3, 3, 4)),
    _example("spoiler", "j > 1", _EMPTY, None),
    _example("spoiler", "j > y", _EMPTY, None),
)
"""What random games seldom reach: a full board, a dead cell, and a tie that renaming changes."""
