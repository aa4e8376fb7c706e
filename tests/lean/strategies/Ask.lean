import Sudoku.Definitions.Strategies.Reader
/-!
Each line has a claim about a strategy, the `last` move and the `memory` in its position, and some
`formulas`. The answer is what the strategy plays and remembers there, and the formulas' values.
-/
open Sudoku Sudoku.Finite

def answer (line : String) : Read String := do
  let json ← Json.parse line
  let layout ← Layout.read json
  let claim ← StrategyClaim.read layout json
  let (memory, _) ← read_settings read_number (← json.field "memory")
  let mind : Mind layout := ⟨← json.optional "last" layout.read_move, memory⟩
  let view := mind.view claim.start
  let (formulas, _) ← read_list read_formula (← json.field "formulas")
  let values := formulas.map fun formula => (formula.value view []).elim "null" toString
  let played := (claim.strategy.answer view mind).elim "null" fun (move, memory) =>
    s!"[{(layout.coordinates move.cell ++ [move.label.val]).map (· + 1)}, {memory.map (·.2)}]"
  return s!"[{played}, {values}]"

def main : IO Unit := do
  repeat
    let line ← (← IO.getStdin).getLine
    if line.isEmpty then break
    IO.println (match answer line with | .ok text => text | .error reason => reason.quote)
    (← IO.getStdout).flush
