import Sudoku.Checker.Tables
import Sudoku.Definitions.Claims.Claim
/-! # The checker: each kind of claim goes to its own check -/
namespace Sudoku.Finite

def check_assertion {layout : Layout} (tables : Tables layout) :
    (assertion : Assertion layout) → Check (Proof assertion.Holds)
  | _ => throw "the verified checker cannot follow this kind yet"

/-- Accept the claim, or give the reason why the evidence does not establish it. -/
def check (claim : Claim) (tables : Tables claim.layout) (evidence : Evidence) : Read Unit :=
  match (check_assertion tables claim.assertion).run evidence with
  | .ok _ [] => pure ()
  | .ok _ _ => throw "more evidence follows the end of the proof"
  | .error reason _ => throw reason

end Sudoku.Finite
