import Sudoku.Checker.Kinds.Defences
import Sudoku.Checker.Kinds.Game
import Sudoku.Checker.Kinds.Maximal
import Sudoku.Checker.Kinds.Minimum
import Sudoku.Checker.Kinds.Pairing
import Sudoku.Checker.Kinds.Positions
import Sudoku.Checker.Kinds.Repairs
import Sudoku.Checker.Kinds.Traps
/-! # The checker: each kind of claim goes to its own check -/
namespace Sudoku.Finite

def check_assertion {layout : Layout} (tables : Tables layout) :
    (assertion : Assertion layout) → Check (Proof assertion.Holds)
  | .clash .. => check_clash tables ..
  | .completion .. => check_completion tables ..
  | .refutation .. => check_refutation tables ..
  | .moves .. => check_moves tables ..
  | .repair .. => check_repair tables ..
  | .suspects .. => check_suspects tables ..
  | .unspoilable .. => check_unspoilable tables ..
  | .minimum .. => check_minimum tables ..
  | .maximal .. => check_maximal tables ..
  | .pairing .. => check_pairing tables ..
  | .spoiler_wins .. => check_spoiler_wins tables ..
  | .no_faster_win .. => check_no_faster_win tables ..
  | .solver_wins .. => check_solver_wins tables ..
  | .game .. => check_game tables ..

/-- Accept the claim, or give the reason why the evidence does not establish it. -/
def check (claim : Claim) (tables : Tables claim.layout) (evidence : Evidence) : Read Unit :=
  match (check_assertion tables claim.assertion).run evidence with
  | .ok _ [] => pure ()
  | .ok _ _ => throw "more evidence follows the end of the proof"
  | .error reason _ => throw reason

end Sudoku.Finite
