import Sudoku.Definitions.Finite
/-!
# What the certificate checker tests of a pairing, and of the steps of a refutation

The names are those of the Python package `sudoku_check`.
-/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- The tests of a `pairing` certificate, for a strategy that swaps cells and labels by these maps. -/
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

namespace Facts
variable (facts : Facts Cell Label) (board : Board Cell Label)

/-- Whether no solution that contains the placed moves contains a barred one. -/
def are_sound : Prop :=
  ∀ solution, board.is_solution solution → facts.placed ⊆ solution →
    ∀ move ∈ solution, ¬ facts.barred move

/-- Whether the move is placed, or else is legal and not barred. -/
def is_possible (move : Move Cell Label) : Prop :=
  move ∈ facts.placed ∨ (¬ facts.barred move ∧ board.allows facts.placed move)

/-- The test of a `relabel` step: no placed move uses this move's label, or any label that is
possible in its cell. -/
def may_relabel (move : Move Cell Label) : Prop :=
  ∀ used ∈ facts.placed, used.label ≠ move.label ∧ ¬ facts.is_possible board ⟨move.cell, used.label⟩

/-- The facts with one more move placed. -/
def place (move : Move Cell Label) : Facts Cell Label := { facts with placed := move :: facts.placed }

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

/-- The test of a `hall` step: the needs are requirements, and no possible move has negative waste. -/
def Facts.may_count (facts : Facts Cell Label) (board : Board Cell Label) (hall : Hall Cell Label) :
    Prop :=
  (∀ need ∈ hall.needs, board.is_requirement need) ∧ (∀ cover ∈ hall.covers, board.is_slot cover) ∧
    ∀ move, facts.is_possible board move → 0 ≤ hall.waste move

/-- Whether some steps, of any kind but `resolve`, lead from these facts to a contradiction. -/
inductive Board.refutes (board : Board Cell Label) : Facts Cell Label → Prop
  /-- The move is the only way left to meet a requirement, so it is placed. -/
  | forced {facts} (move requirement) : board.is_requirement requirement →
    (∀ way, facts.is_possible board way → way.takes requirement → way = move) →
    refutes board (facts.place move) → refutes board facts
  /-- The move only gives a name to a label that is not yet used, so it is placed. -/
  | relabel {facts} (move) : facts.may_relabel board move →
    refutes board (facts.place move) → refutes board facts
  /-- With the move there is a contradiction, so it is barred. -/
  | suppose {facts} (move) : refutes board (facts.place move) →
    refutes board (facts.bar (· = move)) → refutes board facts
  /-- A Hall step ends the refutation if it has too few covers, and else bars the wasteful moves. -/
  | hall {facts} (hall : Hall Cell Label) : facts.may_count board hall →
    (0 ≤ hall.spare → refutes board (facts.bar (hall.spare < hall.waste ·))) → refutes board facts
  /-- No way is left to meet a requirement. -/
  | stuck {facts} (requirement) : board.is_requirement requirement →
    (∀ way, facts.is_possible board way → ¬ way.takes requirement) → refutes board facts

end Sudoku.Finite
