import Sudoku.Definitions.Claims.Json
import Sudoku.Definitions.FiniteBoards
import Sudoku.Definitions.FiniteGames
/-!
# The board and the game that a claim speaks of

Cells are numbered row by row. Cells, coordinates and labels count from 0 here, and from 1 in JSON
and in words.
-/
namespace Sudoku.Finite

/-- Boxes of n rows by k columns, or of side n in more dimensions, and any further rules. -/
structure Layout where
  n : Nat
  k : Nat
  dimensions : Nat
  /-- The number of labels. -/
  side : Nat
  /-- The number of cells. -/
  size : Nat
  side_eq : side = n ^ (dimensions - 1) * k
  size_eq : size = side ^ dimensions
  diagonals : Bool := false
  /-- The region of each cell, row by row. Regions replace the boxes. -/
  regions : Option (List (List Nat)) := none
  extra : List (List (Fin size)) := []
  deriving DecidableEq

namespace Layout

/-- The layout whose only groups are its lines and its boxes. -/
abbrev plain (n k : Nat) (dimensions : Nat := 2) : Layout :=
  { n, k, dimensions, side := _, size := _, side_eq := rfl, size_eq := rfl }

variable (layout : Layout)

abbrev Cell := Fin layout.size
abbrev Label := Fin layout.side
protected abbrev Move := Finite.Move layout.Cell layout.Label
protected abbrev Position := List layout.Move

/-- The last so many digits of a number, in this base. -/
def digits (base : Nat) : (count number : Nat) → List Nat
  | 0, _ => []
  | count + 1, number => digits base count (number / base) ++ [number % base]

/-- On a flat board, the cell's row and then its column. -/
def coordinates (cell : layout.Cell) : List Nat := digits layout.side layout.dimensions cell

/-- What the cells of one box, or of one region, have in common. -/
def box (cell : layout.Cell) : List Nat :=
  match layout.regions with
  | some rows => [(rows.getD (cell / layout.side) []).getD (cell % layout.side) 0]
  | none => (layout.coordinates cell).dropLast.map (· / layout.n) ++ [cell % layout.side / layout.k]

/-- The groups of cells on which a key takes the same value. -/
def groups_with (key : layout.Cell → List Nat) : List (List layout.Cell) :=
  let keys := Vector.ofFn key
  groups_by (List.finRange layout.size) (keys[·])

/-- The lines along an axis: their cells agree on all other coordinates. -/
def lines (axis : Nat) : List (List layout.Cell) :=
  layout.groups_with fun cell => (layout.coordinates cell).eraseIdx axis

def both_diagonals : List (List layout.Cell) :=
  let (cells, N) := (List.finRange layout.size, layout.side)
  [cells.filter fun cell => cell.val / N = cell.val % N,
   cells.filter fun cell => cell.val / N + cell.val % N + 1 = N]

/-- The lines along each axis, the boxes or regions, the diagonals, and the extra groups. -/
def families : List (List (List layout.Cell)) :=
  (List.range layout.dimensions).map layout.lines ++
  [layout.groups_with layout.box, if layout.diagonals then layout.both_diagonals else [],
   layout.extra]

def board : Board layout.Cell layout.Label where
  cells := List.finRange layout.size
  labels := List.finRange layout.side
  groups := layout.families.flatten
  mem_cells := List.mem_finRange
  mem_labels := List.mem_finRange

/-! ## Reading -/

/-- A cell is its coordinates, as in `[row, column]`. -/
def read_cell (json : Json) : Read layout.Cell := do
  let coordinates ← json.as_list_of (·.as_fin layout.side)
  let number := coordinates.foldl (fun number i => number * layout.side + i.val) 0
  if fits : coordinates.length = layout.dimensions ∧ number < layout.size then pure ⟨number, fits.2⟩
  else throw s!"a cell has {layout.dimensions} coordinates"

/-- A move is its cell's coordinates, and then its label. -/
def read_move (json : Json) : Read layout.Move := do
  let numbers ← json.as_list
  let label ← (numbers.getLastD .null).as_fin layout.side
  return ⟨← layout.read_cell (.list numbers.dropLast), label⟩

/-- Moves count from 0, in order of cell and then label. -/
@[inline] def number (move : layout.Move) : Nat := move.cell * layout.side + move.label

def are_distinct (numbers : List Nat) : Bool := numbers.mergeSort.eraseReps.length = numbers.length

/-- A list of moves with no repeat, so that its length is the number of its moves. -/
def read_moves (json : Json) : Read layout.Position := do
  let moves ← json.as_list_of layout.read_move
  Read.insist (are_distinct (moves.map layout.number)) "a position repeats a move"
  return moves

