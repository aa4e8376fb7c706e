import Sudoku.Definitions.Claims.Claim
import Sudoku.Definitions.Strategies.Reader
/-!
# From the first line of a certificate to its claim

An unknown key, a repeated key and a repeated move are all refused.
-/
namespace Sudoku.Finite

/-- A part of a claim that is either made, with `true`, or left out. -/
def read_flag (claim : Json) (key : String) : Read Bool := do
  let flag ← claim.optional key Json.as_bool
  Read.insist (flag ≠ some false) s!"leave {key} out, or make it true"
  return flag.isSome

def Role.read (json : Json) : Read Role := do
  match ← Side.read json with
  | .solver => pure .solver
  | .spoiler => pure .spoiler
  | _ => throw "first must be solver or spoiler"

/-- A list with exactly so many entries. -/
def read_table {α : Type} (size : Nat) (read : Json → Read α) (json : Json) :
    Read (Vector α size) := do
  let entries := (← json.as_list_of read).toArray
  if fits : entries.size = size then pure ⟨entries, fits⟩
  else throw s!"a table needs {size} entries"

def Replies.read (layout : Layout) : Json → Read (Replies layout)
  | .text "mirror" => pure .mirror
  | .text "complement" => pure .complement
  | json => do
    json.only ["cells", "labels"]
    return .tables (← read_table _ layout.read_cell (← json.field "cells"))
      (← read_table _ (·.as_fin _) (← json.field "labels"))

/-- A number of Spoiler's moves. -/
def read_length (least : Nat) (json : Json) : Read Nat := do
  let length ← json.as_nat
  Read.insist (least ≤ length ∧ length ≤ 2 ^ 30) s!"{length} is no length for this claim"
  return length

def Assertion.read (layout : Layout) (claim : Json) : Read (Assertion layout) := do
  let has (keys : List String) := claim.only ("position" :: keys ++ Layout.keys)
  let list (key : String) := claim.field key >>= layout.read_moves
  let list? (key : String) := claim.optional key layout.read_moves
  let position := list "position"
  let first := claim.field "first" >>= Role.read
  match ← (← claim.field "kind").as_text with
  | "clash" =>
    has ["pairs"]
    return .clash (← position) (← claim.optional "pairs" (·.as_list_of layout.read_moves))
  | "completion" =>
    has ["unique", "minimal", "spare"]
    return .completion (← position) (← claim.optional "unique" Json.as_bool)
      (← read_flag claim "minimal") ((← list? "spare").getD [])
  | "refutation" =>
    has ["core", "minimal"]
    return .refutation (← position) (← list? "core") (← read_flag claim "minimal")
  | "moves" =>
    has ["safe", "forced", "fatal", "complete"]
    return .moves (← position) (← list "safe") (← list "forced") (← list "fatal")
      (← read_flag claim "complete")
  | "repair" =>
    has ["repair", "smallest"]
    return .repair (← position) (← list "repair") (← read_flag claim "smallest")
  | "suspects" =>
    has ["replacements"]
    return .suspects (← position) (← list "replacements")
  | "unspoilable" =>
    has []
    return .unspoilable (← position)
  | "minimum" =>
    has ["start"]
    return .minimum (← position) (← list "start")
  | "maximal" =>
    has ["start", "minimum"]
    return .maximal (← position) ((← list? "start").getD []) (← (← claim.field "minimum").as_bool)
  | "pairing" =>
    has ["strategy", "opening"]
    let opening ← list "opening"
    Read.insist (opening.length ≤ 1) "an opening is one move or none"
    return .pairing ((← list? "position").getD [])
      (← Replies.read layout (← claim.field "strategy")) opening.head?
  | "spoiler-wins" =>
    has ["first", "moves"]
    return .spoiler_wins (← position) (← first) (← read_length 0 (← claim.field "moves"))
  | "no-faster-win" =>
    has ["first", "moves"]
    return .no_faster_win (← position) (← first) (← read_length 1 (← claim.field "moves"))
  | "solver-wins" =>
    has ["first"]
    return .solver_wins (← position) (← first)
  | "game" =>
    has ["turns", "misere", "winner", "within"]
    let rules ← Game.read claim
    let winner ← Side.read (← claim.field "winner")
    let within ← claim.optional "within" (read_length 0)
    Read.insist (winner ∈ rules.turns) "the winner must have a turn"
    Read.insist (within = none ∨ rules.ending = .solver_spoiler) "within counts Spoiler's moves"
    return .game (← position) rules winner within
  | "strategy" =>
    has StrategyClaim.keys
    return .strategy (← StrategyClaim.read layout claim)
  | kind => throw s!"there is no such kind of claim as {kind.quote}"

/-- The claim in a certificate's first line. -/
def Claim.read (line : String) : Read Claim := do
  let header ← Json.parse line
  header.only ["format", "claim"]
  Read.insist ((← (← header.field "format").as_int) = 1) "this checker reads format 1"
  let claim ← header.field "claim"
  let layout ← Layout.read claim
  return ⟨layout, ← Assertion.read layout claim⟩

end Sudoku.Finite
