import Sudoku.Definitions.InfinitePositions

/-!
# The Solver-Spoiler game, of any length

The turns are well-ordered, and each player has one step in each turn. The position at a step is
the start with all earlier moves, so at a limit stage it is the union of the positions before.
The first player to break a rule loses. If nobody does, Solver wins when the end is a solution,
and Spoiler wins when it is not.
-/

namespace Sudoku.Infinite

/-- The two players. -/
inductive Role
  | solver
  | spoiler

/-- The turns, their order, and who goes first in each. A theorem about all `Turns` thus covers
either player beginning, and every convention for limit stages that is fixed in advance. -/
structure Turns where
  Turn : Type
  order : WellOrder Turn
  first : Turn → Role

/-- The game lasts κ turns. With `Nat` for κ, it lasts ω turns. -/
def Turns.HasLength (turns : Turns) (K : Type) : Prop := turns.order.HasType K

/-- One player's part of one turn. -/
structure Step (turns : Turns) where
  turn : turns.Turn
  player : Role

/-- `a` is in an earlier turn than `b`, or they are the first and the second step of one turn. -/
def Step.Earlier {turns : Turns} (a b : Step turns) : Prop :=
  turns.order.lt a.turn b.turn ∨
    a.turn = b.turn ∧ a.player = turns.first a.turn ∧ b.player ≠ a.player

/-- Given the position, which sets of legal moves Spoiler may make in one turn. -/
abbrev Allowance (B : Board) := Position B → Set (Move B) → Prop

variable {B : Board}

/-- Exactly μ moves. Lean's `Unit` has one member, so `exactly Unit` is one move. -/
def exactly (M : Type) : Allowance B := fun _ moves => SameSize moves M

/-- At most μ moves. This allowance and those below let him pass, which can only help him. -/
def atMost (M : Type) : Allowance B := fun _ moves => moves ≼ M

/-- Fewer than κ moves, with no other bound. -/
def fewerThan (K : Type) : Allowance B := fun _ moves => moves ≺ K

/-- Finitely many moves, with no other bound. -/
def finitelyMany : Allowance B := fun _ moves => IsFinite moves

/-- Any number of moves, if they leave an extendable position extendable. -/
def keepingExtendable : Allowance B := fun P moves => Extendable P → Extendable (P ∪ moves)

/-- The moves can be made together: the position allows each, and no two conflict. -/
def AllowsAll (P : Position B) (moves : Set (Move B)) : Prop :=
  Legal moves ∧ ∀ move ∈ moves, Allows P move

/-- A game is given by its turns, its start and Spoiler's allowance. -/
structure Game (B : Board) where
  turns : Turns
  start : Position B
  allowance : Allowance B

namespace Game
variable (G : Game B)

/-- The rules of a step. Solver makes one legal move, or none if there is none. Spoiler makes legal
moves within his allowance. -/
def MayPlay (P : Position B) (moves : Set (Move B)) : Role → Prop
  | .solver => AllowsAll P moves ∧ ((∃ move, moves = {move}) ∨ ∀ move, ¬ Allows P move)
  | .spoiler => AllowsAll P moves ∧ G.allowance P moves

/-- A play gives the moves of every step, whether or not they keep the rules. -/
abbrev Play := Step G.turns → Set (Move B)

/-- The start, with all the moves of a play. -/
def position (play : G.Play) : Position B := G.start ∪ unionOf play

/-- The play, with the step `now` and all later ones wiped out. -/
def past (play : G.Play) (now : Step G.turns) : G.Play :=
  fun step move => step.Earlier now ∧ move ∈ play step

/-- The step keeps the rules. -/
def Obeys (play : G.Play) (step : Step G.turns) : Prop :=
  G.MayPlay (G.position (G.past play step)) (play step) step.player

/-- A strategy is told the turn and shown the past, and gives the moves to make. -/
abbrev Strategy := G.turns.Turn → G.Play → Set (Move B)

/-- The player makes the strategy's moves in every turn. -/
def Follows (play : G.Play) (player : Role) (strategy : G.Strategy) : Prop :=
  ∀ turn, play ⟨turn, player⟩ = strategy turn (G.past play ⟨turn, player⟩)

/-- A player who follows the strategy is never the first to break a rule. -/
def Safe (player : Role) (strategy : G.Strategy) : Prop :=
  ∀ play, G.Follows play player strategy → ∀ turn,
    (∀ step, step.Earlier ⟨turn, player⟩ → G.Obeys play step) → G.Obeys play ⟨turn, player⟩

/-- The player has a safe strategy with which every play that keeps the rules ends in a solution,
if she is Solver, and none does, if he is Spoiler. -/
def Wins (player : Role) : Prop :=
  ∃ strategy, G.Safe player strategy ∧ ∀ play, G.Follows play player strategy →
    (∀ step, G.Obeys play step) → (Solution (G.position play) ↔ player = .solver)

end Game
end Sudoku.Infinite
