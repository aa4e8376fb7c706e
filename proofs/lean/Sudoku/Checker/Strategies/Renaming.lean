import Sudoku.Checker.Strategies.Induction
import Sudoku.Checker.Strategies.Symmetry
/-!
# Taking the first row of Spoiler's solution as 1 to N

That spares the SAT solver N! cases. It is done where swapping labels is a symmetry of the clauses,
which `Encoding.denied` tests. So all in this file is guesswork, on which no proof rests.
-/
namespace Sudoku.Finite
open Circuit
variable {layout : Layout}

/-- The names that a formula gives to `legal` as the label. -/
def Formula.tried_labels : Formula → List String
  | .legal _ _ (.name text) => [text]
  | .operation _ a b | .or a b => a.tried_labels ++ b.tried_labels
  | .conditional a b c => a.tried_labels ++ b.tried_labels ++ c.tried_labels
  | .aggregate _ text _ _ test item => (test.tried_labels ++ item.tried_labels).filter (· ≠ text)
  | _ => []

/-- The names that seem to stand for labels in this rule. -/
def Rule.labels (rule : Rule) : List String :=
  let tried := "x" :: rule.when.tried_labels ++ (Formula.legal .side .side rule.label).tried_labels
  let is_label : Formula → Bool
    | .name text => text ∈ tried
    | .entry .. => true
    | _ => false
  tried ++ (rule.remember.filter (is_label ·.2)).map (·.1)

/-- The fact with two labels swapped. -/
def Fact.swap (rules : List Rule) (a b : layout.Label) (fact : Fact layout) : Fact layout :=
  let swap {α} [DecidableEq α] (a b value : α) :=
    if value = a then b else if value = b then a else value
  let number (labels : List String) (name : String) (value : Int) :=
    if name ∈ labels then swap (label_number (some a)) (label_number (some b)) value else value
  match fact with
  | .has move => .has { move with label := swap a b move.label }
  | .solution move => .solution { move with label := swap a b move.label }
  | .remembers name value => .remembers name (value.map (number (rules.flatMap Rule.labels) name))
  | .last_cell .. => fact
  | .last_label depth label => .last_label depth (label.map (swap a b))
  | .takes depth rule tuple =>
    .takes depth rule (tuple.map fun (name, value) => (name, number rule.labels name value))

/-- Each swap of two neighbouring labels, from the top, may deny a cell the higher of them. -/
def deny_labels (claim : StrategyClaim layout) (encoding : Encoding (Fact layout)) :
    Denied encoding.clauses :=
  let labels := List.finRange layout.side
  let swaps := match claim.aim, claim.strategy with
    | .no_solution, .rules _ rules => (labels.zip labels.tail).reverse.map fun (a, b) =>
      (Fact.swap rules a b, fun cell => Fact.solution ⟨cell, b⟩)
    | _, _ => []
  encoding.denied ((List.finRange layout.size).take layout.side) swaps

end Sudoku.Finite
