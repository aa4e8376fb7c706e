# The public API. Type checkers read this list, and `__init__.py` loads each name on first use.

from . import infinite as infinite, testing as testing
from .commands.check.check import CheckResult as CheckResult, check as check
from .commands.claims.claims import claims as claims
from .commands.claims.result import ClaimResult as ClaimResult
from .commands.extend.batch import extend_all as extend_all
from .commands.extend.extend import extend as extend
from .commands.extend.result import (
    Core as Core,
    ExtendResult as ExtendResult,
    Reason as Reason,
    Source as Source,
    Suspect as Suspect,
)
from .commands.game.game import game as game
from .commands.game.result import GameResult as GameResult, MaximalResult as MaximalResult
from .commands.infinite.play import (
    infinite_extend as infinite_extend,
    infinite_play as infinite_play,
)
from .commands.infinite.prove import infinite_prove as infinite_prove
from .commands.infinite.result import (
    ClaimOutcome as ClaimOutcome,
    InfinitePlayResult as InfinitePlayResult,
    InfiniteProveResult as InfiniteProveResult,
)
from .commands.prove.prove import prove as prove
from .commands.synthesize.result import SynthesizeResult as SynthesizeResult
from .commands.synthesize.synthesize import synthesize as synthesize
from .commands.theorems.result import TheoremResult as TheoremResult
from .commands.theorems.theorems import theorems as theorems
from .commands.trap.result import Ending as Ending, Threat as Threat, TrapResult as TrapResult
from .commands.trap.trap import trap as trap
from .commands.unextendable.result import UnextendableResult as UnextendableResult
from .commands.unextendable.unextendable import unextendable as unextendable
from .evidence.outcomes import ObligationOutcome as ObligationOutcome, Status as Status
from .evidence.result import (
    Evidence as Evidence,
    ExitCode as ExitCode,
    Result as Result,
    Verdict as Verdict,
)
from .evidence.run import Interrupted as Interrupted
from .fuzz.fuzz import fuzz as fuzz
from .fuzz.result import FuzzResult as FuzzResult, PropertyOutcome as PropertyOutcome
from .models import (
    BadInput as BadInput,
    Board as Board,
    Cell as Cell,
    Clash as Clash,
    Complement as Complement,
    Conjugate as Conjugate,
    FormulaStrategy as FormulaStrategy,
    Game as Game,
    IllegalMove as IllegalMove,
    Loss as Loss,
    Mirror as Mirror,
    Move as Move,
    Player as Player,
    Position as Position,
    PythonStrategy as PythonStrategy,
    Role as Role,
    RowFill as RowFill,
    RuleStrategy as RuleStrategy,
    SolverSpoilerGame as SolverSpoilerGame,
    Strategy as Strategy,
    SudokuGame as SudokuGame,
    Symmetry as Symmetry,
    Unit as Unit,
    play_against as play_against,
    with_variant as with_variant,
)
from .prover.result import (
    BrokenStep as BrokenStep,
    Method as Method,
    ProveResult as ProveResult,
    RulesResult as RulesResult,
    State as State,
)
from .reading.positions import (
    read_layouts as read_layouts,
    read_position as read_position,
    read_positions as read_positions,
)
from .reading.strategy_file import parse_strategy as parse_strategy, read_strategy as read_strategy
from .reading.values import BadLine as BadLine, Reading as Reading, ReadOptions as ReadOptions
from .render.conversions import (
    to_html as to_html,
    to_json as to_json,
    to_summary as to_summary,
    to_svg as to_svg,
    to_text as to_text,
    to_tikz as to_tikz,
)
from .runtime.errors import Disagreement as Disagreement
from .version import __version__ as __version__
