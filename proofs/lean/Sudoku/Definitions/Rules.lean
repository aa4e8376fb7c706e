import Sudoku.Definitions.Finite
/-!
# What the certificate checker tests of a pairing, and of single steps of a refutation

The names are those of the Python package `sudoku_check`.
-/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- The tests of a `pairing` certificate, for a strategy that swaps cells and labels by
these maps. -/
structure Board.accepts_pairing (board : Board Cell Label) (cells : Cell → Cell)
    (labels : Label → Label) (opening : Option (Move Cell Label)) (start : Position Cell Label) :
    Prop where
  swaps_cells : is_involution cells
  swaps_labels : is_involution labels
  /-- No group is torn apart. -/
  keeps_groups : ∀ group ∈ board.groups, ∃ image ∈ board.groups, ∀ cell ∈ group, cells cell ∈ image
  /-- The opening is legal. -/
  opens : ∀ move ∈ opening, board.allows start move
  /-- The start, with the opening, is its own image. -/
  symmetric : ∀ move ∈ opening.toList ++ start,
    ⟨cells move.cell, labels move.label⟩ ∈ opening.toList ++ start
  /-- No move that is legal there conflicts with its own image. -/
  apart : ∀ move, board.allows (opening.toList ++ start) move →
    ¬ board.conflict move ⟨cells move.cell, labels move.label⟩

/-- A cell, or a label in a group of cells. -/
inductive Slot (Cell Label : Type) where
  | filled (cell : Cell)
  | holds (group : List Cell) (label : Label)

/-- Whether the slot is one of the board's. -/
def Board.is_slot (board : Board Cell Label) : Slot Cell Label → Prop
  | .filled _ => True
  | .holds group _ => group ∈ board.groups

/-- Whether the slot is a cell, or a label in a unit: a group with as many cells as labels. -/
def Board.is_requirement (board : Board Cell Label) : Slot Cell Label → Prop
  | .filled _ => True
  | .holds group _ => group ∈ board.groups ∧ group.Nodup ∧ group.length = board.labels.length

/-- What is known in the course of a refutation. -/
structure Facts (Cell Label : Type) where
  placed : Position Cell Label
  barred : Move Cell Label → Prop := fun _ => False
  /-- Moves that every solution is to contain, or `none` if the aim is that there is no solution. -/
  goal : Option (Position Cell Label) := none

namespace Facts
variable (facts : Facts Cell Label) (board : Board Cell Label)

/-- Whether this is a solution that contains the placed moves, and misses the goal if there is one.
A refutation shows that there is none. -/
structure has_counterexample (solution : Position Cell Label) : Prop where
  solved : board.is_solution solution
  within : facts.placed ⊆ solution
  misses : ∀ goal ∈ facts.goal, ¬ goal ⊆ solution

/-- Whether no counterexample contains a barred move. -/
def are_sound : Prop :=
  ∀ solution, facts.has_counterexample board solution → ∀ move ∈ solution, ¬ facts.barred move

/-- Whether the move is placed, or else is legal and not barred. -/
def is_possible (move : Move Cell Label) : Prop :=
  move ∈ facts.placed ∨ (¬ facts.barred move ∧ board.allows facts.placed move)

/-- The test of a `relabel` step: there is no goal, and no placed move uses this move's label, or
any label that is possible in its cell. -/
def may_relabel (move : Move Cell Label) : Prop :=
  facts.goal = none ∧ ∀ used ∈ facts.placed,
    used.label ≠ move.label ∧ ¬ facts.is_possible board ⟨move.cell, used.label⟩

/-- The facts with one more move placed. -/
def place (move : Move Cell Label) : Facts Cell Label :=
  { facts with placed := move :: facts.placed }

/-- The facts with these moves barred as well. -/
def bar (moves : Move Cell Label → Prop) : Facts Cell Label :=
  { facts with barred := fun move => facts.barred move ∨ moves move }

end Facts

variable [DecidableEq Cell] [DecidableEq Label]

/-- Whether the move takes the slot. -/
def Move.takes (move : Move Cell Label) : Slot Cell Label → Bool
  | .filled cell => move.cell = cell
  | .holds group label => move.cell ∈ group ∧ move.label = label

/-- A Hall step: the moves that meet the needs use up as many covers. A slot may be listed twice. -/
structure Hall (Cell Label : Type) where
  needs : List (Slot Cell Label)
  covers : List (Slot Cell Label)

/-- How many more covers there are than needs. -/
def Hall.spare (hall : Hall Cell Label) : Int := hall.covers.length - hall.needs.length

/-- How many more covers than needs the move takes. -/
def Hall.waste (hall : Hall Cell Label) (move : Move Cell Label) : Int :=
  hall.covers.countP move.takes - hall.needs.countP move.takes

/-- The test of a `hall` step: the needs are requirements, and no possible move has
negative waste. -/
def Facts.may_count (facts : Facts Cell Label) (board : Board Cell Label) (hall : Hall Cell Label) :
    Prop :=
  (∀ need ∈ hall.needs, board.is_requirement need) ∧ (∀ cover ∈ hall.covers, board.is_slot cover) ∧
    ∀ move, facts.is_possible board move → 0 ≤ hall.waste move

end Sudoku.Finite
