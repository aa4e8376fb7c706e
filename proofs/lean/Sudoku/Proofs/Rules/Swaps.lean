import Sudoku.Statements.Rules
import Sudoku.Proofs.Finite.Solutions
import Sudoku.Proofs.Finite.Symmetries
/-! # The swaps of labels, lines and bands that a `minimum` certificate takes for granted -/
namespace Sudoku.Finite
variable {α Cell Label : Type} {N size count : Nat}

/-- One permutation, and then another. -/
def Permutation.andThen (π ρ : Permutation α) : Permutation α where
  apply a := ρ.apply (π.apply a)
  undo a := π.undo (ρ.undo a)
  undo_apply a := by rw [ρ.undo_apply, π.undo_apply]
  apply_undo a := by rw [π.apply_undo, ρ.apply_undo]

/-- A one-to-one table is part of a permutation: one swap more puts each entry right. -/
theorem exists_permutation (names : List (α × α))
    (one_to_one : ∀ a ∈ names, ∀ b ∈ names, a.1 = b.1 ↔ a.2 = b.2) :
    ∃ π : Permutation α, ∀ name ∈ names, π.apply name.1 = name.2 := by
  classical
  induction names with
  | nil => exact ⟨.identity, nofun⟩
  | cons new names shorter =>
    obtain ⟨π, right⟩ := shorter fun a ha b hb => one_to_one a (.tail _ ha) b (.tail _ hb)
    refine ⟨π.andThen (.swap (π.apply new.1) new.2),
      List.forall_mem_cons.2 ⟨Permutation.swap_left, fun old listed => ?_⟩⟩
    have consistent := one_to_one old (.tail _ listed) new (.head _)
    by_cases same : old.1 = new.1
    · rw [same, consistent.1 same]
      exact Permutation.swap_left
    · exact (Permutation.swap_other (mt π.apply_eq_iff.1 same)
        (right old listed ▸ mt consistent.2 same)).trans (right old listed)

/-- A permutation of the lines that takes bands to bands, fixes the used lines, and takes i to j. -/
structure Shuffles (π : Permutation (Fin N)) (size : Nat) (used : List (Fin N)) (i j : Fin N) :
    Prop where
  bands : ∀ a b : Fin N, a.val / size = b.val / size →
    (π.apply a).val / size = (π.apply b).val / size
  fixes : ∀ line ∈ used, π.apply line = line
  takes : π.apply i = j

theorem Shuffles.andThen {π ρ : Permutation (Fin N)} {used i j l} (first : Shuffles π size used i j)
    (second : Shuffles ρ size used j l) : Shuffles (π.andThen ρ) size used i l where
  bands a b same := second.bands _ _ (first.bands a b same)
  fixes line listed := (congrArg ρ.apply (first.fixes line listed)).trans (second.fixes line listed)
  takes := (congrArg ρ.apply first.takes).trans second.takes

/-- Two empty lines of a band can be swapped. -/
theorem swap_lines {used : List (Fin N)} {i j : Fin N} (i_empty : i ∉ used) (j_empty : j ∉ used)
    (same_band : i.val / size = j.val / size) : Shuffles (.swap i j) size used i j := by
  have stays (a : Fin N) : ((Permutation.swap i j).apply a).val / size = a.val / size := by
    simp only [Permutation.swap, is_involution.permutation]
    split
    · simp [*]
    · split <;> simp [*]
  exact ⟨fun a b same => by rwa [stays, stays], fun line listed =>
    Permutation.swap_other (i_empty <| · ▸ listed) (j_empty <| · ▸ listed), Permutation.swap_left⟩

/-- Two empty bands can be swapped, each line keeping its place in the band. -/
theorem swap_bands (side : N = size * count) {used : List (Fin N)} {i j : Fin N}
    (empty : ∀ line ∈ used, line.val / size ≠ i.val / size ∧ line.val / size ≠ j.val / size) :
    ∃ π l, Shuffles π size used i l ∧ l.val / size = j.val / size := by
  let bands := Permutation.swap (band_of side i) (band_of side j)
  let move (a : Fin N) := line_at side (bands.apply (band_of side a)) (place_of side a)
  have band (a) : band_of side (move a) = bands.apply (band_of side a) := Fin.ext (line_at_div ..)
  have place (a) : place_of side (move a) = place_of side a := Fin.ext (line_at_mod ..)
  have twice : is_involution move := fun a =>
    (line_eq_iff side).2 ⟨by rw [band, band]; exact bands.undo_apply _, by rw [place, place]⟩
  refine ⟨twice.permutation, move i, ⟨fun a b same => ?_, fun line listed => ?_, rfl⟩, ?_⟩
  · have same : band_of side a = band_of side b := Fin.ext same
    exact congrArg Fin.val
      (show band_of side (move a) = band_of side (move b) by rw [band, band, same])
  · obtain ⟨not_i, not_j⟩ := empty line listed
    exact (line_eq_iff side).2 ⟨(band line).trans
      (Permutation.swap_other (mt (congrArg Fin.val) not_i) (mt (congrArg Fin.val) not_j)),
      place line⟩
  · exact congrArg Fin.val ((band i).trans Permutation.swap_left)