def read_group (json : Json) : Read (List layout.Cell) := do
  let cells ← json.as_list_of layout.read_cell
  Read.insist (1 ≤ cells.length ∧ cells.length ≤ layout.side ∧ cells.Nodup)
    s!"a group must list from 1 to {layout.side} different cells"
  return cells

def read_regions (N : Nat) : Json → Read (Option (List (List Nat)))
  | .null => pure none
  | json => do
    let rows ← json.as_list_of (·.as_list_of Json.as_nat)
    let each_N_times := (List.range' 1 N).flatMap (List.replicate N)
    Read.insist (rows.all (·.length = N) && rows.flatten.mergeSort = each_N_times)
      s!"regions must be {N} rows that use each of 1..{N} {N} times"
    return rows

/-- The keys that any claim may have, beside those of its kind. -/
def keys : List String := ["kind", "n", "k", "dimensions", "diagonals", "regions", "groups"]

def read (claim : Json) : Read Layout := do
  let n ← (← claim.field "n").as_nat
  let k ← (← claim.field "k").as_nat
  let dimensions := (← claim.optional "dimensions" Json.as_nat).getD 2
  Read.insist (1 ≤ n ∧ 1 ≤ k ∧ 2 ≤ dimensions ∧ dimensions ≤ 8)
    "n and k must be from 1 up, and dimensions from 2 to 8"
  let boxed := plain n k dimensions
  Read.insist (boxed.size ≤ 2 ^ 20) "the board has more than 1048576 cells"
  let diagonals := (← claim.optional "diagonals" Json.as_bool).getD false
  let regions := (← claim.optional "regions" (read_regions boxed.side)).join
  Read.insist (dimensions = 2 ∨ (n = k ∧ ¬ diagonals ∧ regions = none))
    "in more than two dimensions k equals n, with no diagonals or regions"
  let extra := (← claim.optional "groups" (·.as_list_of boxed.read_group)).getD []
  return { boxed with diagonals, regions, extra }

/-! ## Words -/

def cell_in_words (cell : layout.Cell) : String :=
  match (layout.coordinates cell).map (toString <| · + 1) with
  | [row, column] => s!"r{row}c{column}"
  | coordinates => s!"({",".intercalate coordinates})"

/-- Moves as people write them. -/
def spell (moves : layout.Position) : String :=
  if moves.isEmpty then "(empty)"
  else " ".intercalate <|
    moves.map fun move => s!"{layout.cell_in_words move.cell}={move.label.val + 1}"

def words : String :=
  let rows (rows : List (List String)) := " / ".intercalate (rows.map " ".intercalate)
  let by_ (lengths : List Nat) := "x".intercalate (lengths.map toString)
  let units := match layout.regions with
    | some regions => s!"regions {rows (regions.map (List.map toString))}"
    | none => s!"{by_ (List.replicate (layout.dimensions - 1) layout.n ++ [layout.k])} boxes"
  let extra := rows (layout.extra.map (·.map layout.cell_in_words))
  s!"{by_ (.replicate layout.dimensions layout.side)} board with {units}" ++
    (if layout.diagonals then " and diagonals" else "") ++
    (if layout.extra.isEmpty then "" else s!" and the extra groups {extra}")

end Layout

def Side.name : Side → String
  | .first => "first"
  | .second => "second"
  | .solver => "solver"
  | .spoiler => "spoiler"

def Side.read (json : Json) : Read Side := do
  let name ← json.as_text
  ([Side.first, .second, .solver, .spoiler].find? (·.name = name)).elim
    (throw s!"there is no such side as {name.quote}") pure

/-- A claim's `turns` hold both sides of one game, and only the Sudoku game may be `misere`. -/
def Game.read (claim : Json) : Read Game := do
  let turns ← (← claim.field "turns").as_list_of Side.read
  let misere := (← claim.optional "misere" Json.as_bool).getD false
  let has_just (a b : Side) := a ∈ turns ∧ b ∈ turns ∧ turns.all fun side => side = a ∨ side = b
  if has_just .first .second then return ⟨turns, if misere then .misere else .normal⟩
  if has_just .solver .spoiler ∧ ¬ misere then return ⟨turns, .solver_spoiler⟩
  throw "turns must hold both sides of one game, and only first and second can play misere"

def Game.words (game : Game) : String :=
  let name := match game.ending with
    | .normal => "Sudoku game"
    | .misere => "misère Sudoku game"
    | .solver_spoiler => "Solver-Spoiler game"
  s!"{name} with the turns {",".intercalate (game.turns.map Side.name)}"

end Sudoku.Finite
