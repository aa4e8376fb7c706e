"""The arguments of `prove`, checked, and turned into questions."""

from collections.abc import Sequence

from attrs import evolve, frozen

from sudoku_models import BadInput, Board, Game, Mirror, Player, Position, Role
from sudoku_models.expansion import require_fit
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import CellTable, FormulaStrategy, LabelTable, condition_of
from sudoku_models.games import Ending, Turns, first_role, game_for
from sudoku_models.python_strategy import PythonStrategy
from sudoku_models.referee import AnyStrategy, RoleStrategy
from sudoku_models.row_fill import RowFill, require_plain
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.arguments import require_type, start_of
from sudoku_verify.encoding.finite.strategies import require_tabulable
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.prover import catalogue
from sudoku_verify.prover.catalogue import HIGHER_DIMENSIONS, ROW_FILL_STRATEGY, Family, Subject
from sudoku_verify.prover.question import Question, Where
from sudoku_verify.prover.result import ProveResult, RulesResult
from sudoku_verify.prover.sizes import EveryDimension, Sizes, require_provable
from sudoku_verify.runtime.files import FileName, require_writable

MAX_CELLS_CERTIFIED = 16**4
_EVEN_ORDER = "n % 2 == 0"
_SIDES_FOR_ROW_FILL = "N >= 5"


@frozen(kw_only=True)
class Request:
    strategy: AnyStrategy | RowFill | FileName | None
    board: Board | Position | None
    all_sizes: bool
    assume: str | None
    diagonals: bool
    dimensions: int
    first: Role | str | None
    turns: Turns | None
    misere: bool
    within: int | None
    certificate: FileName | None
    verified: bool

    def questions(self) -> list[Question]:
        """One for each order of play in which the strategy must win."""
        if isinstance(self.strategy, str) and self.strategy == HIGHER_DIMENSIONS:
            return [self._in_every_dimension()]
        subject, where = self._subject_and_where()
        games = self._games(subject)
        if isinstance(subject, Family) and games != [Game()]:
            raise BadInput(f"{subject.name} is a claim about the usual rules")
        if self.within is not None:
            _require_a_length(self.within, subject)
        wants_certificate = self.certificate is not None or self.verified
        if wants_certificate:
            _require_certifiable(subject, where)
        if self.certificate is not None:
            require_writable(self.certificate)
        return [
            Question(subject, where, game, self.within, wants_certificate, self.verified)
            for game in games
        ]

    def stated(self, questions: Sequence[Question]) -> ProveResult:
        """The result that says what was asked, and no more."""
        subject, where, game = questions[0].subject, questions[0].where, questions[0].game
        start = where if isinstance(where, Position) else None
        kind = where.board if isinstance(where, Position) else where
        condition = None if isinstance(where, Position) else where.assume
        is_row_fill, has_role = subject is ROW_FILL_STRATEGY, isinstance(subject, RoleStrategy)
        return (RulesResult if has_role and not is_row_fill else ProveResult)(
            verdict=Verdict.UNKNOWN,
            strategy=subject.name,
            file=None if kind.dimensions is None else catalogue.file_of(self.strategy),
            player=subject.role if isinstance(subject, RoleStrategy) else None,
            first=first_role(self.first),
            turns=game.turns if len(questions) == 1 else None,
            misere=game.misere,
            within=self.within,
            board=start.board if start else None,
            position=start if start and start.moves else None,
            all_sizes=start is None,
            assume=None if condition is None or is_row_fill else condition.text,
            diagonals=kind.diagonals,
            dimensions=kind.dimensions,
            except_=_too_small_for_row_fill() if is_row_fill and not start else (),
            notes=(subject.members,) if isinstance(subject, Family) else (),
            subject=None if isinstance(subject, Family | RoleStrategy) else subject,
            rule_file=subject if isinstance(subject, RuleStrategy) else None,
            aim="is safe" if game.ending is Ending.USUAL else "wins",
            boards="boards of side 5 or more" if is_row_fill else str(where),
        )

    def _in_every_dimension(self) -> Question:
        others = (self.board, self.assume, self.certificate, self.first, self.turns, self.within)
        flags = self.misere, self.verified, self._has_a_kind
        if any(each is not None for each in others) or any(flags):
            raise BadInput(
                f"{HIGHER_DIMENSIONS} takes no board, condition, rules or certificate: try mirror"
            )
        return Question(Mirror(), EveryDimension(condition_of(_EVEN_ORDER)))

    @property
    def _has_a_kind(self) -> bool:
        return self.diagonals or self.dimensions != 2

    def _subject_and_where(self) -> tuple[Subject, Where]:
        given = self._start()
        board = given.board if given else None
        named = None if self.strategy is None else catalogue.subject_of(self.strategy, board)
        kind = board or catalogue.board_for(named, self.diagonals, self.dimensions)
        require_provable(kind)
        start = None if self.all_sizes else given or Position(kind)
        subject = catalogue.default_strategy(kind if start else None) if named is None else named
        condition = self.assume
        if subject is ROW_FILL_STRATEGY:
            if self.assume is not None or self.certificate is not None or self._has_a_kind:
                raise BadInput(
                    "row-fill takes no --assume, --certificate, --diagonals or --dimensions"
                )
            condition = _SIDES_FOR_ROW_FILL
        where = start or Sizes(_condition(condition), kind.diagonals, kind.dimensions)
        _require_fit(subject, kind, start)
        return subject, where

    def _start(self) -> Position | None:
        given = None if self.board is None else start_of(self.board)
        if self.assume is not None:
            require_type("assume", self.assume, str)
        if given and self.all_sizes:
            raise BadInput(
                "--all-sizes covers every n and k,"
                " so it takes no -n, -k, --regions, --extra or --from"
            )
        if given and self._has_a_kind:
            raise BadInput("diagonals and dimensions belong in the Board, when one is given")
        if self.assume is not None and not self.all_sizes:
            raise BadInput("--assume chooses among sizes, so it needs --all-sizes")
        return given

    def _games(self, subject: Subject) -> list[Game]:
        side = subject.role if isinstance(subject, RoleStrategy) else Player.FIRST
        is_either = isinstance(side, Role) and self.first is None and self.turns is None
        firsts = [side, side.other] if is_either else [self.first]
        return [game_for(side, turns=self.turns, misere=self.misere, first=each) for each in firsts]


