import Sudoku.Definitions.FiniteStrategies
import Sudoku.Definitions.RulesMinimum
import Sudoku.Definitions.RulesRefutations
/-!
# The certificate checker's rules are sound

Each statement takes as hypotheses what the Python package `sudoku_check` tests, and concludes what
it goes on to rely on. They speak of the rules, not of the program that applies them. Unless a
statement names a board, it holds on every finite board of groups.
-/
namespace Sudoku.Statement
open Sudoku.Finite

/-! ## Pairings and symmetries -/

/-- The checker's pairing rule is sound. Let one involution swap cells, taking groups to groups,
and another swap labels. Suppose that the opening, if any, is legal, that the position after it is
its own image, and that no move which is legal there conflicts with its own image. Then answering
each move with its image is safe, and wins. -/
def rule_pairing : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    cells labels opening start, board.accepts_pairing cells labels opening start →
    (pairing cells labels opening).is_safe board start ∧
      (pairing cells labels opening).wins board start

/-- The checker's test of a symmetry is enough. If the image of each group is a group, then a
position is legal, a solution or extendable exactly when its image is. -/
def rule_symmetry : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) (symmetry : Symmetry Cell Label)
    (position : Position Cell Label), symmetry.preserves board →
    let image := position.map symmetry.of_move
    (board.is_legal image ↔ board.is_legal position) ∧
    (board.is_solution image ↔ board.is_solution position) ∧
    (board.is_extendable image ↔ board.is_extendable position)

/-! ## Refutations -/

/-- A solution takes each slot once at most, and meets each requirement: every cell, and every
label in a group with as many cells as there are labels. -/
def rule_requirement : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    solution slot, board.is_solution solution →
    (board.is_slot slot → ∀ a ∈ solution, ∀ b ∈ solution, a.takes slot → b.takes slot → a = b) ∧
    (board.is_requirement slot → ∃ move ∈ solution, move.takes slot)

/-- A smaller group is no requirement: some board has a solution in which a group lacks a label. -/
def rule_small_group_fails : Prop :=
  ∃ (board : Board (Fin 2) (Fin 3)) (solution : _) (slot : _),
    board.is_solution solution ∧ board.is_slot slot ∧ ∀ move ∈ solution, ¬ move.takes slot

/-- The checker's Hall step is sound. Suppose that no possible move takes more needs than covers,
and that some solution is made of possible moves. Then there are no fewer covers than needs, and no
move of that solution wastes more covers than are spare. -/
def rule_hall : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    (facts : Facts Cell Label) hall solution, facts.may_count board hall →
    board.is_solution solution → (∀ move ∈ solution, facts.is_possible board move) →
    0 ≤ hall.spare ∧ ∀ move ∈ solution, hall.waste move ≤ hall.spare

/-- The checker's relabel step is sound. Suppose that only moves of no solution are barred. If no
placed move uses a move's label, or any label that is possible in its cell, then placing that move
leaves an extendable position extendable. -/
def rule_relabel : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) (facts : Facts Cell Label) move,
    facts.are_sound board → facts.may_relabel board move →
    board.is_extendable facts.placed → board.is_extendable (move :: facts.placed)

/-- The checker's forced, relabel, suppose, Hall, stuck and resolve steps are sound in any
combination: if they lead from some moves to a contradiction, no solution contains those moves. -/
def rule_refutation : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label) moves,
    board.refutes { placed := moves } → ¬ board.is_extendable moves

/-- The same steps, without relabel, are sound with a goal: if they lead from some moves and the
denial of the goal to a contradiction, then every solution with those moves contains the goal. -/
def rule_entailment : Prop :=
  ∀ (Cell Label : Type) [DecidableEq Cell] [DecidableEq Label] (board : Board Cell Label)
    moves goal, board.refutes { placed := moves, goal := some goal } →
    ∀ solution, board.is_solution solution → moves ⊆ solution → goal ⊆ solution

/-! ## The Solver-Spoiler game -/

/-- The checker's traps are sound, with their zones and symmetries. Spoiler wins, within an
accepted trap's number of moves, from any legal position that holds its given moves and allows its
whole zone, if the right player is to move. -/
def rule_trap : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) trap first start,
    board.accepts_trap trap → board.is_legal start → trap.given ⊆ start →
    (∀ move, trap.zone move → board.allows start move) → (∀ role ∈ trap.to_move, role = first) →
    board.spoiler_wins first trap.moves start

/-- The checker's defences are sound: Spoiler cannot force a win in fewer moves than an accepted
defence of his first turn says. That turn is at the start, or one move on if Solver begins and the
board is not full. -/
def rule_defence : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) position needs first start,
    board.accepts_defence position needs →
    (same_moves position start ∧ (first = .spoiler ∨ is_full start)) ∨
      (first = .solver ∧ ∃ move, move ∉ start ∧ same_moves position (move :: start)) →
    ∀ moves, board.spoiler_wins first moves start → needs ≤ moves

/-! ## The fewest clues with no solution -/

