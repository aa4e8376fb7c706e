import Sudoku.Definitions.Strategies.Files
import Sudoku.Definitions.Strategies.Grammar
/-!
# Reading a claim about a strategy, and saying it in words

The claim has the keys of a strategy file. Each part is read together with its spelling, and every
formula is shown as it was written.
-/
namespace Sudoku.Finite

abbrev Spelt (α : Type) := α × String

def listed {α : Type} (parts : List (Spelt α)) : Spelt (List α) :=
  (parts.map (·.1), ", ".intercalate (parts.map (·.2)))

def state_names : List String := ["r", "c", "x", "filled", "n", "k", "N"]

def read_name (text : String) : Read (Spelt String) := do
  let keywords := ["at", "legal", "box", "all", "any", "sum", "rows", "cols", "labels", "range"]
  Read.insist (Formula.is_name text && text ∉ state_names ++ keywords)
    s!"{text.quote} cannot be a new name"
  return (text, text)

def read_number (json : Json) : Read (Spelt Int) :=
  json.as_int.map fun number => (number, toString number)

def read_formula (json : Json) : Read (Spelt Formula) := do
  let text ← json.as_text
  return (← Formula.parse text, text)

/-- The names that a formula takes from outside, and the board if it looks at that. -/
def Formula.needs : Formula → List String
  | .number _ | .side => []
  | .name text => [text]
  | .operation _ a b | .or a b => a.needs ++ b.needs
  | .conditional test yes no => test.needs ++ yes.needs ++ no.needs
  | .entry row column | .box row column => "the board" :: row.needs ++ column.needs
  | .legal row column label => "the board" :: row.needs ++ column.needs ++ label.needs
  | .aggregate _ text start stop test item =>
    start.needs ++ stop.needs ++ (test.needs ++ item.needs).filter (· ≠ text)

def read_formula_in (known : List String) (json : Json) : Read (Spelt Formula) := do
  let (formula, text) ← read_formula json
  for need in formula.needs do
    Read.insist (need ∈ known) s!"the formula {text.quote} cannot use {need}"
  return (formula, text)

def read_list {α : Type} (read : Json → Read (Spelt α)) (json : Json) : Read (Spelt (List α)) :=
  listed <$> json.as_list_of read

/-- An object such as `{"R": 0}`, which is spelt `R = 0`. -/
def read_settings {α : Type} (read : Json → Read (Spelt α)) :
    Json → Read (Spelt (List (String × α)))
  | .object fields => listed <$> fields.mapM fun (key, json) => do
    let ((name, _), (value, text)) := (← read_name key, ← read json)
    return ((name, value), s!"{name} = {text}")
  | _ => throw "an object is expected"

def unless_empty (before text after : String) : String :=
  if text.isEmpty then "" else before ++ text ++ after

def Rule.read (memory : Names) (json : Json) : Read (Spelt Rule) := do
  json.only ["choose", "when", "play", "remember"]
  let (choose, chosen) ← read_list (·.as_text >>= read_name)
    ((json.field? "choose").getD (.list []))
  let read_formula := read_formula_in ("the board" :: state_names ++ choose ++ memory.map (·.1))
  let (when, test) ← read_formula ((json.field? "when").getD (.text "1"))
  let ([row, column, label], move) ← read_list read_formula (← json.field "play")
    | throw "a rule plays a row, a column and a label"
  let (remember, changes) ← read_settings read_formula ((json.field? "remember").getD (.object []))
  Read.insist (choose ++ memory.map (·.1)).Nodup "a rule chooses a name that is taken"
  Read.insist (remember.all fun (name, _) => (memory.lookup name).isSome)
    "a rule remembers a new name"
  return (⟨choose, when, row, column, label, remember⟩,
    unless_empty "choose " chosen "; " ++ s!"when {test}; play [{move}]" ++
      unless_empty "; remember " changes "")

