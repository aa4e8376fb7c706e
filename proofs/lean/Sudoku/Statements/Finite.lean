import Sudoku.Definitions.FiniteRowFill
import Sudoku.Definitions.FiniteSpoiler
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

/-- Complement, moving first, wins the 125x125 board with 5x25 boxes. -/
def side_125 : Prop :=
  (complement (N := 5 * 25)).opening.isSome ∧ complement.wins (grid 5 25)

/-! ## Strategies that fail -/

/-- Mirror is unsafe on every board of odd side. -/
def mirror_odd_fails : Prop :=
  ∀ n k, n * k % 2 = 1 → ¬ mirror.is_safe (grid n k)

/-- On square boxes with n = 2m-1, it is unsafe to open with m in the centre and answer x with
2m-x, for every n from 3 up. -/
def complement_as_printed_fails : Prop :=
  ∀ n, n % 2 = 1 → 3 ≤ n → ¬ (complement_as_printed n).is_safe (grid n n)

/-- The 9x9 board has an involution with exactly three fixed labels, but no such involution serves.
On any odd board, a map that fixes two labels is unsafe, whichever label opens in the centre. -/
def any_involution_three_fixed_fails : Prop :=
  (∃ swap : Fin 9 → Fin 9, is_involution swap ∧ ∀ x, swap x = x ↔ x ∈ [3, 4, 5]) ∧
  ∀ n k (swap : Fin (n * k) → Fin (n * k)) (a b opening : Fin (n * k)),
    n * k % 2 = 1 → a ≠ b → swap a = a → swap b = b →
    ¬ (pairing opposite swap (in_the_centre opening)).is_safe (grid n k)

/-- Not every permutation is a safe disguise: on the 4x4 board, some permutation of the cells makes
mirror unsafe. -/
def disguised_mirror_needs_symmetry : Prop :=
  ∃ disguise, ¬ (conjugate mirror disguise).is_safe (grid 2 2)

/-- Mirror is unsafe in any number of dimensions whenever the order is odd. -/
def higher_dimensions_odd_fails : Prop :=
  ∀ n D, n % 2 = 1 → ¬ cube_mirror.is_safe (cube n D)

/-! ## Positions with no solution -/

/-- Whenever k is at least 2, the blockade is a legal position of n+k-1 clues with no solution. -/
def blockade : Prop :=
  ∀ n k [NeZero (n * k)], 2 ≤ k →
    let clues := Finite.blockade n k
    clues.length = n + k - 1 ∧ clues.Nodup ∧
      (grid n k).is_legal clues ∧ ¬ (grid n k).is_extendable clues

/-- Some legal position on the 9x9 board has no completion. -/
def legal_not_extendable : Prop :=
  ∃ position, (grid 3 3).is_legal position ∧ ¬ (grid 3 3).is_extendable position

/-! ## The Solver-Spoiler game -/

/-- Row-fill wins for Spoiler on every board of side N = 5 or more, however he breaks its ties:
within N-1 of his moves if Solver begins, and within N if he does. -/
def spoiler_finite : Prop :=
  ∀ n k, 5 ≤ n * k →
    (grid n k).spoils (row_fill n k) .solver (n * k - 1) [] ∧
    (grid n k).spoils (row_fill n k) .spoiler (n * k) []

/-- If a strategy wins for Spoiler within so many moves, then he can force a win within as many. -/
def spoiler_strategy_wins : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) options to_move moves position,
    board.spoils options to_move moves position → board.spoiler_wins to_move moves position

/-- Spoiler does not win for free: on the board of side 1 he never wins, whoever begins. -/
def spoiler_side_one_fails : Prop :=
  ∀ to_move moves, ¬ (grid 1 1).spoiler_wins to_move moves []

/-! ## Guards: nothing above holds for an empty reason -/

/-- Every board with n x k boxes has a solution. -/
def grid_has_solution : Prop :=
  ∀ n k, ∃ solution, (grid n k).is_solution solution

/-- A solution of a board with n x k boxes has every label in every row, column and box. -/
def grid_solution_holds_every_label : Prop :=
  ∀ n k solution, (grid n k).is_solution solution →
    ∀ group ∈ (grid n k).groups, ∀ label, ∃ cell ∈ group, ⟨cell, label⟩ ∈ solution

/-- Plays exist. Against a safe strategy, some legal moves take the game all the way to a maximal
position, with the opponent to move. -/
def safe_plays_exist : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    (strategy : Strategy Cell Label), strategy.is_safe board →
    ∃ moves final, strategy.play_against board moves = .going final ∧ board.is_maximal final

/-- The conditions on an involution can be met: every odd side has one that fixes exactly one
label, and an opening in the centre. -/
def any_involution_applies : Prop :=
  ∀ N, N % 2 = 1 → ∃ (swap : Fin N → Fin N) (fixed : Fin N),
    is_involution swap ∧ (∀ label, swap label = label ↔ label = fixed) ∧
      (in_the_centre fixed).isSome

/-- Disguises exist: some symmetry of the 4x4 board changes a reply of mirror's. -/
def disguised_mirror_applies : Prop :=
  ∃ (symmetry : Symmetry _ _) (move : GridMove 4),
    symmetry.preserves (grid 2 2) ∧ (conjugate mirror symmetry).reply move ≠ mirror.reply move

end Sudoku.Statement