theorem stands_for.shuffles (side : N = size * count) {used : List (Fin N)} {i j : Fin N}
    (stands : stands_for size used i j) : ∃ π, Shuffles π size used i j := by
  rcases stands with rfl | ⟨i_empty, j_empty, same_band⟩ | empty
  · exact ⟨.identity, fun _ _ => id, fun _ _ => rfl, rfl⟩
  · exact ⟨_, swap_lines i_empty j_empty same_band⟩
  · obtain ⟨π, l, shuffles, beside⟩ := swap_bands side empty
    exact ⟨_, shuffles.andThen (swap_lines (fun listed => (empty l listed).2 beside)
      (fun listed => (empty j listed).2 rfl) beside)⟩

/-- Permute the rows, and the columns. -/
def Permutation.on_squares (rows columns : Permutation (Fin N)) : Permutation (Square N) where
  apply cell := (rows.apply cell.1, columns.apply cell.2)
  undo cell := (rows.undo cell.1, columns.undo cell.2)
  undo_apply _ := by simp [Permutation.undo_apply]
  apply_undo _ := by simp [Permutation.apply_undo]

/-- Permute the layers along each axis. -/
def Permutation.on_points {D : Nat} (axes : Fin D → Permutation (Fin N)) :
    Permutation (Vector (Fin N) D) where
  apply point := .ofFn fun axis => (axes axis).apply point[axis]
  undo point := .ofFn fun axis => (axes axis).undo point[axis]
  undo_apply _ := by simp [Permutation.undo_apply]
  apply_undo _ := by simp [Permutation.apply_undo]

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

theorem rule_rename : Statement.rule_rename := fun _ _ _ names one_to_one =>
  have ⟨π, right⟩ := exists_permutation names one_to_one
  ⟨_, renaming_preserves π, fun cell name listed => congrArg (Move.mk cell) (right name listed)⟩

theorem rule_swap_labels : Statement.rule_swap_labels := by
  intro Cell Label board clues
  classical
  refine ⟨⟨fun _ => ⟨⟨.identity, .identity⟩, fun _ _ => .rfl, fun _ _ => rfl, rfl⟩,
    ?undone, ?combined⟩, fun cell x y unused => ?swapped⟩
  case undone =>
    rintro a _ ⟨symmetry, keeps, fixed, rfl⟩
    exact ⟨symmetry.inverse, Symmetry.keeps_conflicts.inverse keeps, fun clue listed =>
      (congrArg _ (fixed clue listed).symm).trans Symmetry.inverse_of_move,
      Symmetry.inverse_of_move⟩
  case combined =>
    rintro a _ _ ⟨σ, σ_keeps, σ_fixes, rfl⟩ ⟨τ, τ_keeps, τ_fixes, rfl⟩
    exact ⟨⟨σ.cells.andThen τ.cells, σ.labels.andThen τ.labels⟩,
      fun x y => (τ_keeps (σ.of_move x) (σ.of_move y)).trans (σ_keeps x y),
      fun clue listed => (congrArg τ.of_move (σ_fixes clue listed)).trans (τ_fixes clue listed),
      rfl⟩
  case swapped =>
    exact ⟨_, (renaming_preserves (.swap x y)).keeps_conflicts,
      fun clue listed => congrArg (Move.mk _) ((unused clue listed).elim Permutation.swap_other),
      congrArg (Move.mk _) Permutation.swap_left⟩

theorem rule_swap_lines : Statement.rule_swap_lines := by
  intro n k clues r r' c c' label row column
  obtain ⟨π, rows⟩ := row.shuffles rfl
  obtain ⟨ρ, columns⟩ := column.shuffles (Nat.mul_comm n k)
  refine ⟨⟨π.on_squares ρ, .identity⟩, Symmetry.keeps_conflicts.of_groups fun a b => ?_,
    fun clue listed => ?_, congrArg (Move.mk · label) (Prod.ext rows.takes columns.takes)⟩
  · simp only [flat_share]
    exact Or.imp (congrArg π.apply)
      (Or.imp (congrArg ρ.apply) (And.imp (rows.bands _ _) (columns.bands _ _)))
  · exact congrArg (Move.mk · clue.label) (Prod.ext (rows.fixes _ (List.mem_map_of_mem listed))
      (columns.fixes _ (List.mem_map_of_mem listed)))

theorem rule_swap_layers : Statement.rule_swap_layers := by
  intro n D clues cell other label stands
  have side (axis : Fin D) : n ^ D = n * n ^ (D - 1) := by
    rw [← Nat.pow_succ', Nat.succ_eq_add_one, Nat.sub_add_cancel axis.pos]
  obtain ⟨axes, shuffles⟩ := Classical.skolem.1 fun axis => (stands axis).shuffles (side axis)
  have image (point) (axis : Fin D) :
      ((Permutation.on_points axes).apply point)[axis] = (axes axis).apply point[axis] :=
    Vector.getElem_ofFn _
  have takes {a b : Vector _ D} (each : ∀ axis : Fin D, (axes axis).apply a[axis] = b[axis]) :
      (Permutation.on_points axes).apply a = b :=
    Vector.ext fun i below => (image a ⟨i, below⟩).trans (each ⟨i, below⟩)
  refine ⟨⟨.on_points axes, .identity⟩, Symmetry.keeps_conflicts.of_groups fun a b => ?_,
    fun clue listed => ?_, congrArg (Move.mk · label) (takes fun axis => (shuffles axis).takes)⟩
  · simp only [cube_share, image]
    exact Or.imp (Exists.imp fun _ line i other => congrArg _ (line i other))
      fun box i => (shuffles i).bands _ _ (box i)
  · exact congrArg (Move.mk · clue.label)
      (takes fun axis => (shuffles axis).fixes _ (List.mem_map_of_mem listed))

end Sudoku.Theorem
