import Sudoku.Definitions.InfiniteBoards
import Sudoku.Definitions.InfiniteGame

/-!
# The statements about infinite boards

The game, and most of the claims, are from Joel David Hamkins' essay "Infinite Sudoku and the
Sudoku game". The types `L`, `K` and `M` stand for the sizes λ, κ and μ, and a box is λ×κ.
-/

namespace Sudoku.Statement
open Sudoku.Infinite

/-! ## Positions -/

/-- On every infinite board, a finite legal position has a legal move. -/
def never_stuck : Prop :=
  ∀ L K, InfiniteSides L K → ∀ P : Position (infiniteBoard L K), Legal P → IsFinite P →
    ∃ move, Allows P move

/-- On every infinite board, one legal move can meet any requirement, of any of the four kinds,
that a finite legal position has not met. -/
def requirement_step : Prop :=
  ∀ L K, InfiniteSides L K → ∀ P : Position (infiniteBoard L K), Legal P → IsFinite P →
    ∀ requirement, ¬ Met P requirement → ∃ move, Allows P move ∧ move.Meets requirement

/-- On every infinite board, every finite legal position extends to a solution. -/
def finite_extends : Prop :=
  ∀ L K, InfiniteSides L K → ∀ P : Position (infiniteBoard L K), Legal P → IsFinite P →
    Extendable P

/-- Let κ be infinite. With κ×κ boxes, or with one side finite and the other κ, every legal
position of fewer than κ moves extends to a solution. -/
def small_extends : Prop :=
  ∀ L K, InfiniteSides L K → SameSize L K ∨ IsFinite L →
    ∀ P : Position (infiniteBoard L K), Legal P → P ≺ K → Extendable P

/-- On every infinite board a full legal labelling can miss a label, and a legal one can have every
label in every unit while a cell is empty. On a finite board neither happens. -/
def full_is_not_solved : Prop :=
  (∀ L K, InfiniteSides L K →
    (∃ P : Position (infiniteBoard L K),
      Legal P ∧ Full P ∧ ∃ label, ∀ move ∈ P, move.label ≠ label) ∧
    (∃ P : Position (infiniteBoard L K), Legal P ∧ UnitsComplete P ∧ ¬ Full P)) ∧
  (∀ L K, IsFinite L → IsFinite K →
    ∀ P : Position (finiteBoard L K), Legal P → (Full P ↔ UnitsComplete P))

/-- The board over the integers is isomorphic to the board over the naturals, with square boxes or
with the other side held fixed. -/
def integers_naturals : Prop :=
  Isomorphic (infiniteBoard Int Int) (infiniteBoard Nat Nat) ∧
  ∀ L, Isomorphic (infiniteBoard L Int) (infiniteBoard L Nat)

/-- The brick wall, an infinite jigsaw board, has a solution, and also a finite legal position that
is unextendable. -/
def jigsaw_infinite : Prop :=
  (∃ S : Position brickWall, Solution S) ∧
  ∃ P : Position brickWall, Legal P ∧ IsFinite P ∧ ¬ Extendable P

/-! ## The game with square boxes, or a finite side -/

/-- On every countably infinite board Solver wins in ω turns, first or second, from any finite
legal start, against finitely many Spoiler moves a turn. -/
def solver_countable : Prop :=
  ∀ L, InfiniteSides L Nat → ∀ turns : Turns, turns.HasLength Nat →
    ∀ start : Position (infiniteBoard L Nat), Legal start → IsFinite start →
      (Game.mk turns start finitelyMany).Wins .solver

/-- On every countably infinite board Solver wins in ω turns, first or second, from any extendable
start, against infinitely many moves a turn, if they keep the position extendable. -/
def solver_vs_infinite_moves : Prop :=
  ∀ L, InfiniteSides L Nat → ∀ turns : Turns, turns.HasLength Nat →
    ∀ start : Position (infiniteBoard L Nat), Extendable start →
      (Game.mk turns start keepingExtendable).Wins .solver

