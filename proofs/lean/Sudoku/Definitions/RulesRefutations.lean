import Sudoku.Definitions.Rules
/-!
# The refutations that the certificate checker accepts

A refutation is a sequence of steps. The last may be `resolve`: lemmas that follow from one another
by unit propagation, down to the empty clause.
-/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- That a move is played, or that it is not. -/
structure Literal (Cell Label : Type) where
  move : Move Cell Label
  played : Bool

/-- The opposite literal. -/
def Literal.negation (literal : Literal Cell Label) : Literal Cell Label :=
  ⟨literal.move, !literal.played⟩

/-- A set of literals, of which one is claimed to be true. -/
abbrev Clause (Cell Label : Type) := Literal Cell Label → Prop

/-- A literal denies its opposite and, if it plays a move, each other move in conflict with that. -/
def Board.denies (board : Board Cell Label) (a b : Literal Cell Label) : Prop :=
  b = a.negation ∨ (a.played ∧ b.played ∧ a.move ≠ b.move ∧ board.conflict a.move b.move)

/-- `board.propagates hints denied`: with these literals false, each hint in turn has one literal
left, which is then true, until a hint has none. -/
def Board.propagates (board : Board Cell Label) :
    List (Clause Cell Label) → (Literal Cell Label → Prop) → Prop
  | [], _ => False
  | hint :: hints, denied =>
    (∀ literal, hint literal → denied literal) ∨
    ∃ last, (∀ literal, hint literal → denied literal ∨ literal = last) ∧
      propagates board hints fun literal => denied literal ∨ board.denies last literal

variable [DecidableEq Cell] [DecidableEq Label]

/-- The clauses that a `resolve` step can reach. -/
inductive Facts.derive (facts : Facts Cell Label) (board : Board Cell Label) :
    Clause Cell Label → Prop
  /-- Some possible move meets the requirement. -/
  | premise (requirement) : board.is_requirement requirement →
    derive facts board fun ⟨move, played⟩ =>
      played ∧ facts.is_possible board move ∧ move.takes requirement
  /-- Some move of the goal that is not yet placed is not played. -/
  | denial (goal) : facts.goal = some goal →
    derive facts board fun ⟨move, played⟩ => ¬ played ∧ move ∈ goal ∧ move ∉ facts.placed
  /-- To deny the lemma is a contradiction, either at once or along the hints. -/
  | lemma (lemma : Clause Cell Label) (hints) : (∀ hint ∈ hints, derive facts board hint) →
    (∃ a b, lemma a ∧ lemma b ∧ board.denies a.negation b.negation) ∨
      board.propagates hints (fun other => ∃ a, lemma a ∧ board.denies a.negation other) →
    derive facts board lemma

/-- Whether some steps lead from these facts to a contradiction. -/
inductive Board.refutes (board : Board Cell Label) : Facts Cell Label → Prop
  /-- The move is the only way left to meet a requirement, so it is placed. -/
  | forced {facts} (move requirement) : board.is_requirement requirement →
    (∀ way, facts.is_possible board way → way.takes requirement → way = move) →
    refutes board (facts.place move) → refutes board facts
  /-- The move only gives a name to a label that is not yet used, so it is placed. -/
  | relabel {facts} (move) : facts.may_relabel board move →
    refutes board (facts.place move) → refutes board facts
  /-- With the move there is a contradiction, so it is barred. -/
  | suppose {facts} (move) : refutes board (facts.place move) →
    refutes board (facts.bar (· = move)) → refutes board facts
  /-- A Hall step ends the refutation if it has too few covers, and else bars the wasteful moves. -/
  | hall {facts} (hall : Hall Cell Label) : facts.may_count board hall →
    (0 ≤ hall.spare → refutes board (facts.bar (hall.spare < hall.waste ·))) → refutes board facts
  /-- No way is left to meet a requirement. -/
  | stuck {facts} (requirement) : board.is_requirement requirement →
    (∀ way, facts.is_possible board way → ¬ way.takes requirement) → refutes board facts
  /-- Lemmas lead to the empty clause. -/
  | resolve {facts} : facts.derive board (fun _ => False) → refutes board facts

end Sudoku.Finite
