import Sudoku.Statements.Rules
import Sudoku.Proofs.Finite.Symmetries
/-! # The levels of classes in a `minimum` certificate are sound -/
namespace Sudoku.Finite.Board
variable {Cell Label : Type} {board : Board Cell Label} {symmetry : Symmetry Cell Label}
variable {clues image : Position Cell Label} {move other : Move Cell Label} {moves : Nat}

/-- Every legal position that adds at most so many moves to the clues has a solution. -/
def Resists (board : Board Cell Label) (moves : Nat) (clues : Position Cell Label) : Prop :=
  ∀ added : Position Cell Label, added.length ≤ moves →
    board.is_legal (added ++ clues) → board.is_extendable (added ++ clues)

theorem resists_zero (extendable : board.is_extendable clues) : board.Resists 0 clues
  | [], _, _ => extendable

/-- Clues resist as many moves as their image does. -/
theorem Resists.of_image (resists : board.Resists moves image)
    (keeps : symmetry.keeps_conflicts board board)
    (same : same_moves (clues.map symmetry.of_move) image) : board.Resists moves clues := by
  intro added few legal
  have grow {a b : Position Cell Label} (within : a ⊆ b) :
      added.map symmetry.of_move ++ a ⊆ added.map symmetry.of_move ++ b :=
    List.append_subset.2 ⟨List.subset_append_left _ _, List.subset_append_of_subset_right _ within⟩
  rw [← keeps.is_legal_iff, List.map_append] at legal
  rw [← keeps.is_extendable_iff, List.map_append]
  exact (resists _ (by simpa using few) (legal.mono (grow same.2))).mono (grow same.1)

/-- Of two moves that are alike, it is enough to look at one. -/
theorem Resists.of_alike (resists : board.Resists moves (other :: clues))
    (alike : board.alike clues move other) : board.Resists moves (move :: clues) := by
  obtain ⟨symmetry, keeps, fixed, rfl⟩ := alike
  refine resists.of_image keeps ?_
  rw [List.map_cons, List.map_congr_left fixed, List.map_id']
  exact ⟨List.Subset.refl _, List.Subset.refl _⟩

/-- One level: the first new move that is added is legal, and the rest are one fewer. -/
theorem resists_succ (extendable : board.is_extendable clues)
    (next : ∀ move, board.allows clues move → board.Resists moves (move :: clues)) :
    board.Resists (moves + 1) clues := by
  intro added few legal
  induction added with
  | nil => exact extendable
  | cons move added shorter =>
    by_cases old : move ∈ clues
    · exact (shorter (Nat.le_of_succ_le few) (legal.mono (List.subset_cons_self _ _))).mono
        (List.cons_subset.2 ⟨List.mem_append_right _ old, List.Subset.refl _⟩)
    · have allowed := legal.allows (List.subset_append_right _ _) (.head _) old
      exact (next move allowed added (Nat.le_of_succ_le_succ few)
        (legal.mono List.perm_middle.subset)).mono List.perm_middle.symm.subset

/-- An accepted class has a solution, and resists its number of moves. -/
theorem accepts_class.sound (accepted : board.accepts_class moves clues) :
    board.is_extendable clues ∧ board.Resists moves clues := by
  induction accepted with
  | solved extendable => exact ⟨extendable, resists_zero extendable⟩
  | completed extendable covered =>
    refine ⟨extendable, resists_succ extendable fun move allowed => ?_⟩
    obtain ⟨solution, solved, within, other, played, alike⟩ := covered move allowed
    exact (resists_zero ⟨solution, solved, List.cons_subset.2 ⟨played, within⟩⟩).of_alike alike
  | @linked moves clues links some _ maps covered later =>
    have extendable : board.is_extendable clues := by
      obtain ⟨link, listed⟩ := List.exists_mem_of_ne_nil _ some
      obtain ⟨preserves, into, _⟩ := maps link listed
      exact (preserves.keeps_conflicts.is_extendable_iff.1 ((later link listed).1.mono into)).mono
        (List.subset_cons_self _ _)
    refine ⟨extendable, resists_succ extendable fun move allowed => ?_⟩
    obtain ⟨link, listed, alike⟩ := covered move allowed
    obtain ⟨preserves, same⟩ := maps link listed
    exact ((later link listed).2.of_image preserves.keeps_conflicts same).of_alike alike

end Sudoku.Finite.Board

namespace Sudoku.Theorem

theorem rule_minimum : Statement.rule_minimum :=
  fun _ _ _ _ _ added accepted => accepted.sound.2 added

end Sudoku.Theorem