/-- Let κ be infinite. With κ×κ boxes, or with one side finite and the other κ, Solver wins in κ
turns, first or second, from any legal start of fewer than κ moves. Spoiler may make fewer than κ
moves a turn if κ is regular, and up to a fixed number below κ whether it is regular or singular. -/
def solver_any_cardinal : Prop :=
  ∀ L K, InfiniteSides L K → SameSize L K ∨ IsFinite L → ∀ turns : Turns, turns.HasLength K →
    ∀ start : Position (infiniteBoard L K), Legal start → start ≺ K →
      (Regular K → (Game.mk turns start (fewerThan K)).Wins .solver) ∧
      (∀ M, M ≺ K → (Game.mk turns start (atMost M)).Wins .solver)

/-! ## Unequal sides -/

/-- With λ×κ boxes and infinite λ < κ, λ moves can shut a label out of a row, and so make the
position unextendable. -/
def asymmetric_block : Prop :=
  ∀ L K, IsInfinite L → L ≺ K → ∃ P : Position (infiniteBoard L K), Legal P ∧ SameSize P L ∧
    (∃ band row label, ShutsOut P (.holds (.row band row) label)) ∧ ¬ Extendable P

/-- With λ×κ boxes, finite λ and infinite κ, no legal position of fewer than κ moves shuts a label
out of a row. So λ moves do not. -/
def asymmetric_block_finite_fails : Prop :=
  ∀ L K, IsFinite L → IsInfinite K → ∀ P : Position (infiniteBoard L K), Legal P → P ≺ K →
    ∀ band row label, ¬ ShutsOut P (.holds (.row band row) label)

/-- With λ×κ boxes, for every finite or infinite λ < κ with κ infinite, Solver wins in κ turns,
first or second, at one move a turn, from the empty board or any finite legal start. -/
def asymmetric_solver : Prop :=
  ∀ L K, Nonempty L → L ≺ K → IsInfinite K → ∀ turns : Turns, turns.HasLength K →
    ∀ start : Position (infiniteBoard L K), Legal start → IsFinite start →
      (Game.mk turns start (atMost Unit)).Wins .solver

/-- Take λ×κ boxes with infinite λ < κ, a game of κ turns, and a legal start of fewer than λ moves.
First or second, Solver beats any fixed number of moves below λ a turn, and any numbers below λ if
λ is regular. She loses to λ moves a turn. -/
def asymmetric_threshold : Prop :=
  ∀ L K, IsInfinite L → L ≺ K → ∀ turns : Turns, turns.HasLength K →
    ∀ start : Position (infiniteBoard L K), Legal start → start ≺ L →
      (∀ M, M ≺ L → (Game.mk turns start (atMost M)).Wins .solver) ∧
      (Regular L → (Game.mk turns start (fewerThan L)).Wins .solver) ∧
      (Game.mk turns start (exactly L)).Wins .spoiler

/-- With λ×κ boxes, finite λ and infinite κ, Spoiler does not win the game of κ turns from the
empty board, first or second, at one move a turn. -/
def asymmetric_spoiler_finite_fails : Prop :=
  ∀ L K, Nonempty L → IsFinite L → IsInfinite K → ∀ turns : Turns, turns.HasLength K →
    ¬ (Game.mk (B := infiniteBoard L K) turns ∅ (exactly Unit)).Wins .spoiler

/-- With λ×κ boxes and infinite λ < κ, Spoiler does not win the game of κ turns from the empty
board, first or second, at one move a turn. -/
def asymmetric_spoiler_infinite_fails : Prop :=
  ∀ L K, IsInfinite L → L ≺ K → ∀ turns : Turns, turns.HasLength K →
    ¬ (Game.mk (B := infiniteBoard L K) turns ∅ (exactly Unit)).Wins .spoiler

/-- The boards with λ×κ boxes and with κ×λ boxes are isomorphic, so it is no loss to take the
second side for the longer. -/
def infinite_transpose : Prop :=
  ∀ L K Label, Isomorphic (boxBoard L K Label) (boxBoard K L Label)

