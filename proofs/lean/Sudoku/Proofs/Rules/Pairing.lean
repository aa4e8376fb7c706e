import Sudoku.Statements.Rules
import Sudoku.Proofs.Finite.Game
/-! # The pairing rule is the pairing theorem -/
namespace Sudoku.Theorem
open Sudoku.Finite

theorem rule_pairing : Statement.rule_pairing := by
  intro Cell Label _ _ board cells labels opening start _ _
    swaps_cells swaps_labels groups opens symmetric apart
  refine (pairing_is_safe swaps_cells swaps_labels ?_ opens symmetric apart).and_wins
  intro c d ⟨group, listed, hc, hd⟩
  obtain ⟨other, listed, into⟩ := groups group listed
  exact ⟨other, listed, into c hc, into d hd⟩

end Sudoku.Theorem
