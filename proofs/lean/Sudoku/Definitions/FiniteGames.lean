import Sudoku.Definitions.FiniteSpoiler
/-!
# Games with any order of turns

Each turn is one legal move, with no passing. Turns count from 0, at the position where play starts.
-/
namespace Sudoku.Finite
variable {Cell Label Memory : Type}

/-- The two sides of the Sudoku game, and the two of the Solver-Spoiler game. -/
inductive Side where
  | first
  | second
  | solver
  | spoiler
  deriving DecidableEq

/-- The side that plays against this one. -/
def Side.other : Side → Side
  | .first => .second
  | .second => .first
  | .solver => .spoiler
  | .spoiler => .solver

/-- How a game is won. -/
inductive Ending where
  /-- The side that has no legal move at its turn loses. -/
  | normal
  /-- The side that has no legal move at its turn wins. -/
  | misere
  /-- Solver wins at a solution, and Spoiler as soon as no solution is left. -/
  | solver_spoiler
  deriving DecidableEq

/-- A game is a list of turns, which repeats, and a way of ending. -/
structure Game where
  turns : List Side
  ending : Ending
  deriving DecidableEq

/-- The Sudoku game. -/
def Game.sudoku : Game := ⟨[.first, .second], .normal⟩

/-- The Solver-Spoiler game, which this player begins. -/
def Game.solver_spoiler : Role → Game
  | .solver => ⟨[.solver, .spoiler], .solver_spoiler⟩
  | .spoiler => ⟨[.spoiler, .solver], .solver_spoiler⟩

/-- A strategy that sees the whole game, latest move first, and may keep a memory. -/
structure Player (Cell Label Memory : Type) where
  /-- `may_play memory position move next`: it may make this move, and then remember `next`. -/
  may_play : Memory → Position Cell Label → Move Cell Label → Memory → Prop
  /-- What it remembers once the other side has made this move. -/
  sees : Memory → Move Cell Label → Memory

/-- Whether no move is legal. -/
def Board.is_stuck (board : Board Cell Label) (position : Position Cell Label) : Prop :=
  ∀ move, ¬ board.allows position move

namespace Game
variable (game : Game) (board : Board Cell Label)

/-- The side that moves at this turn. -/
def mover (turn : Nat) : Side := game.turns.getD (turn % game.turns.length) .first

/-- Whether the game ends here, and this side has won it. -/
def is_won_by (side : Side) (turn : Nat) (position : Position Cell Label) : Prop :=
  match game.ending with
  | .normal => board.is_stuck position ∧ side = (game.mover turn).other
  | .misere => board.is_stuck position ∧ side = game.mover turn
  | .solver_spoiler =>
    (side = .solver ∧ board.is_solution position) ∨
    (side = .spoiler ∧ ¬ board.is_extendable position)

/-- Whether the game ends here. -/
def is_over (turn : Nat) (position : Position Cell Label) : Prop :=
  ∃ side, game.is_won_by board side turn position

end Game

/-- `game.wins board side turn moves position`: from this turn and position, the side can force a
win within so many moves of its own. -/
inductive Game.wins (game : Game) (board : Board Cell Label) (side : Side) :
    Nat → Nat → Position Cell Label → Prop
  /-- It has won. -/
  | over {turn moves position} :
    game.is_won_by board side turn position → wins game board side turn moves position
  /-- It has a legal move that wins. -/
  | own_turn {turn moves position} (move) :
    game.mover turn = side → ¬ game.is_over board turn position → board.allows position move →
    wins game board side (turn + 1) moves (move :: position) →
    wins game board side turn (moves + 1) position
  /-- It wins after each legal move of the other side. -/
  | other_turn {turn moves position} :
    game.mover turn ≠ side → ¬ game.is_over board turn position →
    (∀ move, board.allows position move →
      wins game board side (turn + 1) moves (move :: position)) →
    wins game board side turn moves position

/-- `game.wins_with board side player turn moves memory position`: the same, where the side follows
a strategy. It must win whichever of its permitted moves it takes. -/
inductive Game.wins_with (game : Game) (board : Board Cell Label) (side : Side)
    (player : Player Cell Label Memory) : Nat → Nat → Memory → Position Cell Label → Prop
  /-- It has won. -/
  | over {turn moves memory position} :
    game.is_won_by board side turn position →
    wins_with game board side player turn moves memory position
  /-- It gives a move, and each move that it may give is legal and wins. -/
  | own_turn {turn moves memory position} :
    game.mover turn = side → ¬ game.is_over board turn position →
    (∃ move next, player.may_play memory position move next) →
    (∀ move next, player.may_play memory position move next → board.allows position move) →
    (∀ move next, player.may_play memory position move next →
      wins_with game board side player (turn + 1) moves next (move :: position)) →
    wins_with game board side player turn (moves + 1) memory position
  /-- It wins after each legal move of the other side. -/
  | other_turn {turn moves memory position} :
    game.mover turn ≠ side → ¬ game.is_over board turn position →
    (∀ move, board.allows position move →
      wins_with game board side player (turn + 1) moves (player.sees memory move)
        (move :: position)) →
    wins_with game board side player turn moves memory position

end Sudoku.Finite
