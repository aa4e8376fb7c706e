import Sudoku.Definitions.FiniteBoards
import Sudoku.Proofs.Finite.Positions
/-! # Conflicts on the boards with boxes, as arithmetic -/
namespace Sudoku.Finite

theorem share_groups_by {Cell Key : Type} [DecidableEq Key] {cells : List Cell}
    (all : ∀ cell, cell ∈ cells) (key : Cell → Key) (c d : Cell) :
    (∃ group ∈ groups_by cells key, c ∈ group ∧ d ∈ group) ↔ key c = key d := by
  constructor
  · intro ⟨group, listed, hc, hd⟩
    obtain ⟨value, -, rfl⟩ := List.mem_map.1 listed
    simp only [List.mem_filter, decide_eq_true_eq] at hc hd
    exact hc.2.trans hd.2.symm
  · intro same
    refine ⟨_, List.mem_map_of_mem (List.mem_eraseDups.2 (List.mem_map_of_mem (all d))), ?_⟩
    simp [all, same]

variable {N n k : Nat}

theorem flat_share (c d : Square N) :
    (flat N n k).share_a_group c d ↔
      c.1 = d.1 ∨ c.2 = d.2 ∨ (c.1.val / n = d.1.val / n ∧ c.2.val / k = d.2.val / k) := by
  have all : ∀ cell, cell ∈ squares N := (flat N n k).mem_cells
  simp only [Board.share_a_group, flat, List.mem_append, or_and_right, exists_or,
    share_groups_by all, Prod.mk.injEq, or_assoc]

theorem flat_conflict (r c x r' c' x' : Fin N) :
    (flat N n k).conflict (.of r c x) (.of r' c' x') ↔ (r = r' ∧ c = c') ∨
      (x = x' ∧ (r = r' ∨ c = c' ∨ (r.val / n = r'.val / n ∧ c.val / k = c'.val / k))) := by
  simp only [Board.conflict, flat_share, Prod.mk.injEq]

theorem cube_share {D : Nat} (c d : Vector (Fin (n ^ D)) D) :
    (cube n D).share_a_group c d ↔
      (∃ axis : Fin D, ∀ i : Fin D, i ≠ axis → c[i] = d[i]) ∨
        ∀ i : Fin D, c[i].val / n = d[i].val / n := by
  have all : ∀ cell, cell ∈ points (n ^ D) D := (cube n D).mem_cells
  simp only [Board.share_a_group, cube, List.mem_append, or_and_right, exists_or,
    share_groups_by all]
  refine or_congr ?_ (by simp [Vector.ext_iff, Fin.forall_iff])
  have line (axis : Fin D) : (c.map Fin.val).set axis 0 = (d.map Fin.val).set axis 0 ↔
      ∀ i : Fin D, i ≠ axis → c[i] = d[i] := by
    simp only [Vector.ext_iff, Vector.getElem_set, Vector.getElem_map, Fin.forall_iff]
    grind
  simp only [← line, List.mem_flatMap, List.mem_finRange, true_and]
  constructor
  · exact fun ⟨group, ⟨axis, listed⟩, both⟩ =>
      ⟨axis, (share_groups_by all _ c d).1 ⟨group, listed, both⟩⟩
  · intro ⟨axis, same⟩
    obtain ⟨group, listed, both⟩ :=
      (share_groups_by all (fun point => (point.map Fin.val).set axis 0) c d).2 same
    exact ⟨group, ⟨axis, listed⟩, both⟩

/-- Reflection reverses the order of the bands, if there are `count` of `size` lines each. -/
theorem band_rev {size count : Nat} (side : N = size * count) (i : Fin N) :
    i.rev.val / size + i.val / size + 1 = count := by
  subst side
  have : i.val / size < count := Nat.div_lt_of_lt_mul i.isLt
  rw [Fin.val_rev, Nat.mul_sub_div _ _ _ i.isLt]
  omega

end Sudoku.Finite
