import Sudoku.Definitions.FiniteStrategies
/-!
# What is proved of finite boards

`grid n k` has boxes of n rows by k columns, and its side is n·k.
-/
namespace Sudoku.Statement
open Sudoku.Finite

/-! ## Mirror strategies -/

/-- On any finite board, a safe strategy wins the Sudoku game. -/
def safe_wins : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    (strategy : Strategy Cell Label) (start : Position Cell Label),
    strategy.is_safe board start → strategy.wins board start

/-- Mirror is safe, and so wins, whenever the side is even, with square boxes or not. -/
def mirror_even : Prop :=
  ∀ n k, n * k % 2 = 0 → mirror.is_safe (grid n k) ∧ mirror.wins (grid n k)

/-- Complement, opening in the centre, is safe, and so wins, whenever the side is odd. -/
def complement_odd : Prop :=
  ∀ n k, n * k % 2 = 1 → complement.is_safe (grid n k) ∧ complement.wins (grid n k)

/-- Complement, moving second, is safe, and so wins, whenever the side is even. -/
def complement_even : Prop :=
  ∀ n k, n * k % 2 = 0 → complement.is_safe (grid n k) ∧ complement.wins (grid n k)

/-- Any involution of the labels can replace the complement: the strategy stays safe, and wins. If
the side is even it moves second. If the side is odd, the involution must fix exactly one label,
and the strategy opens with that label in the centre. -/
def any_involution : Prop :=
  ∀ n k (swap : Fin (n * k) → Fin (n * k)), is_involution swap →
    (n * k % 2 = 0 →
      let strategy := pairing opposite swap none
      strategy.is_safe (grid n k) ∧ strategy.wins (grid n k)) ∧
    (n * k % 2 = 1 → ∀ fixed, (∀ label, swap label = label ↔ label = fixed) →
      let strategy := pairing opposite swap (in_the_centre fixed)
      strategy.is_safe (grid n k) ∧ strategy.wins (grid n k))

/-- A safe mirror stays safe, and wins, when any symmetry of the board conjugates it. So does every
other safe strategy, on any finite board. -/
def disguised_mirror : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    (strategy : Strategy Cell Label) (symmetry : Symmetry Cell Label),
    strategy.is_safe board → symmetry.preserves board →
    (conjugate strategy symmetry).is_safe board ∧ (conjugate strategy symmetry).wins board

/-- Mirror is safe, and so wins, in any number of dimensions from 2 up, whenever the order is even.
Who makes the moves plays no part, so with more players each even-numbered turn can mirror the turn
before it. -/
def higher_dimensions : Prop :=
  ∀ n D, 2 ≤ D → n % 2 = 0 → cube_mirror.is_safe (cube n D) ∧ cube_mirror.wins (cube n D)

end Sudoku.Statement
