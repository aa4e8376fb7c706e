import Sudoku.Definitions.FiniteBoards
/-!
# The Sudoku game and the mirror strategies

Players alternate legal moves, and the first with none loses.
-/
namespace Sudoku.Finite

/-- A strategy that answers each move with a function of that move. -/
structure Strategy (Cell Label : Type) where
  /-- The first move of the game, or `none` to play second. -/
  opening : Option (Move Cell Label)
  /-- The answer to a move, or `none` if it would leave the board. -/
  reply : Move Cell Label → Option (Move Cell Label)

/-- How a game stands for a strategy. A player with no legal move can only try an illegal one. -/
inductive Outcome (Cell Label : Type) where
  /-- Every move was legal, and it is the opponent's turn in this position. -/
  | going (position : Position Cell Label)
  /-- The opponent was the first to make no legal move. -/
  | won
  /-- The strategy was the first to make no legal move. -/
  | lost
  deriving DecidableEq

variable {Cell Label : Type} {N : Nat}

namespace Strategy
variable [DecidableEq Cell] [DecidableEq Label]
variable (strategy : Strategy Cell Label) (board : Board Cell Label)

/-- From this position the opponent tries these moves, and the strategy answers each. -/
def answer (position : Position Cell Label) : List (Move Cell Label) → Outcome Cell Label
  | [] => .going position
  | move :: later =>
    if board.allows position move then
      match strategy.reply move with
      | none => .lost
      | some reply =>
        if board.allows (move :: position) reply then answer (reply :: move :: position) later
        else .lost
    else .won

/-- A whole game: the strategy's opening, if it has one, and then the opponent's moves. -/
def play_against (moves : List (Move Cell Label)) (start : Position Cell Label := []) :
    Outcome Cell Label :=
  if ∀ opening ∈ strategy.opening, board.allows start opening then
    strategy.answer board (strategy.opening.toList ++ start) moves
  else .lost

/-- Whether the strategy's move is legal in every game, from the empty board or a given start. -/
def is_safe (start : Position Cell Label := []) : Prop :=
  ∀ moves, strategy.play_against board moves start ≠ .lost

/-- Whether the strategy has won after finitely many turns, whatever its opponent tries in each. -/
def wins (start : Position Cell Label := []) : Prop :=
  ∀ opponent : Nat → Move Cell Label,
    ∃ turns, strategy.play_against board ((List.range turns).map opponent) start = .won

end Strategy

/-- Answer a move by swapping its cell for another, and its label too. -/
def pairing (cells : Cell → Cell) (labels : Label → Label) (opening : Option (Move Cell Label)) :
    Strategy Cell Label :=
  { opening, reply := fun move => some ⟨cells move.cell, labels move.label⟩ }

/-- The cell's reflection in the centre of the board. -/
def opposite (cell : Square N) : Square N := (cell.1.rev, cell.2.rev)

/-- The middle row, column or label, which only an odd side has. -/
def middle (N : Nat) : Option (Fin N) :=
  if odd : N % 2 = 1 then some ⟨N / 2, by omega⟩ else none

/-- The move that puts this label in the centre, if the side is odd. -/
def in_the_centre (label : Fin N) : Option (GridMove N) :=
  (middle N).map fun i => .of i i label

/-- Play second, and put the same label in the opposite cell. -/
def mirror : Strategy (Square N) (Fin N) := pairing opposite id none

/-- Mirror in D dimensions: play second, reflect every coordinate, and keep the label. -/
def cube_mirror {D : Nat} : Strategy (Vector (Fin N) D) (Fin N) := pairing (·.map Fin.rev) id none

/-- Put the complementary label in the opposite cell. If the side is odd, open with the middle
label in the centre. -/
def complement : Strategy (Square N) (Fin N) :=
  pairing opposite Fin.rev ((middle N).bind in_the_centre)

/-- Complement to the letter of Hamkins' essay, where n = 2m-1 and labels count from 1: open with
m in the centre, and answer x with 2m-x. That is no label if x is above n. -/
def complement_as_printed (n : Nat) : Strategy (Square (n * n)) (Fin (n * n)) :=
  let label (x : Nat) : Option (Fin (n * n)) := (List.finRange (n * n)).find? (·.val + 1 = x)
  { opening := (label ((n + 1) / 2)).bind in_the_centre
    reply := fun move => (label (n + 1 - (move.label.val + 1))).map (⟨opposite move.cell, ·⟩) }

/-- A strategy in disguise: undo a symmetry, ask the strategy, and apply the symmetry again. -/
def conjugate (strategy : Strategy Cell Label) (symmetry : Symmetry Cell Label) :
    Strategy Cell Label where
  opening := strategy.opening.map symmetry.of_move
  reply move := (strategy.reply (symmetry.inverse.of_move move)).map symmetry.of_move

end Sudoku.Finite
