"""Play Spoiler's side by a trap."""

from collections import deque

from attrs import evolve, frozen

from sudoku_verify.search.move_sets import MoveSets
from sudoku_verify.search.symmetry import Symmetry, orbit
from sudoku_verify.search.traps.wins import Case, Trap


@frozen
class Follower:
    """A trap, and the symmetries that take the real board to the trap's, when undone in order."""

    sets: MoveSets
    trap: Trap
    path: tuple[Symmetry, ...] = ()

    @property
    def play(self) -> int:
        return self._real(self.trap.play)

    def after(self, reply: int) -> "Follower":
        """The quickest case that answers Solver's legal reply."""
        for symmetry in self.path:
            reply = symmetry.inverse()(reply)
        case = next(case for case, replies in self._cases() if replies & reply)
        path = self._path(reply, case.replies(self.sets, self._position))
        own = [case.symmetry] if case.symmetry else []
        return evolve(self, trap=case.trap, path=(*self.path, *path, *own))

    def toughest(self, legal: int) -> int:
        """The legal replies after which the trap takes longest."""
        by_length: dict[int, int] = {}
        for case, replies in self._cases():
            if answered := self._real(replies) & legal:
                by_length[case.trap.moves] = by_length.get(case.trap.moves, 0) | answered
                legal ^= answered
        return by_length[max(by_length)]

    def after_pass(self) -> "Follower | None":
        """The quickest case that needs nothing of Solver, if there is one."""
        cases = (case for case, _ in self._cases() if not case.given & ~self._position)
        case = next(cases, None)
        if case is None:
            return None
        return evolve(self, trap=case.trap, path=(*self.path, *filter(None, [case.symmetry])))

    @property
    def _position(self) -> int:
        return self.trap.given | self.trap.play

    def _cases(self) -> list[tuple[Case, int]]:
        """From the quickest up, each with all the replies that it answers."""
        return [
            (case, orbit(case.replies(self.sets, self._position), self.trap.symmetries))
            for case in sorted(self.trap.cases, key=lambda case: case.trap.moves)
        ]

    def _path(self, reply: int, targets: int) -> tuple[Symmetry, ...]:
        """Symmetries of the trap that, when undone in order, take the reply to a target."""
        queue, seen = deque([(reply, tuple[Symmetry, ...]())]), reply
        while not queue[0][0] & targets:
            move, path = queue.popleft()
            for symmetry in self.trap.symmetries:
                if not (image := symmetry.inverse()(move)) & seen:
                    seen |= image
                    queue.append((image, (*path, symmetry)))
        return queue[0][1]

    def _real(self, moves: int) -> int:
        for symmetry in reversed(self.path):
            moves = symmetry(moves)
        return moves
