import Sudoku.Definitions.FiniteSpoiler
/-!
# What the certificate checker tests of traps and defences

A trap shows that Spoiler wins within so many moves, and a defence that he cannot win sooner.
-/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- Whether two positions have the same moves. -/
def same_moves (a b : Position Cell Label) : Prop := a ⊆ b ∧ b ⊆ a

/-- Whether the position has a move in every cell. -/
def is_full (position : Position Cell Label) : Prop := ∀ cell, ∃ move ∈ position, move.cell = cell

/-- Whether these are symmetries of the board that take the position to itself. -/
def Board.all_fix (board : Board Cell Label) (symmetries : List (Symmetry Cell Label))
    (position : Position Cell Label) : Prop :=
  ∀ symmetry ∈ symmetries,
    symmetry.preserves board ∧ same_moves (position.map symmetry.of_move) position

/-- Some moves, their images under the symmetries, the images of those, and so on. -/
inductive unfolded (symmetries : List (Symmetry Cell Label)) (moves : Move Cell Label → Prop) :
    Move Cell Label → Prop
  | listed {move} : moves move → unfolded symmetries moves move
  | image {move symmetry} : symmetry ∈ symmetries → unfolded symmetries moves move →
    unfolded symmetries moves (symmetry.of_move move)

/-- A trap claims that Spoiler wins within so many moves from any legal position that holds the
given moves and allows the whole zone. -/
structure Trap (Cell Label : Type) where
  given : Position Cell Label
  /-- Every move that Spoiler makes in the trap, in any branch. -/
  zone : Move Cell Label → Prop
  moves : Nat
  /-- Whose turn it is, or `none` if the game is over. -/
  to_move : Option Role

/-- The trap turned by a symmetry. -/
def Trap.image (trap : Trap Cell Label) (symmetry : Symmetry Cell Label) : Trap Cell Label :=
  { trap with
    given := trap.given.map symmetry.of_move
    zone := fun move => trap.zone (symmetry.inverse.of_move move) }

/-- Whether the trap answers this reply of Solver's: the reply is the one given move that the
position lacks, or the position lacks none and the reply conflicts with nothing in the zone. -/
def Trap.answers (trap : Trap Cell Label) (board : Board Cell Label)
    (position : Position Cell Label) (reply : Move Cell Label) : Prop :=
  (reply ∈ trap.given ∧ trap.given ⊆ reply :: position) ∨
  (trap.given ⊆ position ∧ ∀ move, trap.zone move → ¬ board.conflict reply move)

/-- The traps that the checker accepts. Spoiler starts with the move `play`, if there is one. -/
inductive Board.accepts_trap (board : Board Cell Label) : Trap Cell Label → Prop
  /-- No solution is left after his move. -/
  | refuted (given) (play : Option (Move Cell Label)) :
    (∀ move ∈ play, board.allows given move) → ¬ board.is_extendable (play.toList ++ given) →
    accepts_trap board ⟨given, (· ∈ play), play.toList.length, play.map fun _ => .spoiler⟩
  /-- An earlier trap serves as a case when turned by any symmetry of the board. -/
  | turned {trap symmetry} : accepts_trap board trap → symmetry.preserves board →
    accepts_trap board (trap.image symmetry)
  /-- After his move the board is not full, and up to symmetry a case answers each legal reply.
  No case lets him pass, plays an illegal move, or takes more than `most` moves. -/
  | by_cases (given) (play : Option (Move Cell Label)) (cases : List (Trap Cell Label))
    (symmetries most) :
    (∀ move ∈ play, board.allows given move) → ¬ is_full (play.toList ++ given) →
    (∀ case ∈ cases, accepts_trap board case) →
    (∀ case ∈ cases, case.to_move ≠ some .solver ∧ case.moves ≤ most ∧
      ∀ move, case.zone move → board.allows (play.toList ++ given) move) →
    board.all_fix symmetries (play.toList ++ given) →
    (∀ reply, board.allows (play.toList ++ given) reply →
      unfolded symmetries (∃ case ∈ cases, case.answers board (play.toList ++ given) ·) reply) →
    accepts_trap board {
      given
      zone := fun move => move ∈ play ∨ unfolded symmetries (∃ case ∈ cases, case.zone ·) move
      moves := most + play.toList.length
      to_move := some (if play.isSome then .spoiler else .solver) }

/-- In a defence, Solver's reply to a move of Spoiler's. It leads to the image of the position of
an earlier defence, from which he needs `later` moves. -/
structure Reply (Cell Label : Type) where
  move : Move Cell Label
  reply : Move Cell Label
  after : Position Cell Label
  symmetry : Symmetry Cell Label
  later : Nat

/-- `board.accepts_defence position needs`: the checker accepts that from this position, at his
turn, Spoiler needs at least so many moves. If that holds of every number, he never wins. -/
inductive Board.accepts_defence (board : Board Cell Label) : Position Cell Label → Nat → Prop
  /-- One solution holds the position and every legal move. -/
  | forced {position needs} (solution) : board.is_solution solution → position ⊆ solution →
    (∀ move, board.allows position move → move ∈ solution) → accepts_defence board position needs
  /-- Solutions and replies answer his moves. He needs one move, two if he opens with a move of a
  solution, and one more than an earlier defence if a reply leads to it. -/
  | answered {position needs} (solutions : List (Position Cell Label))
    (replies : List (Reply Cell Label)) (symmetries) :
    solutions ≠ [] ∨ replies ≠ [] →
    (∀ solution ∈ solutions, board.is_solution solution ∧ position ⊆ solution ∧ needs ≤ 2) →
    (∀ r ∈ replies, accepts_defence board r.after r.later) →
    (∀ r ∈ replies, board.allows (r.move :: position) r.reply ∧ r.symmetry.preserves board ∧
      same_moves (r.after.map r.symmetry.of_move) (r.reply :: r.move :: position) ∧
      needs ≤ r.later + 1) →
    board.all_fix symmetries position →
    (needs ≤ 1 ∨ ∀ move, board.allows position move → unfolded symmetries
      (fun move => (∃ solution ∈ solutions, move ∈ solution) ∨ ∃ r ∈ replies, r.move = move) move) →
    accepts_defence board position needs

end Sudoku.Finite
