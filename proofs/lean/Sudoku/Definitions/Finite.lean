/-!
# Finite boards, positions and symmetries

The names are those of the Python package `sudoku_models`.
-/
namespace Sudoku.Finite

/-- A board has finitely many cells and labels, and groups of cells in which no label may repeat.
Rows, columns and boxes are groups, but a group may have any shape and size. -/
structure Board (Cell Label : Type) where
  cells : List Cell
  labels : List Label
  groups : List (List Cell)
  mem_cells : ∀ cell, cell ∈ cells
  mem_labels : ∀ label, label ∈ labels

/-- A label put in a cell. -/
structure Move (Cell Label : Type) where
  cell : Cell
  label : Label
  deriving DecidableEq

/-- The moves made so far. Their order never matters, and they need not be legal. -/
abbrev Position (Cell Label : Type) := List (Move Cell Label)

/-- A bijection of a type with itself. -/
structure Permutation (α : Type) where
  apply : α → α
  undo : α → α
  undo_apply : ∀ a, undo (apply a) = a
  apply_undo : ∀ a, apply (undo a) = a

/-- A permutation of the cells, and one of the labels. -/
structure Symmetry (Cell Label : Type) where
  cells : Permutation Cell
  labels : Permutation Label

variable {Cell Label : Type}

/-- Whether doing this twice changes nothing. -/
def is_involution {α : Type} (swap : α → α) : Prop := ∀ a, swap (swap a) = a

/-- The permutation that undoes this one. -/
def Permutation.inverse {α : Type} (π : Permutation α) : Permutation α :=
  ⟨π.undo, π.apply, π.apply_undo, π.undo_apply⟩

/-- The symmetry that undoes this one. -/
def Symmetry.inverse (symmetry : Symmetry Cell Label) : Symmetry Cell Label :=
  ⟨symmetry.cells.inverse, symmetry.labels.inverse⟩

/-- Where the symmetry takes a move. -/
def Symmetry.of_move (symmetry : Symmetry Cell Label) (move : Move Cell Label) : Move Cell Label :=
  ⟨symmetry.cells.apply move.cell, symmetry.labels.apply move.label⟩

/-- Whether this is a symmetry of the board: the image of each group is a group. -/
def Symmetry.preserves (symmetry : Symmetry Cell Label) (board : Board Cell Label) : Prop :=
  ∀ group ∈ board.groups, ∃ image ∈ board.groups,
    ∀ cell, symmetry.cells.apply cell ∈ image ↔ cell ∈ group

namespace Board
variable (board : Board Cell Label)

/-- Whether some group holds both cells. -/
def share_a_group (a b : Cell) : Prop := ∃ group ∈ board.groups, a ∈ group ∧ b ∈ group

/-- Two moves conflict if they share a cell, or else a label and a group. So every move conflicts
with itself. -/
def conflict (a b : Move Cell Label) : Prop :=
  a.cell = b.cell ∨ (a.label = b.label ∧ board.share_a_group a.cell b.cell)

/-- Whether the move is legal in the position: it conflicts with no move there. -/
def allows (position : Position Cell Label) (move : Move Cell Label) : Prop :=
  ∀ earlier ∈ position, ¬ board.conflict earlier move

/-- Whether no two different moves of the position conflict. -/
def is_legal (position : Position Cell Label) : Prop :=
  ∀ a ∈ position, ∀ b ∈ position, board.conflict a b → a = b

/-- Whether the position is legal and no legal move is left. -/
def is_maximal (position : Position Cell Label) : Prop :=
  board.is_legal position ∧
    ∀ cell ∈ board.cells, ∀ label ∈ board.labels, ¬ board.allows position ⟨cell, label⟩

/-- Whether the position is legal and fills every cell. -/
def is_solution (position : Position Cell Label) : Prop :=
  board.is_legal position ∧ ∀ cell ∈ board.cells, ∃ move ∈ position, move.cell = cell

/-- Whether some solution contains the position. -/
def is_extendable (position : Position Cell Label) : Prop :=
  ∃ solution, board.is_solution solution ∧ position ⊆ solution

-- All but the last can be computed, and so compared with the Python models.
variable [DecidableEq Cell] [DecidableEq Label]
instance (a b) : Decidable (board.share_a_group a b) := by unfold share_a_group; infer_instance
instance (a b) : Decidable (board.conflict a b) := by unfold conflict; infer_instance
instance (p move) : Decidable (board.allows p move) := by unfold allows; infer_instance
instance (p) : Decidable (board.is_legal p) := by unfold is_legal; infer_instance
instance (p) : Decidable (board.is_maximal p) := by unfold is_maximal; infer_instance
instance (p) : Decidable (board.is_solution p) := by unfold is_solution; infer_instance

end Board
end Sudoku.Finite
