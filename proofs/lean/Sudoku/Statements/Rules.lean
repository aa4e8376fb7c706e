import Sudoku.Definitions.FiniteStrategies
/-!
# The certificate checker's rules are sound

Each statement takes as hypotheses what the Python package `sudoku_check` tests, and concludes what
it goes on to rely on. They speak of the rules, not of the program that applies them.
-/
namespace Sudoku.Statement
open Sudoku.Finite

/-- The checker's pairing rule is sound. Let one involution swap cells, taking groups to groups,
and another swap labels. Suppose that the opening, if any, is legal, that the position after it is
its own image, and that no move which is legal there conflicts with its own image. Then answering
each move with its image is safe, and wins. -/
def rule_pairing : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    (cells : Cell → Cell) (labels : Label → Label)
    (opening : Option (Move Cell Label)) (start : Position Cell Label),
    let image (move : Move Cell Label) : Move Cell Label := ⟨cells move.cell, labels move.label⟩
    let opened := opening.toList ++ start
    is_involution cells → is_involution labels →
    (∀ group ∈ board.groups, ∃ other ∈ board.groups, ∀ cell ∈ group, cells cell ∈ other) →
    (∀ move ∈ opening, board.allows start move) →
    (∀ move ∈ opened, image move ∈ opened) →
    (∀ move, board.allows opened move → ¬ board.conflict move (image move)) →
    (pairing cells labels opening).is_safe board start ∧
      (pairing cells labels opening).wins board start

end Sudoku.Statement
