import Sudoku.Statements.Finite
import Sudoku.Proofs.Finite.Grid
/-! # Boards with boxes have solutions, and a solution has every label in every group -/
namespace Sudoku.Finite
variable {N n k : Nat}

/-- The line at this place in this band, if there are `count` bands of `size` lines each. -/
def line_at {size count : Nat} (side : N = size * count) (band : Fin count) (place : Fin size) :
    Fin N :=
  ⟨size * band + place, by
    have := Nat.mul_le_mul_left size (Nat.succ_le_of_lt band.isLt)
    rw [Nat.mul_succ] at this
    omega⟩

section
variable {size count : Nat} (side : N = size * count)

@[simp] theorem line_at_div (band place) : (line_at side band place).val / size = band := by
  simp [line_at, Nat.mul_add_div place.pos, Nat.div_eq_of_lt place.isLt]

@[simp] theorem line_at_mod (band place) : (line_at side band place).val % size = place := by
  simp [line_at, Nat.mod_eq_of_lt place.isLt]

theorem line_at_inj {band place band' place'} :
    line_at side band place = line_at side band' place' ↔ band = band' ∧ place = place' := by
  refine ⟨fun same => ⟨Fin.ext ?_, Fin.ext ?_⟩, fun same => by rw [same.1, same.2]⟩
  · simpa using congrArg (·.val / size) same
  · simpa using congrArg (·.val % size) same

/-- The band that a line lies in. -/
def band_of (i : Fin N) : Fin count := ⟨i / size, Nat.div_lt_of_lt_mul (side ▸ i.isLt)⟩

/-- A line's place in its band. -/
def place_of (i : Fin N) : Fin size :=
  ⟨i % size, Nat.mod_lt _ (Nat.pos_of_mul_pos_right (side ▸ i.pos))⟩

theorem line_eq_iff {i j : Fin N} :
    i = j ↔ band_of side i = band_of side j ∧ place_of side i = place_of side j := by
  refine ⟨fun same => by simp [same], fun ⟨band, place⟩ => Fin.ext ?_⟩
  simp only [band_of, place_of, Fin.mk.injEq] at band place
  rw [← Nat.div_add_mod i size, band, place, Nat.div_add_mod]

end

/-- Addition modulo n can be cancelled. -/
theorem add_cancel {a b c d : Fin n} (same : a + b = c + d) : a = c ↔ b = d := by
  have wraps (x y : Fin n) : (x + y).val = x.val + y.val ∨ (x + y).val + n = x.val + y.val := by
    rw [Fin.val_add]
    by_cases small : x.val + y.val < n
    · exact .inl (Nat.mod_eq_of_lt small)
    · rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega)]
      omega
  have left := wraps a b
  have right := wraps c d
  rw [same] at left
  simp only [Fin.ext_iff]
  omega

/-- A solution's label in each cell. It has two digits: the row's place plus the column's stack,
modulo n, and the row's band plus the column's place, modulo k. -/
def pattern (cell : Square (n * k)) : Fin (n * k) :=
  line_at (Nat.mul_comm n k) (place_of rfl cell.1 + band_of (Nat.mul_comm n k) cell.2)
    (band_of rfl cell.1 + place_of (Nat.mul_comm n k) cell.2)

/-- A row, a column or a box fixes one term of each digit, and then the label fixes the other. -/
theorem pattern_injective {c d : Square (n * k)} (shared : (grid n k).share_a_group c d)
    (same : pattern c = pattern d) : c = d := by
  obtain ⟨high, low⟩ := (line_at_inj _).1 same
  have high := add_cancel high
  have low := add_cancel low
  rw [Prod.ext_iff]
  rw [flat_share] at shared
  simp only [line_eq_iff rfl (i := c.1), line_eq_iff (Nat.mul_comm n k) (i := c.2)] at shared ⊢
  rcases shared with ⟨band, place⟩ | ⟨stack, place⟩ | ⟨band, stack⟩
  · exact ⟨⟨band, place⟩, high.1 place, low.1 band⟩
  · exact ⟨⟨low.2 place, high.2 stack⟩, stack, place⟩
  · exact ⟨⟨Fin.ext band, high.2 (Fin.ext stack)⟩, Fin.ext stack, low.1 (Fin.ext band)⟩

variable {solution : List (GridMove N)}

/-- N different cells, if each two share a group, hold every label of a solution. -/
theorem flat_holds (solved : (flat N n k).is_solution solution) (cell : Fin N → Square N)
    (injective : ∀ i j, cell i = cell j → i = j)
    (shared : ∀ i j, (flat N n k).share_a_group (cell i) (cell j)) (label : Fin N) :
    ∃ i, ⟨cell i, label⟩ ∈ solution := by
  have distinct : ((List.finRange N).map cell).Nodup :=
    List.pairwise_map.2 ((List.nodup_finRange N).imp (mt (injective _ _)))
  obtain ⟨_, listed, played⟩ := solved.holds
    (by simpa only [List.forall_mem_map] using fun i _ j _ => shared i j) distinct
    (by simp [flat]) label
  obtain ⟨i, -, rfl⟩ := List.mem_map.1 listed
  exact ⟨i, played⟩

theorem row_holds (solved : (flat N n k).is_solution solution) (row label : Fin N) :
    ∃ column, .of row column label ∈ solution :=
  flat_holds solved (row, ·) (by simp) (by simp [flat_share]) label

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

theorem grid_has_solution : Statement.grid_has_solution := by
  refine fun n k => ⟨(grid n k).cells.map fun cell => ⟨cell, pattern cell⟩, ?_, ?_⟩
  · simp only [Board.is_legal, List.forall_mem_map]
    rintro c - d - (same_cell | ⟨same_label, shared⟩)
    · rw [show c = d from same_cell]
    · rw [show c = d from pattern_injective shared same_label]
  · exact fun cell listed => ⟨_, List.mem_map_of_mem listed, rfl⟩

theorem grid_solution_holds_every_label : Statement.grid_solution_holds_every_label := by
  intro n k solution solved group listed label
  have all : ∀ cell, cell ∈ squares (n * k) := (grid n k).mem_cells
  simp only [flat, groups_by, List.mem_append, List.mem_map, List.mem_eraseDups] at listed
  rcases listed with (⟨row, -, rfl⟩ | ⟨column, -, rfl⟩) | ⟨_, ⟨⟨r, c⟩, -, rfl⟩, rfl⟩
  · obtain ⟨column, played⟩ := row_holds solved row label
    exact ⟨_, by simp [all], played⟩
  · obtain ⟨row, played⟩ := flat_holds solved (·, column) (by simp) (by simp [flat_share]) label
    exact ⟨_, by simp [all], played⟩
  · have turned := Nat.mul_comm n k
    obtain ⟨i, played⟩ := flat_holds solved
      (fun i => (line_at rfl (band_of rfl r) (band_of turned i),
        line_at turned (band_of turned c) (place_of turned i)))
      (fun i j same => (line_eq_iff turned).2 (by simpa [line_at_inj] using same))
      (by simp [flat_share]) label
    exact ⟨_, by simp [all, band_of], played⟩

end Sudoku.Theorem
