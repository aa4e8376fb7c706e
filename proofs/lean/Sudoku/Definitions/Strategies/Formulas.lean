import Sudoku.Definitions.Claims.Layout
/-!
# The value of a formula

A formula has the value that Python would give it, with 1 for true and 0 for false. It has none
where Python would fail: in dividing by zero, or in taking the `min` or `max` of no items.
-/
namespace Sudoku.Finite

/-- What is done with two numbers, both of which are always worked out. -/
inductive Operator where
  | add | sub | mul | div | mod | pow | min | max | distance | eq | ne | lt | le | gt | ge
  deriving DecidableEq, Hashable

/-- What is done with the items of a `for`. -/
inductive Fold where
  | all | any | sum | min | max
  deriving DecidableEq, Hashable

inductive Formula where
  | number (value : Int)
  | name (name : String)
  /-- The side of the board, even where a `for` has taken the name N. -/
  | side
  | operation (operator : Operator) (a b : Formula)
  | or (a b : Formula)
  /-- `yes if test else no` -/
  | conditional (test yes no : Formula)
  | entry (row column : Formula)
  | box (row column : Formula)
  | legal (row column label : Formula)
  /-- `fold(item for name in range(start, stop) if test)` -/
  | aggregate (fold : Fold) (name : String) (start stop test item : Formula)
  deriving DecidableEq, Hashable

/-- A number, or `none` where there is no value. -/
abbrev Value := Option Int

/-- Names with their numbers. A name hides any that come later in the list. -/
abbrev Names := List (String × Int)

def bit (truth : Bool) : Int := if truth then 1 else 0

def Value.truth (value : Value) : Option Bool := value.map (· ≠ 0)

def Operator.apply : Operator → Int → Int → Value
  | .add, a, b => a + b
  | .sub, a, b => a - b
  | .mul, a, b => a * b
  | .div, a, b => if b = 0 then none else a.fdiv b
  | .mod, a, b => if b = 0 then none else a.fmod b
  | .pow, a, b => if b < 0 then none else some (a ^ b.toNat)
  | .min, a, b => some (Min.min a b)
  | .max, a, b => some (Max.max a b)
  | .distance, a, b => some (a - b).natAbs
  | .eq, a, b => bit (a = b)
  | .ne, a, b => bit (a ≠ b)
  | .lt, a, b => bit (a < b)
  | .le, a, b => bit (a ≤ b)
  | .gt, a, b => bit (a > b)
  | .ge, a, b => bit (a ≥ b)

/-- `all` and `any` go on while the items have this truth, and never look at the rest. -/
def truth_while (truth : Bool) (items : List Value) : Value :=
  match items.find? (·.truth ≠ some truth) with
  | none => bit truth
  | some item => item.map fun _ => bit !truth

def Fold.apply : Fold → List Value → Value
  | .all, items => truth_while true items
  | .any, items => truth_while false items
  | .sum, items => (items.mapM id).map List.sum
  | .min, items => (items.mapM id).bind List.min?
  | .max, items => (items.mapM id).bind List.max?

/-- Python's `range(start, stop)`. -/
def numbers_from (start stop : Int) : List Int :=
  (List.range (stop - start).toNat).map fun (step : Nat) => start + step

namespace Layout
variable (layout : Layout)

/-- Formulas count labels from 1. -/
def label_at (number : Int) : Option layout.Label :=
  if fits : 1 ≤ number ∧ number ≤ layout.side then some ⟨number.toNat - 1, by omega⟩ else none

/-- The cell with these coordinates, which count from 1, if it is on the board. -/
def cell_at (coordinates : List Int) : Option layout.Cell := do
  let places ← coordinates.mapM layout.label_at
  let number := places.foldl (fun number place => number * layout.side + place.val) 0
  if fits : places.length = layout.dimensions ∧ number < layout.size then some ⟨number, fits.2⟩
  else none

def move_at (coordinates : List Int) (label : Int) : Option layout.Move :=
  return ⟨← layout.cell_at coordinates, ← layout.label_at label⟩

/-- Boxes, and regions too, count from 1 in the order of their first cells. -/
def box_number (cell : layout.Cell) : Int :=
  ((List.finRange layout.size).map layout.box).eraseDups.idxOf (layout.box cell) + 1

end Layout

/-- A label as formulas see it, with 0 for none. -/
def label_number {side : Nat} (label : Option (Fin side)) : Int := label.elim 0 (·.val + 1)

/-- All that a formula can ask about. -/
structure View (layout : Layout) where
  named : String → Value
  entry : layout.Cell → Option layout.Label
  box : layout.Cell → Int
  allows : layout.Move → Bool

/-- `bound` has the names that `choose` and `for` have brought in. -/
def Formula.value {layout : Layout} (view : View layout) (bound : Names) : Formula → Value
  | .number value => value
  | .name text => bound.lookup text <|> view.named text
  | .side => some layout.side
  | .operation operator a b => do operator.apply (← a.value view bound) (← b.value view bound)
  | .or a b => do
    let first ← a.value view bound
    if first = 0 then b.value view bound else first
  | .conditional test yes no => do
    if ← (test.value view bound).truth then yes.value view bound else no.value view bound
  | .entry row column => do
    let cell := layout.cell_at [← row.value view bound, ← column.value view bound]
    label_number (cell.bind view.entry)
  | .box row column => do
    let cell := layout.cell_at [← row.value view bound, ← column.value view bound]
    some (cell.elim 0 view.box)
  | .legal row column label => do
    let cell := [← row.value view bound, ← column.value view bound]
    bit ((layout.move_at cell (← label.value view bound)).any view.allows)
  | .aggregate fold text start stop test item => do
    let range := numbers_from (← start.value view bound) (← stop.value view bound)
    fold.apply <| range.filterMap fun number =>
      match (test.value view ((text, number) :: bound)).truth with
      | some true => some (item.value view ((text, number) :: bound))
      | some false => none
      | none => some none

end Sudoku.Finite
