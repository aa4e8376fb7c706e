import Sudoku.Definitions.Finite
/-!
# The Solver-Spoiler game

Players alternate legal moves, with no passing, and Solver wins if play ends in a solution. So
Spoiler has won once the position is unextendable. Lengths count his own moves up to that point.
-/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- A player of the Solver-Spoiler game. -/
inductive Role where
  | solver
  | spoiler
  deriving DecidableEq

/-- `board.spoiler_wins to_move moves position`: with this player to move, Spoiler can force a win
within so many moves. -/
inductive Board.spoiler_wins (board : Board Cell Label) : Role → Nat → Position Cell Label → Prop
  /-- No solution is left. -/
  | spoiled {to_move moves position} :
    ¬ board.is_extendable position → spoiler_wins board to_move moves position
  /-- He has a legal move that wins. -/
  | his_turn {moves position} (move) :
    board.allows position move → spoiler_wins board .solver moves (move :: position) →
    spoiler_wins board .spoiler (moves + 1) position
  /-- Solver has not won yet, and each of her legal moves loses. -/
  | her_turn {moves position} :
    ¬ board.is_solution position →
    (∀ move, board.allows position move → spoiler_wins board .spoiler moves (move :: position)) →
    spoiler_wins board .solver moves position

/-- `board.spoils options to_move moves game`: the same, where Spoiler follows a strategy. Given
the game so far, latest move first, `options` lists the moves that the strategy permits. -/
inductive Board.spoils (board : Board Cell Label)
    (options : Position Cell Label → List (Move Cell Label)) :
    Role → Nat → Position Cell Label → Prop
  /-- No solution is left. -/
  | spoiled {to_move moves game} :
    ¬ board.is_extendable game → spoils board options to_move moves game
  /-- He has an option, and each of his options is legal and wins. -/
  | his_turn {moves game} :
    options game ≠ [] → (∀ move ∈ options game, board.allows game move) →
    (∀ move ∈ options game, spoils board options .solver moves (move :: game)) →
    spoils board options .spoiler (moves + 1) game
  /-- Solver has not won yet, and each of her legal moves loses. -/
  | her_turn {moves game} :
    ¬ board.is_solution game →
    (∀ move, board.allows game move → spoils board options .spoiler moves (move :: game)) →
    spoils board options .solver moves game

end Sudoku.Finite
