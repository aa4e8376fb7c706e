import Sudoku.Proofs.Rules.Orbits
/-! # Positions that stay extendable under so many more moves -/
namespace Sudoku.Finite
variable {Cell Label : Type} {board : Board Cell Label} {symmetry : Symmetry Cell Label}
variable {clues image : Position Cell Label} {moves : Nat}

/-- A position that holds the start is the start and some moves more. -/
theorem exists_added {start whole : Position Cell Label} (distinct : start.Nodup)
    (within : start ⊆ whole) : ∃ added : Position Cell Label,
      (added ++ start).Perm whole := by
  classical
  induction start generalizing whole with
  | nil => exact ⟨whole, by simp⟩
  | cons move start shorter =>
    obtain ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    obtain ⟨played, within⟩ := List.cons_subset.1 within
    obtain ⟨added, same⟩ := shorter (whole := whole.erase move) distinct fun other listed =>
      (List.mem_erase_of_ne fun (same : other = move) => new (same ▸ listed)).2 (within listed)
    exact ⟨added, List.perm_middle.trans
      ((same.cons move).trans (List.perm_cons_erase played).symm)⟩

namespace Board

/-- The clues have a solution, as has every legal position that adds at most so many moves. -/
structure Resists (board : Board Cell Label) (moves : Nat) (clues : Position Cell Label) :
    Prop where
  extendable : board.is_extendable clues
  later : ∀ added : Position Cell Label, added.length ≤ moves →
    board.is_legal (added ++ clues) → board.is_extendable (added ++ clues)

theorem resists_zero (extendable : board.is_extendable clues) : board.Resists 0 clues :=
  ⟨extendable, fun | [], _, _ => extendable⟩

/-- Clues resist as many moves as their image does. -/
theorem Resists.of_image (resists : board.Resists moves image)
    (keeps : symmetry.keeps_conflicts board board)
    (same : same_moves (clues.map symmetry.of_move) image) : board.Resists moves clues := by
  refine ⟨keeps.is_extendable_iff.1 (resists.extendable.mono same.1), fun added few legal => ?_⟩
  have grow {a b : Position Cell Label} (within : a ⊆ b) :
      added.map symmetry.of_move ++ a ⊆ added.map symmetry.of_move ++ b :=
    List.append_subset.2 ⟨List.subset_append_left _ _, List.subset_append_of_subset_right _ within⟩
  rw [← keeps.is_legal_iff, List.map_append] at legal
  rw [← keeps.is_extendable_iff, List.map_append]
  exact (resists.later _ (by simpa using few) (legal.mono (grow same.2))).mono (grow same.1)

/-- One level: the first new move that is added is legal, and the rest are one fewer. -/
theorem resists_succ (extendable : board.is_extendable clues)
    (next : ∀ move, board.allows clues move → board.Resists moves (move :: clues)) :
    board.Resists (moves + 1) clues := by
  refine ⟨extendable, fun added few legal => ?_⟩
  induction added with
  | nil => exact extendable
  | cons move added shorter =>
    by_cases old : move ∈ clues
    · exact (shorter (Nat.le_of_succ_le few) (legal.mono (List.subset_cons_self _ _))).mono
        (List.cons_subset.2 ⟨List.mem_append_right _ old, List.Subset.refl _⟩)
    · have allowed := legal.allows (List.subset_append_right _ _) (.head _) old
      exact ((next move allowed).later added (Nat.le_of_succ_le_succ few)
        (legal.mono List.perm_middle.subset)).mono List.perm_middle.symm.subset

/-- Whether the two positions resist just the same numbers of moves. -/
def Alike (board : Board Cell Label) (a b : Position Cell Label) : Prop :=
  ∀ moves, board.Resists moves a ↔ board.Resists moves b

theorem Alike.refl : board.Alike clues clues := fun _ => .rfl

theorem Alike.trans {a b c} (first : board.Alike a b) (second : board.Alike b c) :
    board.Alike a c := fun moves => (first moves).trans (second moves)

theorem Alike.of_image (keeps : symmetry.keeps_conflicts board board)
    (same : same_moves (clues.map symmetry.of_move) image) : board.Alike clues image := fun _ =>
  ⟨(·.of_image keeps.inverse same.inverse), (·.of_image keeps same)⟩

/-- A symmetry that leaves every clue as it is takes a next move to one that is as good. -/
theorem Alike.of_fixed (keeps : symmetry.keeps_conflicts board board)
    (fixed : ∀ clue ∈ clues, symmetry.of_move clue = clue) (move : Move Cell Label) :
    board.Alike (move :: clues) (symmetry.of_move move :: clues) := by
  refine .of_image keeps ?_
  rw [List.map_cons, List.map_congr_left fixed, List.map_id']
  exact ⟨List.Subset.refl _, List.Subset.refl _⟩

end Board
end Sudoku.Finite