def _require_fit(subject: Subject, kind: Board, start: Position | None) -> None:
    if isinstance(subject, FormulaStrategy) and not start and _has_a_table(subject):
        raise BadInput("a table fits one size of board: for all sizes, use formulas")
    if isinstance(subject, FormulaStrategy | Family):
        subject.require_fit(kind)
    elif isinstance(subject, RuleStrategy):
        require_fit(subject, kind if start else evolve(kind, n=2, k=2))
    elif subject is ROW_FILL_STRATEGY:
        require_plain(kind)
    elif catalogue.is_arbitrary_reply(subject):
        require_tabulable(kind if start else None)
    if (isinstance(subject, Family) or subject is ROW_FILL_STRATEGY) and start and start.moves:
        raise BadInput(f"{subject.name} is a claim about the empty board, so it takes no --from")


def _has_a_table(strategy: FormulaStrategy) -> bool:
    return isinstance(strategy.cell, CellTable) or isinstance(strategy.label, LabelTable)


def _require_a_length(within: object, subject: Subject) -> None:
    if type(within) is not int or within < 0:
        raise BadInput(f"--within is a whole number of moves, not {within!r:.40}")
    if not (isinstance(subject, RoleStrategy) and subject.role is Role.SPOILER):
        raise BadInput("--within counts Spoiler's moves, and this strategy is no Spoiler")


def _require_certifiable(subject: Subject, where: Where) -> None:
    if not isinstance(where, Position) or isinstance(subject, Family):
        raise BadInput("a certificate is for one strategy on one board: use --export instead")
    if isinstance(subject, PythonStrategy):
        raise BadInput("Python code that sees the board has no certificate")
    if where.board.cell_count > MAX_CELLS_CERTIFIED:
        limit = f"{MAX_CELLS_CERTIFIED:,} cells"
        raise BadInput(f"a certificate is for a board of at most {limit}: use --export instead")


def _condition(assume: str | None) -> Expression | None:
    try:
        return None if assume is None else condition_of(assume)
    except BadInput as error:
        raise BadInput(f"--assume: {error}") from None


def _too_small_for_row_fill() -> tuple[tuple[int, int], ...]:
    from sudoku_verify.prover.row_fill.sizes import EXCEPT  # slow to load

    return EXCEPT
