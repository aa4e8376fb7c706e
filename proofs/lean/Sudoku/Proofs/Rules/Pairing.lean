import Sudoku.Statements.Rules
import Sudoku.Proofs.Finite.Game
/-! # The rules for pairings and symmetries are the theorems about them -/
namespace Sudoku.Theorem
open Sudoku.Finite

theorem rule_pairing : Statement.rule_pairing := by
  intro Cell Label _ _ board cells labels opening start
    ⟨swaps_cells, swaps_labels, keeps_groups, opens, symmetric, apart⟩
  refine (pairing_is_safe swaps_cells swaps_labels ?_ opens symmetric apart).and_wins
  intro c d ⟨group, listed, hc, hd⟩
  obtain ⟨image, listed, into⟩ := keeps_groups group listed
  exact ⟨image, listed, into c hc, into d hd⟩

theorem rule_symmetry : Statement.rule_symmetry := fun _ _ _ _ _ preserves =>
  have keeps := preserves.keeps_conflicts
  ⟨keeps.is_legal_iff, keeps.is_solution_iff, keeps.is_extendable_iff⟩

end Sudoku.Theorem
