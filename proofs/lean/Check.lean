import Check.Strategies.Solver
import Sudoku.Checker.Kinds
import Sudoku.Definitions.Claims.Reader
import Sudoku.Definitions.Claims.Words
/-!
# The verified checker, as a program

`gzip -dcf FILE | lake exe check` prints one line for each certificate: `valid`, `invalid`,
`malformed` or `unknown`, then the claim in words, then any reason, with tabs between. The exit code
is 0 just if every one is valid. With `--batch`, an empty line ends each certificate, so that a
caller has its answer before it sends the next.
-/
open Sudoku Sudoku.Finite

/-- The tables of the latest board, which the claims of a batch mostly share. -/
abbrev Latest := Σ layout, Tables layout

def Latest.tables (latest : Latest) (layout : Layout) : Tables layout :=
  if same : latest.1 = layout then same ▸ latest.2 else layout.tables

/-- Sets of moves take a byte for each move of the board. -/
def most_cells : Nat := 2 ^ 16

def say (fields : List String) : IO Unit := do
  let plain (char : Char) := if char < ' ' then ' ' else char
  IO.println ("\t".intercalate (fields.map (·.map plain)))
  (← IO.getStdout).flush

/-- Whether the certificate is valid. This is the only place that says so. -/
def judge (header : String) (lines : List String) : StateT Latest IO Bool := do
  let refuse (fields : List String) := do say fields; return false
  match Claim.read header with
  | .error reason => refuse ["malformed", "", reason]
  | .ok claim =>
    if claim.layout.size > most_cells then
      return ← refuse ["unknown", claim.words,
        s!"the verified checker takes {most_cells} cells at most"]
    let tables := (← get).tables claim.layout
    set (⟨claim.layout, tables⟩ : Latest)
    let evidence : Evidence := lines.map fun line => .mk fun _ => Json.parse line
    let lrat ← match ← (lrat_for claim tables evidence).toBaseIO with
      | .ok lrat => pure lrat
      | .error fault => return ← refuse ["unknown", claim.words, toString fault]
    match check claim tables evidence lrat with
    | .ok () => say ["valid", claim.words, ""]; return true
    | .error reason => refuse ["invalid", claim.words, reason]

def is_header (line : String) : Bool :=
  line.contains "\"format\"" && (Json.parse line >>= Json.field "format").isOk

def judge_all (is_batch : Bool) : StateT Latest IO Bool := do
  let input ← IO.getStdin
  let mut verdicts := []
  let mut lines : Array String := #[]
  repeat
    let line ← input.getLine
    let ends := line.isEmpty || if is_batch then line = "\n" else is_header line
    if ends then
      if let header :: evidence := lines.toList then
        verdicts := (← judge (header.dropPrefix "\uFEFF").copy evidence) :: verdicts
      lines := #[]
    if line.isEmpty then break
    unless line.all Char.isWhitespace do lines := lines.push line
  return !verdicts.isEmpty && verdicts.all id

def main (arguments : List String) : IO UInt32 := do
  let all_valid ← (judge_all (arguments = ["--batch"])).run' ⟨_, (Layout.plain 1 1).tables⟩
  return if all_valid then 0 else 1
