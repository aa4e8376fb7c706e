import Sudoku.Definitions.FiniteRowFill
import Sudoku.Definitions.FiniteStrategies
/-!
# Runs the finite definitions, so that tests can compare them with the Python models

Start it with `lake env lean --run Main.lean`. Each line of input is a question and its tables,
such as `row-fill | 2 3 | 1 1 1, 2 2 5`, and each line of output is the answer in JSON, or `null`
if the question is malformed. Numbers count from 1, as in Python. No theorem depends on this file.
-/
open Sudoku.Finite

abbrev Table := List (List Nat)

def read_table (text : String) : Option Table :=
  ((text.splitOn ",").map fun row => (row.splitOn " ").filter (· ≠ "")).filter (· ≠ [])
    |>.mapM (·.mapM String.toNat?)

/-- Whatever is written as a row of numbers. -/
class Numbers (α : Type) where
  read : List Nat → Option α
  write : α → List Nat
open Numbers

instance {N} : Numbers (Fin N) where
  read | [i + 1] => if below : i < N then some ⟨i, below⟩ else none | _ => none
  write i := [i + 1]

instance {N} : Numbers (Square N) where
  read row := return (← read (row.take 1), ← read (row.drop 1))
  write cell := write cell.1 ++ write cell.2

instance {N D} : Numbers (Vector (Fin N) D) where
  read row := do
    let point ← row.toArray.mapM (read [·])
    if size : point.size = D then some ⟨point, size⟩ else none
  write point := point.toList.flatMap write

instance {Cell N} [Numbers Cell] : Numbers (Move Cell (Fin N)) where
  read row := return ⟨← read row.dropLast, ← read row.getLast?.toList⟩
  write move := write move.cell ++ write move.label

def json {α} [Numbers α] (items : List α) : String := toString (items.map write)

/-- The permutation that takes the items to the rows of this table. -/
def read_permutation {α} [DecidableEq α] [Numbers α] (items : List α) (all : ∀ a, a ∈ items)
    (table : Table) : Option (Permutation α) := do
  let images : List α ← table.mapM read
  let apply a := ((items.zip images).lookup a).getD a
  let undo a := ((images.zip items).lookup a).getD a
  if inverse : ∀ a ∈ items, undo (apply a) = a ∧ apply (undo a) = a then
    some ⟨apply, undo, fun a => (inverse a (all a)).1, fun a => (inverse a (all a)).2⟩
  else none

/-- How the strategy stands once the opponent has tried these moves. -/
def play {Cell N} [DecidableEq Cell] [Numbers Cell] (board : Board Cell (Fin N))
    (strategy : Strategy Cell (Fin N)) (moves : Table) : Option String :=
  return match strategy.play_against board (← moves.mapM read) with
    | .going position => json position
    | .won => "\"won\""
    | .lost => "\"lost\""

def answer : String → List Table → Option String
  | "grid", [[[n, k]]] => toString ((grid n k).groups.map json)
  | "cube", [[[n, D]]] => toString ((cube n D).groups.map json)
  | "blockade", [[[n, k]]] =>
    if some : n * k ≠ 0 then have : NeZero (n * k) := ⟨some⟩; json (blockade n k) else none
  | "rules", [[N]] :: moves :: groups => do
    let board := { flat N 1 1 with groups := ← groups.mapM (·.mapM read) }
    let position ← moves.mapM read
    let all_moves := board.cells.flatMap fun cell => board.labels.map (Move.mk cell)
    s!"[{decide (board.is_legal position)}, {decide (board.is_maximal position)}, \
      {decide (board.is_solution position)}, {json (all_moves.filter (board.allows position))}]"
  | "mirror", [[[n, k]], moves] => play (grid n k) mirror moves
  | "complement", [[[n, k]], moves] => play (grid n k) complement moves
  | "complement-as-printed", [[[n, _]], moves] => play (grid n n) (complement_as_printed n) moves
  | "cube-mirror", [[[n, D]], moves] => play (cube n D) cube_mirror moves
  | "disguised-complement", [[[n, k]], moves, cells, labels] => do
    let board := grid n k
    let symmetry := ⟨← read_permutation board.cells board.mem_cells cells,
      ← read_permutation board.labels board.mem_labels labels⟩
    play board (conjugate complement symmetry) moves
  | "row-fill", [[[n, k]], game] => return json (row_fill n k (← game.reverse.mapM read))
  | _, _ => none

def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let parts := (line.splitOn "|").map (·.trimAscii.copy)
    output.putStrLn (((parts.tail.mapM read_table).bind (answer parts.head!)).getD "null")
    output.flush
