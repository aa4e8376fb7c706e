import Sudoku.Proofs.Finite.Solutions
/-!
# The blockade is legal and has no solution

Its clues are of three sorts: the *guards* in the other boxes of the first band, the *fillers* in
row 0, and the one *below* the first box.
-/
namespace Sudoku.Finite
variable {n k : Nat} [NeZero (n * k)]

/-- The move with these numbers. -/
abbrev clue (row column label : Nat) : GridMove (n * k) :=
  .of (.ofNat _ row) (.ofNat _ column) (.ofNat _ label)

theorem clue_conflict {r c x r' c' x' : Nat} (on : r < n * k ∧ c < n * k ∧ x < n * k)
    (on' : r' < n * k ∧ c' < n * k ∧ x' < n * k) :
    (grid n k).conflict (clue r c x) (clue r' c' x') ↔
      (r = r' ∧ c = c') ∨ (x = x' ∧ (r = r' ∨ c = c' ∨ (r / n = r' / n ∧ c / k = c' / k))) := by
  simp only [flat_conflict, Fin.ext_iff, Fin.val_ofNat, Nat.mod_eq_of_lt, on, on']

/-- The bounds that keep the clues on the board. -/
theorem blockade_fits (wide : 2 ≤ k) :
    0 < n ∧ n < n * k ∧ k ≤ n * k ∧ ∀ i < n - 1, k ≤ (i + 1) * k ∧ (i + 1) * k < n * k := by
  have rows : 0 < n := Nat.pos_of_mul_pos_right (Nat.pos_of_neZero (n * k))
  refine ⟨rows, ?_, Nat.le_mul_of_pos_left k rows, fun i below => ?_⟩
  · have := Nat.mul_le_mul_left n wide
    omega
  · exact ⟨Nat.le_mul_of_pos_left k i.succ_pos, Nat.mul_lt_mul_of_pos_right (by omega) (by omega)⟩

theorem blockade_apart (wide : 2 ≤ k) :
    (blockade n k).Pairwise fun a b => ¬ (grid n k).conflict a b := by
  obtain ⟨rows, tall, long, guards⟩ := blockade_fits (n := n) wide
  have stack (i : Nat) : i * k / k = i := Nat.mul_div_cancel i (by omega)
  have first_stack : (k - 1) / k = 0 := Nat.div_eq_of_lt (by omega)
  simp only [blockade, List.pairwise_append, List.pairwise_map, List.forall_mem_append,
    List.forall_mem_map, List.mem_range, List.forall_mem_singleton, List.pairwise_singleton,
    true_and]
  refine ⟨⟨?two_guards, ?two_fillers, ?guard_filler⟩, ?guard_below, ?filler_below⟩
  case two_guards =>
    refine List.pairwise_lt_range.imp_of_mem fun {i j} hi hj less => ?_
    rw [List.mem_range] at hi hj
    have := guards i hi
    have := guards j hj
    have : (i + 1) * k < (j + 1) * k := Nat.mul_lt_mul_of_pos_right (by omega) (by omega)
    rw [clue_conflict (by omega) (by omega), stack, stack]
    omega
  case two_fillers =>
    refine List.pairwise_lt_range.imp_of_mem fun {i j} hi hj less => ?_
    rw [List.mem_range] at hi hj
    rw [clue_conflict (by omega) (by omega)]
    omega
  case guard_filler =>
    intro i hi j hj
    have := guards i hi
    rw [clue_conflict (by omega) (by omega)]
    omega
  case guard_below =>
    intro i hi
    have := guards i hi
    rw [clue_conflict (by omega) (by omega), stack, first_stack]
    omega
  case filler_below =>
    intro i hi
    rw [clue_conflict (by omega) (by omega)]
    omega

/-- Wherever label 0 goes in row 0, it conflicts with a different move, which is a clue. -/
theorem blockade_bars (wide : 2 ≤ k) {c : Nat} (on : c < n * k) :
    ∃ bar ∈ blockade n k, (grid n k).conflict bar (clue 0 c 0) ∧ bar ≠ clue 0 c 0 := by
  obtain ⟨rows, tall, long, guards⟩ := blockade_fits (n := n) wide
  have differs {r c' x : Nat} (on : r < n * k ∧ x < n * k) (not_zero : r ≠ 0 ∨ x ≠ 0) :
      (clue r c' x : GridMove (n * k)) ≠ clue 0 c 0 := by
    simp only [ne_eq, Move.mk.injEq, Prod.mk.injEq, Fin.ext_iff, Fin.val_ofNat, Nat.mod_eq_of_lt,
      on, Nat.zero_mod]
    omega
  simp only [blockade, List.mem_append, List.mem_map, List.mem_range, List.mem_singleton]
  rcases Nat.lt_trichotomy c (k - 1) with filled | rfl | later
  · exact ⟨_, .inl (.inr ⟨c, filled, rfl⟩), .inl rfl, differs (by omega) (by omega)⟩
  · exact ⟨_, .inr rfl, (clue_conflict (by omega) (by omega)).2 (by omega),
      differs (by omega) (by omega)⟩
  · have : 0 < c / k := Nat.div_pos (by omega) (by omega)
    have : c / k < n := Nat.div_lt_of_lt_mul (Nat.mul_comm n k ▸ on)
    obtain ⟨i, stack⟩ : ∃ i, c / k = i + 1 := ⟨c / k - 1, by omega⟩
    have := guards i (by omega)
    refine ⟨_, .inl (.inl ⟨i, by omega, rfl⟩), ?_, differs (by omega) (by omega)⟩
    refine (clue_conflict (by omega) (by omega)).2 (.inr ⟨rfl, .inr (.inr ⟨?_, ?_⟩)⟩)
    · rw [Nat.div_eq_of_lt (by omega), Nat.zero_div]
    · rw [Nat.mul_div_cancel _ (by omega), stack]

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

theorem blockade : Statement.blockade := by
  intro n k _ wide
  have apart := blockade_apart (n := n) wide
  refine ⟨?size, ?distinct, ?legal, ?unextendable⟩
  case size =>
    have := (blockade_fits (n := n) wide).1
    simp only [Finite.blockade, List.length_append, List.length_map, List.length_range,
      List.length_singleton]
    omega
  case distinct => exact apart.imp fun no_clash same => no_clash (.inl (congrArg _ same))
  case legal =>
    exact fun a ha b hb => List.Pairwise.forall_of_forall_of_flip
      (R := fun a b => (grid n k).conflict a b → a = b) (fun _ _ _ => rfl)
      (apart.imp fun no clash => absurd clash no) (apart.imp fun no clash => absurd clash.symm no)
      ha hb
  case unextendable =>
    intro ⟨solution, solved, within⟩
    obtain ⟨c, played⟩ := row_holds solved (.ofNat _ 0) (.ofNat _ 0)
    obtain ⟨bar, is_clue, clash, differs⟩ := blockade_bars wide c.isLt
    exact differs (solved.1 _ (within is_clue) _ (by simpa [clue] using played) clash)

theorem legal_not_extendable : Statement.legal_not_extendable :=
  ⟨_, (blockade 3 3 (by decide)).2.2⟩

end Sudoku.Theorem
