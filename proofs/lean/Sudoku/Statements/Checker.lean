import Sudoku.Checker.Kinds
/-!
# The verified checker is sound

`check` is the very function that the program `Check.lean` runs. You need not read it: whatever it
does, the theorem says that it accepts only true claims.
-/
namespace Sudoku.Statement
open Sudoku.Finite

/-- If the verified checker accepts a claim of any kind, on any evidence, then the claim is true. -/
def checker_sound : Prop :=
  ∀ (claim : Claim) tables evidence lrat, check claim tables evidence lrat = .ok () → claim.Holds

end Sudoku.Statement