/-! ## Guards: the hypotheses can be met, and a win means something -/

/-- The naturals are infinite and regular, and smaller than their power set, which is the size of
the reals. Above every infinite size there is a regular one, and some infinite size is singular. -/
def infinite_sizes_exist : Prop :=
  IsInfinite Nat ∧ Regular Nat ∧ Nat ≺ Set Nat ∧
  (∀ L, IsInfinite L → ∃ K, L ≺ K ∧ IsInfinite K ∧ Regular K) ∧
  (∃ K, IsInfinite K ∧ ¬ Regular K)

/-- Every size κ is the type of a well-order, so games of κ turns exist, and any two such orders
are isomorphic. For the naturals, the usual order is one. -/
def infinite_turns_exist : Prop :=
  (∀ K, ∃ order : WellOrder K, order.HasType K) ∧
  (∀ (α β K : Type) (one : WellOrder α) (other : WellOrder β), one.HasType K → other.HasType K →
    ∃ f, Bijective f ∧ ∀ a b, other.lt (f a) (f b) ↔ one.lt a b) ∧
  (∃ order : WellOrder Nat, order.HasType Nat ∧ ∀ m n, order.lt m n ↔ m < n)

/-- In a game of any length, any strategy of Solver's meets any strategy of Spoiler's in a play. If
both are safe, that play keeps the rules. So the two players never both win. -/
def infinite_plays_exist : Prop :=
  ∀ (B : Board) (G : Game B),
    (∀ hers his, ∃ play, G.Follows play .solver hers ∧ G.Follows play .spoiler his ∧
      (G.Safe .solver hers → G.Safe .spoiler his → ∀ step, G.Obeys play step)) ∧
    ¬ (G.Wins .solver ∧ G.Wins .spoiler)

/-- Solver does not win by leaving Spoiler without a move. On every infinite board, at one move a
turn for κ turns, he has a safe strategy, and some play keeps the rules and ends in a solution. -/
def infinite_fair_plays_exist : Prop :=
  ∀ L K, InfiniteSides L K → ∀ turns : Turns, turns.HasLength K →
    let G : Game (infiniteBoard L K) := ⟨turns, ∅, exactly Unit⟩
    (∃ his, G.Safe .spoiler his) ∧
    ∃ play, (∀ step, G.Obeys play step) ∧ Solution (G.position play)

/-! ## Negative controls: the bounds are needed -/

/-- With κ×κ boxes for infinite κ, some legal position of κ moves is unextendable, and Solver does
not win from it, in any number of turns, even if Spoiler never moves. -/
def small_extends_is_sharp : Prop :=
  ∀ K, IsInfinite K → ∃ P : Position (infiniteBoard K K), Legal P ∧ SameSize P K ∧ ¬ Extendable P ∧
    ∀ turns, ¬ (Game.mk turns P (atMost Empty)).Wins .solver

/-- With κ×κ boxes for infinite κ, Spoiler wins from the empty board, first or second, if he may
make κ moves a turn. So on the countable board, infinitely many unrestricted moves beat Solver. -/
def solver_any_cardinal_is_sharp : Prop :=
  ∀ K, IsInfinite K → ∀ turns : Turns, turns.HasLength K →
    (Game.mk (B := infiniteBoard K K) turns ∅ (atMost K)).Wins .spoiler

/-- With λ×κ boxes and singular λ ≤ κ, Spoiler wins from the empty board, first or second, if he
may make any number of moves below λ a turn. So Solver needs the fixed bound when λ is singular. -/
def singular_threshold : Prop :=
  ∀ L K, IsInfinite L → ¬ Regular L → L ≼ K → ∀ turns : Turns, turns.HasLength K →
    (Game.mk (B := infiniteBoard L K) turns ∅ (fewerThan L)).Wins .spoiler

end Sudoku.Statement
