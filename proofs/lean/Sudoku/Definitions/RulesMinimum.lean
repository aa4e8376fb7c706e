import Sudoku.Definitions.RulesGames
/-!
# What the certificate checker tests of a claim that fewer clues spoil nothing

It looks at each legal move only once, up to the swaps that leave every clue as it is.
-/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- Whether some permutation of the cells and labels, under which just the same moves conflict,
fixes every clue and takes one of these moves to the other. -/
def Board.alike (board : Board Cell Label) (clues : Position Cell Label) (a b : Move Cell Label) :
    Prop :=
  ∃ symmetry : Symmetry Cell Label,
    (∀ x y, board.conflict (symmetry.of_move x) (symmetry.of_move y) ↔ board.conflict x y) ∧
    (∀ clue ∈ clues, symmetry.of_move clue = clue) ∧ symmetry.of_move a = b

/-- Whether one line may stand for another, where bands have this size and the clues use these
lines: they are the same, or are two empty lines of one band, or both lie in empty bands. -/
def stands_for {N : Nat} (size : Nat) (used : List (Fin N)) (i j : Fin N) : Prop :=
  i = j ∨ (i ∉ used ∧ j ∉ used ∧ i.val / size = j.val / size) ∨
    ∀ line ∈ used, line.val / size ≠ i.val / size ∧ line.val / size ≠ j.val / size

/-- A next move, with a symmetry that takes the position after it to the position `next`. -/
structure Link (Cell Label : Type) where
  move : Move Cell Label
  symmetry : Symmetry Cell Label
  next : Position Cell Label

/-- `board.accepts_class moves clues`: the checker accepts that the clues stay extendable under so
many more legal moves. -/
inductive Board.accepts_class (board : Board Cell Label) : Nat → Position Cell Label → Prop
  /-- With no move to come, one solution is enough. -/
  | solved {clues} : board.is_extendable clues → accepts_class board 0 clues
  /-- With one to come, each legal move is alike to a move of a solution that holds the clues. -/
  | completed {clues} : board.is_extendable clues →
    (∀ move, board.allows clues move → ∃ solution, board.is_solution solution ∧ clues ⊆ solution ∧
      ∃ other ∈ solution, board.alike clues move other) →
    accepts_class board 1 clues
  /-- There are links, each to an accepted class, and each legal move is alike to a link's. -/
  | linked {moves clues} (links : List (Link Cell Label)) : links ≠ [] →
    (∀ link ∈ links, accepts_class board moves link.next) →
    (∀ link ∈ links, link.symmetry.preserves board ∧
      same_moves ((link.move :: clues).map link.symmetry.of_move) link.next) →
    (∀ move, board.allows clues move → ∃ link ∈ links, board.alike clues move link.move) →
    accepts_class board (moves + 1) clues

end Sudoku.Finite
