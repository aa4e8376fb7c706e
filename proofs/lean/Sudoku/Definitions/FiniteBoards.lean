import Sudoku.Definitions.Finite
/-!
# The boards with boxes

Rows, columns and labels count from 0 here, where the Python models count from 1. So `Fin N` is the
numbers below N, and `i.rev` is N-1-i.
-/
namespace Sudoku.Finite

/-- One group for each value that the key takes, of the cells on which it takes that value. -/
def groups_by {Cell Key : Type} [DecidableEq Key] (cells : List Cell) (key : Cell → Key) :
    List (List Cell) :=
  (cells.map key).eraseDups.map fun value => cells.filter (key · = value)

/-- A cell of a flat board of side N: its row, then its column. -/
abbrev Square (N : Nat) := Fin N × Fin N

/-- A move on a flat board of side N. -/
abbrev GridMove (N : Nat) := Move (Square N) (Fin N)

/-- The move that puts this label in this row and column. -/
abbrev Move.of {N : Nat} (row column label : Fin N) : GridMove N := ⟨(row, column), label⟩

/-- The row of a move. -/
abbrev Move.row {N : Nat} (move : GridMove N) : Fin N := move.cell.1

/-- The column of a move. -/
abbrev Move.column {N : Nat} (move : GridMove N) : Fin N := move.cell.2

/-- Every cell of a flat board, row by row. -/
def squares (N : Nat) : List (Square N) :=
  (List.finRange N).flatMap fun row => (List.finRange N).map fun column => (row, column)

/-- The flat board of side N whose groups are its rows, its columns and its boxes. -/
def flat (N height width : Nat) : Board (Square N) (Fin N) where
  cells := squares N
  labels := List.finRange N
  groups :=
    groups_by (squares N) (fun (row, _) => row) ++
    groups_by (squares N) (fun (_, column) => column) ++
    groups_by (squares N) (fun (row, column) => (row.val / height, column.val / width))
  mem_cells := fun (row, column) => by simp [squares]
  mem_labels := List.mem_finRange

/-- The board of side n·k with boxes of n rows by k columns. -/
abbrev grid (n k : Nat) : Board (Square (n * k)) (Fin (n * k)) := flat (n * k) n k

/-- Every way to choose D coordinates below N. -/
def points (N : Nat) : (D : Nat) → List (Vector (Fin N) D)
  | 0 => [#v[]]
  | D + 1 => (points N D).flatMap fun point => (List.finRange N).map point.push

/-- The D-dimensional board of order n. Its side is n^D, and its groups are the lines along each
axis, on which all other coordinates agree, and the boxes of side n. -/
def cube (n D : Nat) : Board (Vector (Fin (n ^ D)) D) (Fin (n ^ D)) where
  cells := points (n ^ D) D
  labels := List.finRange (n ^ D)
  groups :=
    ((List.finRange D).flatMap fun (axis : Fin D) =>
      groups_by (points (n ^ D) D) fun point => (point.map Fin.val).set axis 0) ++
    groups_by (points (n ^ D) D) fun point => point.map (·.val / n)
  mem_cells := by
    generalize n ^ D = N
    induction D with
    | zero => simp [points]
    | succ D shorter =>
      exact fun point => List.mem_flatMap.2 ⟨point.pop, shorter _,
        List.mem_map.2 ⟨point.back, List.mem_finRange _, point.push_pop_back⟩⟩
  mem_labels := List.mem_finRange

/-- The blockade, n+k-1 clues that shut label 0 out of row 0. Each box of the first band but the
first has a 0 in a lower row. Other labels fill row 0 of the first box up to its last cell, and a 0
stands in that cell's column, in the second band. -/
def blockade (n k : Nat) [NeZero (n * k)] : List (GridMove (n * k)) :=
  let clue (row column label : Nat) := Move.of (.ofNat _ row) (.ofNat _ column) (.ofNat _ label)
  ((List.range (n - 1)).map fun i => clue (i + 1) ((i + 1) * k) 0) ++
  ((List.range (k - 1)).map fun i => clue 0 i (i + 1)) ++
  [clue n (k - 1) 0]

end Sudoku.Finite
