import Sudoku.Definitions.Claims.Layout
import Sudoku.Definitions.FiniteStrategies
import Sudoku.Definitions.Strategies.Files
/-!
# What each kind of claim means

The constructors are named after the kinds, and their arguments after the fields.
-/
namespace Sudoku.Finite

/-- The position with these moves taken out. -/
def without {Move : Type} [DecidableEq Move] (position moves : List Move) : List Move :=
  position.filter (· ∉ moves)

/-- Whether every solution that contains the position has this move too. -/
def Board.entails {Cell Label : Type} (board : Board Cell Label) (position : Position Cell Label)
    (move : Move Cell Label) : Prop :=
  ∀ solution, board.is_solution solution → position ⊆ solution → move ∈ solution

/-- Whether the solutions that contain the position all have the same moves. -/
def Board.is_unambiguous {Cell Label : Type} (board : Board Cell Label)
    (position : Position Cell Label) : Prop :=
  ∀ a b, board.is_solution a → position ⊆ a → board.is_solution b → position ⊆ b → a ⊆ b

/-- How a pairing answers each cell and each label. -/
inductive Replies (layout : Layout) where
  | mirror
  | complement
  | tables (cells : Vector layout.Cell layout.size) (labels : Vector layout.Label layout.side)

/-- Cells are numbered row by row, so to count from the other end is to reflect in the centre. -/
def Replies.cell {layout : Layout} : Replies layout → layout.Cell → layout.Cell
  | .mirror, cell | .complement, cell => cell.rev
  | .tables cells _, cell => cells[cell]

def Replies.label {layout : Layout} : Replies layout → layout.Label → layout.Label
  | .mirror, label => label
  | .complement, label => label.rev
  | .tables _ labels, label => labels[label]

/-- What a claim says of its board. No list of moves repeats one. -/
inductive Assertion (layout : Layout) where
  | clash (position : layout.Position) (pairs : Option (List layout.Position))
  | completion (position : layout.Position) (unique : Option Bool) (minimal : Bool)
    (spare : layout.Position)
  | refutation (position : layout.Position) (core : Option layout.Position) (minimal : Bool)
  | moves (position safe forced fatal : layout.Position) (complete : Bool)
  | repair (position repair : layout.Position) (smallest : Bool)
  | suspects (position replacements : layout.Position)
  | unspoilable (position : layout.Position)
  | minimum (position start : layout.Position)
  | maximal (position start : layout.Position) (minimum : Bool)
  | pairing (position : layout.Position) (strategy : Replies layout) (opening : Option layout.Move)
  | spoiler_wins (position : layout.Position) (first : Role) (moves : Nat)
  | no_faster_win (position : layout.Position) (first : Role) (moves : Nat)
  | solver_wins (position : layout.Position) (first : Role)
  | game (position : layout.Position) (game : Game) (winner : Side) (within : Option Nat)
  | strategy (claim : StrategyClaim layout)

/-- Whether the assertion is true. -/
def Assertion.Holds {layout : Layout} (assertion : Assertion layout) : Prop :=
  let board := layout.board
  match assertion with
  | .clash position pairs =>
    ¬ board.is_legal position ∧
    ∀ pairs' ∈ pairs, (∀ pair ∈ pairs', pair.length = 2) ∧ ∀ a b,
      [a, b] ∈ pairs' ∨ [b, a] ∈ pairs' ↔ a ∈ position ∧ b ∈ position ∧ a ≠ b ∧ board.conflict a b
  | .completion position unique minimal spare =>
    board.is_extendable position ∧
    (unique = some true → board.is_unambiguous position) ∧
    (unique = some false → ¬ board.is_unambiguous position) ∧
    (minimal → ∀ clue ∈ position, ¬ board.entails (without position [clue]) clue) ∧
    ∀ clue ∈ spare, clue ∈ position ∧ board.entails (without position [clue]) clue
  | .refutation position core minimal =>
    let core := core.getD position
    board.is_legal position ∧ ¬ board.is_extendable position ∧
    core ⊆ position ∧ ¬ board.is_extendable core ∧
    (minimal → ∀ part, part ⊆ core → ¬ core ⊆ part → board.is_extendable part)
  | .moves position safe forced fatal complete =>
    board.is_legal position ∧
    (∀ move ∈ safe, board.allows position move ∧ board.is_extendable (move :: position)) ∧
    (∀ move ∈ forced, move ∈ safe ∧ board.entails position move) ∧
    (∀ move ∈ fatal, board.allows position move ∧ ¬ board.is_extendable (move :: position)) ∧
    (complete → (∀ move, board.allows position move → move ∈ safe ∨ move ∈ fatal) ∧
      ∀ move ∈ safe, board.entails position move → move ∈ forced)
  | .repair position removed smallest =>
    removed ⊆ position ∧ board.is_extendable (without position removed) ∧
    (smallest → ∀ other, board.is_extendable (without position other) →
      removed.length ≤ other.length)
  | .suspects position replacements =>
    ∀ move, move ∈ replacements ↔ ∃ clue ∈ position,
      clue.cell = move.cell ∧ board.is_extendable (move :: without position [clue])
  | .unspoilable position =>
    board.is_extendable position ∧
    ∀ other, board.is_legal other → position ⊆ other → board.is_extendable other
  | .minimum position start =>
    board.is_legal position ∧ start ⊆ position ∧ ¬ board.is_extendable position ∧
    ∀ other, board.is_legal other → start ⊆ other → other.length < position.length →
      board.is_extendable other
  | .maximal position start is_least =>
    board.is_maximal position ∧ start ⊆ position ∧
    (is_least → ∀ other, board.is_maximal other → start ⊆ other → position.length ≤ other.length)
  | .pairing position replies opening =>
    let strategy := Finite.pairing replies.cell replies.label opening
    board.is_legal position ∧ strategy.is_safe board position ∧ strategy.wins board position
  | .spoiler_wins position first most =>
    board.is_legal position ∧ board.spoiler_wins first most position
  | .no_faster_win position first least =>
    board.is_legal position ∧ ∀ count, board.spoiler_wins first count position → least ≤ count
  | .solver_wins position first =>
    board.is_legal position ∧
    ∃ count, (Game.solver_spoiler first).wins board .solver 0 count position
  | .game position rules winner within =>
    board.is_legal position ∧
    match within, winner with
    | none, _ => ∃ count, rules.wins board winner 0 count position
    | some most, .spoiler => rules.wins board .spoiler 0 most position
    | some most, _ => ¬ rules.wins board .spoiler 0 most position
  | .strategy claim => claim.Holds

/-- The whole statement of a certificate. -/
structure Claim where
  layout : Layout
  assertion : Assertion layout

/-- Whether the claim is true. -/
def Claim.Holds (claim : Claim) : Prop := claim.assertion.Holds

end Sudoku.Finite
