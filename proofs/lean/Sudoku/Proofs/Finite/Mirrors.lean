import Sudoku.Proofs.Finite.Game
import Sudoku.Proofs.Finite.Grid
/-!
# The mirror strategies are safe

Each is a pairing. Reflection takes groups to groups, so it remains to ask when a cell shares a
group with its opposite.
-/
namespace Sudoku.Finite
variable {N n k : Nat}

theorem opposite_opposite : is_involution (opposite (N := N)) := fun _ => by simp [opposite]

theorem rev_eq_self {i : Fin N} : i = i.rev ↔ 2 * i.val + 1 = N := by
  rw [Fin.ext_iff, Fin.val_rev]
  omega

theorem opposite_keeps_groups (c d : Square (n * k)) (shared : (grid n k).share_a_group c d) :
    (grid n k).share_a_group (opposite c) (opposite d) := by
  simp only [flat_share, opposite, Fin.rev_inj] at shared ⊢
  refine shared.imp_right (Or.imp_right fun same_box => ?_)
  have := band_rev rfl c.1
  have := band_rev rfl d.1
  have := band_rev (Nat.mul_comm n k) c.2
  have := band_rev (Nat.mul_comm n k) d.2
  omega

/-- Only the middle row, column and box hold opposite cells, and only an odd board has them. -/
theorem share_with_opposite {c : Square (n * k)}
    (shared : (grid n k).share_a_group c (opposite c)) :
    c.1 = c.1.rev ∨ c.2 = c.2.rev ∨ (2 * (c.1.val / n) + 1 = k ∧ 2 * (c.2.val / k) + 1 = n) := by
  simp only [flat_share, opposite] at shared
  refine shared.imp_right (Or.imp_right fun same_box => ?_)
  have := band_rev rfl c.1
  have := band_rev (Nat.mul_comm n k) c.2
  omega

/-- On an even board no move conflicts with a move in the opposite cell. -/
theorem even_pairing_is_safe (even : n * k % 2 = 0) {swap : Fin (n * k) → Fin (n * k)}
    (swaps : is_involution swap) : (pairing opposite swap none).is_safe (grid n k) := by
  have apart (c : Square (n * k)) : ¬ (grid n k).share_a_group c (opposite c) := by
    intro shared
    rcases share_with_opposite shared with row | column | ⟨band, stack⟩
    · have := rev_eq_self.1 row; omega
    · have := rev_eq_self.1 column; omega
    · rw [Nat.mul_mod, show n % 2 = 1 by omega, show k % 2 = 1 by omega] at even
      cases even
  refine pairing_is_safe opposite_opposite swaps opposite_keeps_groups nofun nofun ?_
  rintro move - (same_cell | ⟨-, shared⟩)
  · exact apart _ ((flat_share _ _).2 (.inl (congrArg Prod.fst same_cell)))
  · exact apart _ shared

theorem exists_middle (odd : N % 2 = 1) : ∃ i, middle N = some i ∧ ∀ j : Fin N, j = j.rev ↔ j = i :=
  ⟨_, dif_pos odd, fun j => by rw [rev_eq_self, Fin.ext_iff]; simp only; omega⟩

/-- On an odd board, a move conflicts with its image only in the centre, or if it puts the fixed
label in the middle row, column or box. The opening bars all of these. -/
theorem odd_pairing_is_safe (odd : n * k % 2 = 1) {swap : Fin (n * k) → Fin (n * k)}
    (swaps : is_involution swap) {fixed} (only : ∀ label, swap label = label ↔ label = fixed) :
    (pairing opposite swap (in_the_centre fixed)).is_safe (grid n k) := by
  obtain ⟨i, is_middle, stays⟩ := exists_middle odd
  have i_stays : i.rev = i := ((stays i).2 rfl).symm
  rw [in_the_centre, is_middle]
  refine pairing_is_safe opposite_opposite swaps opposite_keeps_groups
    (fun _ _ => Board.allows_nil) (by simp [opposite, i_stays, only]) ?_
  intro ⟨(r, c), x⟩ allowed clash
  refine allowed (.of i i fixed) (.head _) ((flat_conflict ..).2 ?_)
  rcases clash with same_cell | ⟨same_label, shared⟩
  · obtain ⟨row, column⟩ := Prod.mk.inj same_cell
    exact .inl ⟨((stays r).1 row).symm, ((stays c).1 column).symm⟩
  refine .inr ⟨((only x).1 same_label.symm).symm, ?_⟩
  rcases share_with_opposite shared with row | column | middle_box
  · exact .inl ((stays r).1 row).symm
  · exact .inr (.inl ((stays c).1 column).symm)
  · have band := band_rev rfl i
    have stack := band_rev (Nat.mul_comm n k) i
    simp only [i_stays] at band stack middle_box
    exact .inr (.inr (by omega))

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

theorem any_involution : Statement.any_involution := fun _ _ _ swaps =>
  ⟨fun even => (even_pairing_is_safe even swaps).and_wins,
    fun odd _ only => (odd_pairing_is_safe odd swaps only).and_wins⟩

theorem mirror_even : Statement.mirror_even := fun _ _ even =>
  (even_pairing_is_safe even fun _ => rfl).and_wins

theorem complement_even : Statement.complement_even := by
  intro n k even
  rw [complement, middle, dif_neg (by omega)]
  exact (even_pairing_is_safe even Fin.rev_rev).and_wins

theorem complement_odd : Statement.complement_odd := by
  intro n k odd
  obtain ⟨i, is_middle, stays⟩ := exists_middle odd
  rw [complement, is_middle]
  exact (odd_pairing_is_safe odd Fin.rev_rev fun j => eq_comm.trans (stays j)).and_wins

/-- The side is even, so reflection changes every coordinate, and a cell shares no line with its
opposite. Each axis has an even number of bands, so they share no box either. -/
theorem higher_dimensions : Statement.higher_dimensions := by
  intro n D two even
  obtain ⟨E, rfl⟩ : ∃ E, D = E + 2 := ⟨D - 2, by omega⟩
  have bands := band_rev (Nat.pow_succ' (m := n) (n := E + 1))
  have other_band (i : Fin (n ^ (E + 2))) : i.val / n ≠ i.rev.val / n := by
    have : n ^ (E + 1) % 2 = 0 := by simp [Nat.pow_succ, Nat.mul_mod, even]
    have := bands i
    omega
  have moved (i : Fin (n ^ (E + 2))) : i ≠ i.rev := fun same => other_band i (by rw [← same])
  apply Strategy.is_safe.and_wins
  refine pairing_is_safe (fun c => by ext; simp) (fun _ => rfl) ?_ nofun nofun ?_
  · intro c d
    simp only [cube_share, Fin.getElem_fin, Vector.getElem_map, Fin.rev_inj]
    refine Or.imp_right fun same_box i => ?_
    have := same_box i
    have := bands c[i.val]
    have := bands d[i.val]
    omega
  · rintro ⟨c, x⟩ - (same_cell | ⟨-, shared⟩)
    · exact moved c[0] (by simpa using congrArg (·[0]) same_cell)
    simp only [cube_share, Fin.getElem_fin, Vector.getElem_map] at shared
    rcases shared with ⟨axis, line⟩ | box
    · by_cases first : 0 = axis
      · exact moved _ (line 1 (by simp [← first]))
      · exact moved _ (line 0 first)
    · exact other_band _ (box 0)

theorem side_125 : Statement.side_125 := ⟨rfl, (complement_odd 5 25 rfl).2⟩

end Sudoku.Theorem
