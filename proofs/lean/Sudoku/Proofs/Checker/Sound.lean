import Sudoku.Statements.Checker
/-! # The checker is sound, since it accepts only with a proof in hand -/
namespace Sudoku.Theorem
open Sudoku.Finite

theorem checker_sound : Statement.checker_sound := by
  intro claim tables evidence lrat accepted
  unfold check at accepted
  split at accepted
  · next proof _ => exact proof.holds
  · cases accepted
  · cases accepted

end Sudoku.Theorem