/-- The checker's levels of classes are sound. If it accepts some clues with so many moves to come,
then every legal position that adds no more moves than that has a solution. -/
def rule_minimum : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) moves clues (added : Position Cell Label),
    board.accepts_class moves clues → added.length ≤ moves →
    board.is_legal (added ++ clues) → board.is_extendable (added ++ clues)

/-- Labels can be renamed at will: any one-to-one renaming of some labels is part of a symmetry of
the board that moves no cell. -/
def rule_rename : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) (names : List (Label × Label)),
    (∀ a ∈ names, ∀ b ∈ names, a.1 = b.1 ↔ a.2 = b.2) →
    ∃ symmetry : Symmetry Cell Label, symmetry.preserves board ∧
      ∀ cell, ∀ name ∈ names, symmetry.of_move ⟨cell, name.1⟩ = ⟨cell, name.2⟩

/-- Swaps can be undone and combined, so being alike is an equivalence. Two moves are alike if they
put labels that no clue uses in the same cell. -/
def rule_swap_labels : Prop :=
  ∀ (Cell Label : Type) (board : Board Cell Label) clues,
    Equivalence (board.alike clues) ∧
    ∀ cell x y, (∀ clue ∈ clues, clue.label ≠ x ∧ clue.label ≠ y) →
      board.alike clues ⟨cell, x⟩ ⟨cell, y⟩

/-- With n x k boxes alone, two empty rows of a band can be swapped, and so can two empty bands,
and the same goes for columns. So a move is alike to the one in the cell that stands for its own. -/
def rule_swap_lines : Prop :=
  ∀ n k (clues : List (GridMove (n * k))) r r' c c' label,
    stands_for n (clues.map (·.row)) r r' → stands_for k (clues.map (·.column)) c c' →
    (grid n k).alike clues (.of r c label) (.of r' c' label)

/-- In any number of dimensions, two empty layers of a band can be swapped along each axis, and so
can two empty bands. So a move is alike to the one in the cell that stands for its own. -/
def rule_swap_layers : Prop :=
  ∀ n D (clues : Position (Vector (Fin (n ^ D)) D) _) (cell other : Vector _ D) label,
    (∀ axis : Fin D, stands_for n (clues.map (·.cell[axis])) cell[axis] other[axis]) →
    (cube n D).alike clues ⟨cell, label⟩ ⟨other, label⟩

/-! ## Guards: the hypotheses of each rule can be met -/

/-- The pairing rule applies to some strategy with an opening, on the Latin square of order 3. -/
def rule_pairing_applies : Prop :=
  ∃ cells labels opening, (grid 1 3).accepts_pairing cells labels (some opening) []

/-- On the Latin square of order 3, a Hall step with two needs and one cover applies to some legal
position, and refutes it. -/
def rule_hall_applies : Prop :=
  ∃ (placed : _) (hall : Hall _ _), let facts : Facts _ _ := { placed }
    (grid 1 3).is_legal placed ∧ facts.are_sound (grid 1 3) ∧ facts.may_count (grid 1 3) hall ∧
      hall.needs.length = 2 ∧ hall.covers.length = 1 ∧ (grid 1 3).refutes facts

/-- On the Latin square of order 3, after some first move, the relabel step applies to one legal
move and does not apply to another. -/
def rule_relabel_applies : Prop :=
  ∃ first yes no, let facts : Facts _ _ := { placed := [first] }
    facts.are_sound (grid 1 3) ∧ (grid 1 3).allows [first] yes ∧ (grid 1 3).allows [first] no ∧
      facts.may_relabel (grid 1 3) yes ∧ ¬ facts.may_relabel (grid 1 3) no

/-- On the Latin square of order 2, a resolve step shows that some move entails another. -/
def rule_entailment_applies : Prop :=
  ∃ clue other, let facts : Facts _ _ := { placed := [clue], goal := some [other] }
    clue ≠ other ∧ (grid 1 2).is_extendable [clue] ∧
      facts.derive (grid 1 2) (fun _ => False) ∧ (grid 1 2).refutes facts

/-- Some accepted trap wins the empty Latin square of order 2 in one move, with Solver first. -/
def rule_trap_applies : Prop :=
  ∃ zone, (grid 1 2).accepts_trap ⟨[], zone, 1, some .solver⟩

/-- An accepted defence holds the empty Latin square of order 2 for ever, with Spoiler first. -/
def rule_defence_applies : Prop :=
  ∀ needs, (grid 1 2).accepts_defence [] needs

/-- The empty Latin square of order 2 is accepted with one move to come, and not with two. -/
def rule_minimum_applies : Prop :=
  (grid 1 2).accepts_class 1 [] ∧ ¬ (grid 1 2).accepts_class 2 []

/-- The swaps apply, and are not free. With one clue in the first row of a 6x6 board with 2x3
boxes, the third row may stand for the last but not for the second, and some two legal moves in
the second and third rows are not alike. -/
def rule_swap_applies : Prop :=
  stands_for 2 [(0 : Fin 6)] 5 2 ∧ ¬ stands_for 2 [(0 : Fin 6)] 1 2 ∧
    ¬ (grid 2 3).alike [.of 0 0 0] (.of 1 1 1) (.of 2 1 1)

end Sudoku.Statement
