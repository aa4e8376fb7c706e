import Sudoku.Definitions.InfiniteBoards
import Sudoku.Proofs.Infinite.Positions

/-! # The brick wall has a solution, and a trap of two moves -/

namespace Sudoku.Infinite.BrickWall

/-! ## A solution -/

/-- Along a row, each even number once on the left, and each odd number once on the right. -/
def offset (column : Int) : Int :=
  if column < 0 then (if column % 2 = 0 then column else -1 - column)
  else (if column % 2 = 0 then column + 1 else -column)

/-- The column that has a given offset. -/
def columnOf (value : Int) : Int :=
  if value % 2 = 0 then (if value < 0 then value else -1 - value)
  else (if value < 0 then -value else value - 1)

theorem offset_injective {c d : Int} (same : offset c = offset d) : c = d := by
  have back (column : Int) : columnOf (offset column) = column := by
    fun_cases offset column <;> rw [columnOf] <;> omega
  rw [← back c, same, back]

theorem offset_onto (value : Int) : ∃ column, offset column = value := by
  refine ⟨columnOf value, ?_⟩
  fun_cases columnOf value <;> rw [offset] <;> omega

theorem offset_parity (column : Int) : offset column % 2 = if column < 0 then 0 else 1 := by
  simp only [offset]
  omega

/-- A cell's label is its row plus its column's offset. -/
def solved : Position brickWall := fun move => move.label = move.cell.1 + offset move.cell.2

/-- The name of a brick tells its side, and so the parity of its offsets. -/
theorem regionOf_eq (row column name : Int) :
    regionOf row column = name ↔ (row = name ∨ row = name + 1) ∧ offset column % 2 = name % 2 := by
  rw [offset_parity, regionOf]
  omega

theorem solved_legal : Legal solved := by
  rintro ⟨⟨r, c⟩, x⟩ (rfl : x = r + offset c) ⟨⟨s, d⟩, y⟩ (rfl : y = s + offset d) ⟨need, both⟩
  suffices r = s ∧ offset c = offset d by rw [this.1, offset_injective this.2]
  match need with
  | .cellFilled _ =>
    obtain ⟨rfl, rfl⟩ := Prod.mk.inj (Eq.trans both.1 (Eq.symm both.2))
    exact ⟨rfl, rfl⟩
  | .holds (.row _) _ =>
    simp only [Move.Meets] at both
    omega
  | .holds (.column _) _ =>
    obtain rfl : c = d := both.1.1.trans both.2.1.symm
    simp only [Move.Meets] at both
    omega
  | .holds (.region _) _ =>
    simp only [Move.Meets, regionOf_eq] at both
    omega

theorem solved_unitsComplete : UnitsComplete solved := fun unit (label : Int) => by
  have holds (row column : Int) (sum : label = row + offset column)
      (has : brickWall.Has unit (row, column)) : Met solved (.holds unit label) :=
    ⟨⟨(row, column), label⟩, sum, has, rfl⟩
  match unit with
  | .row row =>
    obtain ⟨column, _⟩ := offset_onto (label - row)
    exact holds row column (by omega) rfl
  | .column column => exact holds (label - offset column) column (by omega) rfl
  | .region name =>
    let row := name + label % 2
    obtain ⟨column, _⟩ := offset_onto (label - row)
    exact holds row column (by omega) ((regionOf_eq row column name).2 (by omega))

theorem solved_solution : Solution solved :=
  ⟨solved_legal, fun cell => ⟨⟨cell, cell.1 + offset cell.2⟩, rfl, rfl⟩, solved_unitsComplete⟩

/-! ## The trap -/

/-- 0 stands in both bricks that row 0 runs through, and not in row 0. -/
def trap : Position brickWall := {⟨(1, -1), 0⟩} ∪ {⟨(-1, 0), 0⟩}

theorem trap_finite : IsFinite trap := (IsFinite.singleton _).union (.singleton _)

theorem trap_legal : Legal trap := by
  have apart : ¬ Conflict (B := brickWall) ⟨(1, -1), 0⟩ ⟨(-1, 0), 0⟩ := by
    rintro ⟨_ | ⟨_ | _ | _, _⟩, both⟩ <;>
      simp only [Move.Meets, regionOf, Prod.ext_iff] at both <;> omega
  rintro _ (rfl | rfl) _ (rfl | rfl) conflict
  · rfl
  · exact (apart conflict).elim
  · exact (apart conflict.symm).elim
  · rfl

theorem trap_shutsOut : ShutsOut trap (.holds (.row 0) 0) := by
  constructor
  · rintro ⟨_, rfl | rfl, inRow, -⟩ <;> exact absurd inRow (by decide)
  · rintro ⟨⟨_, column⟩, _⟩ ⟨rfl, rfl⟩ allows
    by_cases left : column < 0
    · exact allows _ (.inl rfl) ⟨.holds (.region 0) 0, ⟨rfl, rfl⟩, if_pos left, rfl⟩
    · have right : regionOf 0 column = -1 := (if_neg left).trans rfl
      exact allows _ (.inr rfl) ⟨.holds (.region (-1)) 0, ⟨rfl, rfl⟩, right, rfl⟩

end Sudoku.Infinite.BrickWall
