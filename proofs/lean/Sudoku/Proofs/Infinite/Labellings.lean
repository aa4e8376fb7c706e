import Sudoku.Definitions.InfiniteBoards
import Sudoku.Proofs.Infinite.Arithmetic
import Sudoku.Proofs.Infinite.Positions

/-!
# Labellings that come close to a solution

Shift the labels of a solution so as to free one. Shifting forwards keeps every cell filled and
loses that label. Shifting backwards keeps every unit complete and empties that label's cells.
-/

namespace Sudoku.Infinite
open Function

variable {B : Board} {S : Position B} {shift : B.Label → B.Label}

/-- The same cell, with another label. -/
def Move.relabel (shift : B.Label → B.Label) (move : Move B) : Move B :=
  ⟨move.cell, shift move.label⟩

theorem conflict_relabel (oneToOne : Injective shift) {a b : Move B} :
    Conflict (a.relabel shift) (b.relabel shift) ↔ Conflict a b where
  mp
    | ⟨.cellFilled cell, both⟩ => ⟨.cellFilled cell, both⟩
    | ⟨.holds unit _, ⟨hasA, labelA⟩, hasB, labelB⟩ =>
      ⟨.holds unit b.label, ⟨hasA, oneToOne (labelA.trans labelB.symm)⟩, hasB, rfl⟩
  mpr
    | ⟨.cellFilled cell, both⟩ => ⟨.cellFilled cell, both⟩
    | ⟨.holds unit label, ⟨hasA, labelA⟩, hasB, labelB⟩ =>
      ⟨.holds unit (shift label), ⟨hasA, congrArg shift labelA⟩, hasB, congrArg shift labelB⟩

theorem Solution.exists_full (solution : Solution S) (infinite : IsInfinite B.Label) :
    ∃ P : Position B, Legal P ∧ Full P ∧ ∃ label, ∀ move ∈ P, move.label ≠ label := by
  obtain ⟨shift, freed, oneToOne, missed⟩ := infinite.exists_shift
  refine ⟨S.image (Move.relabel shift), ?legal, fun cell => ?full, freed, ?lost⟩
  case legal =>
    rintro _ ⟨a, inS, rfl⟩ _ ⟨b, alsoInS, rfl⟩ conflict
    rw [solution.1 a inS b alsoInS ((conflict_relabel oneToOne).1 conflict)]
  case full =>
    obtain ⟨move, inS, fills⟩ := solution.met (.cellFilled cell)
    exact ⟨move.relabel shift, ⟨move, inS, rfl⟩, fills⟩
  case lost =>
    rintro _ ⟨move, -, rfl⟩
    exact missed move.label

theorem Solution.exists_sparse (solution : Solution S) (infinite : IsInfinite B.Label)
    (someUnit : B.Unit) : ∃ P : Position B, Legal P ∧ UnitsComplete P ∧ ¬ Full P := by
  obtain ⟨shift, freed, oneToOne, missed⟩ := infinite.exists_shift
  refine ⟨fun move => move.relabel shift ∈ S, ?legal, fun unit label => ?complete, fun full => ?gap⟩
  case legal =>
    rintro ⟨c, x⟩ inS ⟨d, y⟩ alsoInS conflict
    obtain ⟨sameCell, sameLabel⟩ :=
      Move.mk.inj (solution.1 _ inS _ alsoInS ((conflict_relabel oneToOne).2 conflict))
    exact congr (congrArg Move.mk sameCell) (oneToOne sameLabel)
  case complete =>
    obtain ⟨⟨cell, _⟩, inS, has, rfl⟩ := solution.met (.holds unit (shift label))
    exact ⟨⟨cell, label⟩, inS, has, rfl⟩
  case gap =>
    obtain ⟨dropped, inS, -, labelled⟩ := solution.met (.holds someUnit freed)
    obtain ⟨move, alsoInS, fills⟩ := full dropped.cell
    have same := solution.1 _ alsoInS dropped inS ⟨.cellFilled dropped.cell, fills, rfl⟩
    exact missed move.label ((congrArg Move.label same).trans labelled)

/-! ## On a finite board, a unit has as many cells as labels -/

variable {L K : Type} {P : Position (finiteBoard L K)}

/-- The cells of a unit, named by pairs. -/
def GridUnit.cell : GridUnit L K → L × K → Cell L K
  | .row b r, (s, c) => ⟨b, r, s, c⟩
  | .column s c, (r, b) => ⟨b, r, s, c⟩
  | .box b s, (r, c) => ⟨b, r, s, c⟩

theorem GridUnit.has_cell (unit : GridUnit L K) (place : L × K) :
    (finiteBoard L K).Has unit (unit.cell place) := by cases unit <;> exact ⟨rfl, rfl⟩

theorem GridUnit.cell_injective (unit : GridUnit L K) : Injective unit.cell := by
  rintro ⟨_, _⟩ ⟨_, _⟩ same
  cases unit <;> cases same <;> rfl

theorem Full.unitsComplete (full : Full P) (finite : IsFinite (L × K)) (legal : Legal P) :
    UnitsComplete P := fun unit label => by
  refine (finite.pigeonhole (In := fun place label => ⟨unit.cell place, label⟩ ∈ P)
    (fun place => ?_) (fun p q x inP alsoInP => ?_) label).elim
    fun place inP => ⟨_, inP, unit.has_cell place, rfl⟩
  · obtain ⟨⟨_, x⟩, inP, rfl⟩ := full (unit.cell place)
    exact ⟨x, inP⟩
  · exact unit.cell_injective <| congrArg Move.cell <|
      legal _ inP _ alsoInP ⟨.holds unit x, ⟨unit.has_cell p, rfl⟩, unit.has_cell q, rfl⟩

theorem UnitsComplete.full (complete : UnitsComplete P) (finite : IsFinite (L × K))
    (legal : Legal P) : Full P := fun ⟨band, row, stack, column⟩ => by
  let box := GridUnit.box band stack
  refine (finite.pigeonhole (In := fun label place => ⟨box.cell place, label⟩ ∈ P)
    (fun label => ?_) (fun x y place inP alsoInP => ?_) (row, column)).elim
    fun label inP => ⟨⟨_, label⟩, inP, rfl⟩
  · obtain ⟨⟨⟨_, r, _, c⟩, _⟩, inP, ⟨rfl, rfl⟩, rfl⟩ := complete box label
    exact ⟨(r, c), inP⟩
  · exact congrArg Move.label (legal _ inP _ alsoInP ⟨.cellFilled (box.cell place), rfl, rfl⟩)

end Sudoku.Infinite