def read_rule_file (json : Json) : Read (Spelt StrategyFile) := do
  json.only ["memory", "rule"]
  let (memory, first) ← read_settings read_number ((json.field? "memory").getD (.object []))
  let rules ← (← json.field "rule").as_list_of (Rule.read memory)
  Read.insist (!rules.isEmpty) "a rule file has one rule or more"
  let numbered := rules.mapIdx fun place (_, text) => s!"Rule {place + 1}: {text}"
  return (.rules memory (rules.map (·.1)),
    unless_empty "Memory: " first ". " ++ ". ".intercalate numbered)

def read_reply_file (layout : Layout) (json : Json) : Read (Spelt StrategyFile) := do
  let names := layout.names (List.finRange layout.size).head? none
  let read_reply_formula := read_formula_in (names.map (·.1))
  let bracketed {α} (part : Spelt α) := (part.1, s!"[{part.2}]")
  let read_opening := read_list (read_formula_in ["n", "k", "N"])
  let openings ← ((json.field? "opening").getD (.list [])).as_list_of read_opening
  Read.insist (openings.length ≤ 1) "an opening is one move or none"
  let (opening, opens) := openings.headD ([], "")
  let (cell, where_) ← match json.field? "cells" with
    | some table =>
      json.only ["opening", "cells", "label"]
      let (cells, text) ← read_list (bracketed <$> read_list read_number ·) table
      Read.insist (cells.length = layout.size) "the table must answer each cell"
      pure (.inr cells.toArray, s!"cell listed for it, row by row, in [{text}]")
    | none =>
      json.only ["opening", "cell", "label"]
      let (formulas, text) ← read_list read_reply_formula (← json.field "cell")
      pure (.inl formulas, s!"cell [{text}]")
  let (label, what) ← match ← json.field "label" with
    | table@(.list _) =>
      let (labels, text) ← read_list read_number table
      Read.insist (labels.length = layout.side) "the table must answer each label"
      pure (.inr labels.toArray, s!"listed for it in [{text}]")
    | formula => Prod.map .inl id <$> read_reply_formula formula
  let answers := s!"Answer each move in the {where_}, with the label {what}"
  return (.replies ⟨opening.getLast?.map (opening.dropLast, ·), cell, label⟩,
    unless_empty "While the other side has not moved, play [" opens "]. " ++ answers)

namespace StrategyClaim

def keys : List String := ["turns", "misere", "side", "within", "strategy"]

def read (layout : Layout) (claim : Json) : Read (StrategyClaim layout) := do
  let game ← Game.read claim
  let side ← Side.read (← claim.field "side")
  Read.insist (side ∈ game.turns) "the strategy's side must have a turn"
  let file ← claim.field "strategy"
  let has_rules := (file.field? "rule").isSome
  Read.insist (!has_rules || layout.dimensions = 2) "rules are for a board of two dimensions"
  Read.insist (has_rules || game.ending ≠ .solver_spoiler) "a reply file plays the Sudoku game"
  let (strategy, spelling) ← if has_rules then read_rule_file file else read_reply_file layout file
  let start ← layout.read_moves (← claim.field "position")
  let within ← claim.optional "within" Json.as_nat
  Read.insist (within = none ∨ side = .spoiler) "within counts Spoiler's moves"
  return { start, game, side, within, strategy, spelling }

def words {layout : Layout} (claim : StrategyClaim layout) (start : String) : String :=
  let within := claim.within.elim "" fun most => s!", within {most} moves of its own"
  let ending := match claim.game.ending with
    | .normal => "the side that has no legal move at its turn loses"
    | .misere => "the side that has no legal move at its turn wins"
    | .solver_spoiler => "Spoiler has won once no solution is left"
  s!"playing as {claim.side.name}, this strategy wins the {claim.game.words}, \
    from {start}{within}; {ending}. {claim.spelling}"

end StrategyClaim
end Sudoku.Finite
