import Sudoku.Definitions.InfiniteSizes

/-! # Moves, requirements and positions, on a board of any size and shape -/

namespace Sudoku.Infinite

/-- A board has cells, labels and units, and says which cells each unit has. -/
structure Board where
  Cell : Type
  Label : Type
  Unit : Type
  Has : Unit → Cell → Prop

/-- The cells, the labels and the units of two boards match one to one, and matching units have
matching cells. -/
def Isomorphic (B C : Board) : Prop :=
  ∃ (cell : B.Cell → C.Cell) (label : B.Label → C.Label) (unit : B.Unit → C.Unit),
    Bijective cell ∧ Bijective label ∧ Bijective unit ∧ ∀ u c, C.Has (unit u) (cell c) ↔ B.Has u c

/-- A label put in a cell. -/
structure Move (B : Board) where
  cell : B.Cell
  label : B.Label

/-- "This cell is filled", or "this unit holds this label". -/
inductive Requirement (B : Board)
  | cellFilled (cell : B.Cell)
  | holds (unit : B.Unit) (label : B.Label)

/-- A position is a set of moves, finite or infinite. -/
abbrev Position (B : Board) := Set (Move B)

variable {B : Board}

/-- A move fills its cell, and puts its label in every unit that has the cell. -/
def Move.Meets (move : Move B) : Requirement B → Prop
  | .cellFilled cell => move.cell = cell
  | .holds unit label => B.Has unit move.cell ∧ move.label = label

/-- Two moves conflict if they meet a common requirement. So every move conflicts with itself. -/
def Conflict (a b : Move B) : Prop := ∃ r, a.Meets r ∧ b.Meets r

/-- Some move of the position meets the requirement. -/
def Met (P : Position B) (r : Requirement B) : Prop := ∃ move ∈ P, move.Meets r

/-- No cell has two labels, and no unit repeats a label. -/
def Legal (P : Position B) : Prop := ∀ a ∈ P, ∀ b ∈ P, Conflict a b → a = b

/-- The move is legal in the position: it conflicts with no move there, so it is a new one. -/
def Allows (P : Position B) (move : Move B) : Prop := ∀ a ∈ P, ¬ Conflict a move

/-- Every cell is filled. -/
def Full (P : Position B) : Prop := ∀ cell, Met P (.cellFilled cell)

/-- Every unit holds every label. -/
def UnitsComplete (P : Position B) : Prop := ∀ unit label, Met P (.holds unit label)

/-- A solution fills every cell, and has every label once in every unit. -/
def Solution (P : Position B) : Prop := Legal P ∧ Full P ∧ UnitsComplete P

/-- Some solution contains the position. -/
def Extendable (P : Position B) : Prop := ∃ S, Solution S ∧ P ⊆ S

/-- The position does not meet the requirement, and allows no move that would. -/
def ShutsOut (P : Position B) (r : Requirement B) : Prop :=
  ¬ Met P r ∧ ∀ move : Move B, move.Meets r → ¬ Allows P move

end Sudoku.Infinite
