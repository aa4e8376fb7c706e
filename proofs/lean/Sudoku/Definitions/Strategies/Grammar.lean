import Sudoku.Definitions.Strategies.Formulas
/-!
# From the text of a formula to its tree

This is a part of Python's grammar, from the operators that bind tightest to those that bind least.
-/
namespace Sudoku.Finite.Formula

def is_letter (char : Char) : Bool := char.isAlphanum || char = '_'

/-- Words, numbers and signs. A character with no meaning becomes a token that no rule takes. -/
def tokens (text : String) : List String :=
  let joins (a b : Char) := (is_letter a && is_letter b) ||
    String.ofList [a, b] ∈ ["**", "//", "==", "!=", "<=", ">="]
  ((text.toList.splitBy joins).map String.ofList).filter (· ≠ " ")

def is_name (token : String) : Bool :=
  token.all is_letter && !token.isEmpty && !token.front.isDigit &&
    token ∉ ["and", "or", "not", "if", "else", "for", "in", "True", "False", "None"]

/-- Uses up some tokens. -/
abbrev Parser := StateT (List String) Read
variable {α : Type}

def next : Parser String := do
  let token :: later ← get | throw "it ends too soon"
  set later
  return token

/-- Take this token if it comes next. -/
def take (token : String) : Parser Bool := modifyGet fun tokens =>
  if tokens.head? = some token then (true, tokens.tail) else (false, tokens)

def expect (token : String) : Parser Unit := do
  unless ← take token do throw s!"{token} is expected"

/-- For as long as one of these signs comes next, its meaning and the part that follows it. -/
def many {Meaning : Type} (signs : List (String × Meaning)) (part : Parser α) :
    Parser (List (Meaning × α)) := do
  let mut parts := []
  for _ in ← get do
    let some meaning := (← get).head?.bind (signs.lookup ·) | break
    discard next
    parts := parts ++ [(meaning, ← part)]
  return parts

def each_after (sign : String) (part : Parser α) : Parser (List α) :=
  return (← many [(sign, ())] part).map (·.2)

def and (a b : Formula) : Formula := .conditional a b (.number 0)

/-- `for name in range(start, stop) if test` -/
structure Clause where
  name : String
  (start stop test : Formula)

/-- Several `for` clauses are one inside another. So a name that is used before its `for` is an
outer one, where Python would fail. -/
def nest (fold : Fold) (item : Formula) : List Clause → Formula
  | [] => item
  | outer :: inner =>
    -- Inner clauses that give no item have no `min` or `max`, so they are passed over.
    let has_items := if fold = .min ∨ fold = .max then nest .sum (.number 1) inner else .number 1
    .aggregate fold outer.name outer.start outer.stop (outer.test.and has_items)
      (nest fold item inner)

section
-- What stands between brackets is read by this, which reads up to an `if` or a `for`.
variable (inner : Parser Formula)

/-- `a if test else b` -/
def whole : Parser Formula := do
  let first ← inner
  let later ← each_after "if" do return (← inner, ← expect "else" *> inner)
  let chain := later.foldr (init := id) fun (test, no) rest yes => .conditional test yes (rest no)
  return chain first

def clause : Parser Clause := do
  let name ← next
  Read.insist (is_name name) s!"{name.quote} is no name"
  expect "in"
  let (start, stop) ← match ← next with
    | "rows" | "cols" | "labels" => pure (.number 1, .operation .add .side (.number 1))
    | "range" => pure (← expect "(" *> whole inner, ← expect "," *> whole inner <* expect ")")
    | _ => throw "a range is rows, cols, labels or range(a, b)"
  return ⟨name, start, stop, (← each_after "if" inner).foldr and (.number 1)⟩

def call (function : String) : Parser Formula := do
  let first ← whole inner
  let others ← each_after "," (whole inner)
  let clauses ← each_after "for" (clause inner)
  expect ")"
  match function, others, clauses with
  | "at", [column], [] => return .entry first column
  | "box", [column], [] => return .box first column
  | "legal", [column, label], [] => return .legal first column label
  | "abs", [], [] => return .operation .distance first (.number 0)
  | "min", _ :: _, [] => return others.foldl (.operation .min) first
  | "max", _ :: _, [] => return others.foldl (.operation .max) first
  | "all", [], _ :: _ => return nest .all first clauses
  | "any", [], _ :: _ => return nest .any first clauses
  | "sum", [], _ :: _ => return nest .sum first clauses
  | "min", [], _ :: _ => return nest .min first clauses
  | "max", [], _ :: _ => return nest .max first clauses
  | _, _, _ => throw s!"there is no such call of {function}"

def atom : Parser Formula := do
  let token ← next
  if token = "(" then whole inner <* expect ")"
  else if token.all Char.isDigit then return .number token.toNat!
  else if !is_name token then throw s!"{token.quote} is out of place"
  else if ← take "(" then call inner token
  else return .name token

def power : Parser Formula := do
  let base ← atom inner
  if ← take "**" then return .operation .pow base (← atom inner) else return base

def signed : Parser Formula := do
  let signs ← many [("+", Operator.add), ("-", .sub)] (pure ())
  return signs.foldr (fun (sign, _) => .operation sign (.number 0)) (← power inner)

/-- Operators that group from the left. -/
def joined (signs : List (String × Operator)) (part : Parser Formula) : Parser Formula := do
  let first ← part
  return (← many signs part).foldl (fun a (operator, b) => .operation operator a b) first

def arithmetic : Parser Formula :=
  joined [("+", .add), ("-", .sub)] <|
    joined [("*", .mul), ("//", .div), ("%", .mod)] (signed inner)

/-- `a < b < c` is `a < b and b < c`. -/
def chain (a : Formula) : List (Operator × Formula) → Formula
  | [] => a
  | [(relation, b)] => .operation relation a b
  | (relation, b) :: later => and (.operation relation a b) (chain b later)

def comparison : Parser Formula := do
  let relations := [("==", .eq), ("!=", .ne), ("<", .lt), ("<=", .le), (">", .gt), (">=", .ge)]
  return chain (← arithmetic inner) (← many relations (arithmetic inner))

def negation : Parser Formula := do
  let nots ← each_after "not" (pure ())
  return nots.foldr (fun _ a => .operation .eq a (.number 0)) (← comparison inner)

def conjunction : Parser Formula := do
  let first ← negation inner
  return (← each_after "and" (negation inner)).foldl and first

end

/-- A formula whose brackets nest no more than so deep. -/
def disjunction : (depth : Nat) → Parser Formula
  | 0 => throw "the brackets nest too deep"
  | depth + 1 => do
    let part := conjunction fun tokens => disjunction depth tokens
    let first ← part
    return (← each_after "or" part).foldl .or first

def parse (text : String) : Read Formula :=
  match (whole (disjunction 250)).run (tokens text) with
  | .ok (formula, []) => pure formula
  | .ok (_, token :: _) => throw s!"in the formula {text.quote}, {token.quote} is out of place"
  | .error reason => throw s!"in the formula {text.quote}, {reason}"

end Sudoku.Finite.Formula
