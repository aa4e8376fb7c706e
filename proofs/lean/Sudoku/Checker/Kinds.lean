import Sudoku.Checker.Kinds.Defences
import Sudoku.Checker.Kinds.Game
import Sudoku.Checker.Kinds.Maximal
import Sudoku.Checker.Kinds.Minimum
import Sudoku.Checker.Kinds.Pairing
import Sudoku.Checker.Kinds.Positions
import Sudoku.Checker.Kinds.Repairs
import Sudoku.Checker.Kinds.Traps
import Sudoku.Checker.Strategies.Methods
/-! # The checker: each kind of claim goes to its own check -/
namespace Sudoku.Finite

def check_assertion {layout : Layout} (tables : Tables layout) (lrat : Lrat) :
    (assertion : Assertion layout) → Check (Proof assertion.Holds)
  | .clash position pairs => check_clash tables position pairs
  | .completion position unique minimal spare =>
    check_completion tables position unique minimal spare
  | .refutation position core minimal => check_refutation tables position core minimal
  | .moves position safe forced fatal complete =>
    check_moves tables position safe forced fatal complete
  | .repair position removed smallest => check_repair tables position removed smallest
  | .suspects position replacements => check_suspects tables position replacements
  | .unspoilable position => check_unspoilable tables position
  | .minimum position start => check_minimum tables position start
  | .maximal position start is_least => check_maximal tables position start is_least
  | .pairing position replies opening => check_pairing tables position replies opening
  | .spoiler_wins position first most => check_spoiler_wins tables position first most
  | .no_faster_win position first least => check_no_faster_win tables position first least
  | .solver_wins position first => check_solver_wins tables position first
  | .game position game winner bound => check_game tables game winner position bound
  | .strategy claim => check_strategy tables claim lrat

/-- Accept the claim, or give the reason why the evidence does not establish it. -/
def check (claim : Claim) (tables : Tables claim.layout) (evidence : Evidence) (lrat : Lrat) :
    Read Unit :=
  match (check_assertion tables lrat claim.assertion).run evidence with
  | .ok _ [] => pure ()
  | .ok _ _ => throw "more evidence follows the end of the proof"
  | .error reason _ => throw reason

end Sudoku.Finite
