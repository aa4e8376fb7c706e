import Sudoku.Definitions.Claims.Layout
import Sudoku.Definitions.FiniteStrategies
/-!
# The boards and games of certificates are those of the other theorems
-/
namespace Sudoku.Statement
open Sudoku.Finite

/-- With the turns alternating, Spoiler wins the game with any order of turns just when he wins the
Solver-Spoiler game, and in as many moves. -/
def game_solver_spoiler : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) first moves position,
    (Game.solver_spoiler first).wins board .spoiler 0 moves position ↔
      board.spoiler_wins first moves position

/-- A safe strategy wins the game whose turns are first and second: for the first side if it opens,
and otherwise for the second. -/
def game_safe_strategy : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    (strategy : Strategy Cell Label) start, strategy.is_safe board start →
    ∃ moves, Game.sudoku.wins board
      (if strategy.opening.isSome then .first else .second) 0 moves start

/-- Under any rules, if a strategy wins for a side, then that side can force a win as quickly. -/
def game_strategy_wins : Prop :=
  ∀ (Cell Label Memory : Type) (board : Board Cell Label) (game : Game) side
    (player : Player Cell Label Memory) turn moves memory position,
    game.wins_with board side player turn moves memory position →
      game.wins board side turn moves position

/-- Under any order of two sides' turns and any ending, they cannot both force a win. -/
def game_one_winner : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) (game : Game) (side : Side) turn a b position,
    (∀ turn, game.mover turn = side ∨ game.mover turn = side.other) →
    game.wins board side turn a position → ¬ game.wins board side.other turn b position

/-- On the flat board that a certificate names by n and k alone, two moves conflict just when they
do on the board with n x k boxes, if its cells are numbered row by row. -/
def layout_is_grid : Prop :=
  ∀ n k (a b : (Layout.plain n k).Move) (a' b' : GridMove (n * k)),
    let is (move : (Layout.plain n k).Move) (move' : GridMove (n * k)) :=
      move.cell.val = move'.row.val * (n * k) + move'.column ∧ move.label.val = move'.label
    is a a' → is b b' → ((Layout.plain n k).board.conflict a b ↔ (grid n k).conflict a' b')

end Sudoku.Statement
