import Sudoku.Definitions.InfinitePositions

/-!
# The boards

A box has λ rows and κ columns. Lean reserves the letter λ, so the two sides are the types `L` and
`K`. A band holds λ boxes and a stack holds κ, so there are λ stacks and κ bands.
-/

namespace Sudoku.Infinite

/-- `row` counts within the band, and `column` within the stack. -/
structure Cell (L K : Type) where
  band : K
  row : L
  stack : L
  column : K

/-- The rows, the columns and the boxes. -/
inductive GridUnit (L K : Type)
  | row (band : K) (row : L)
  | column (stack : L) (column : K)
  | box (band : K) (stack : L)

/-- The board with λ×κ boxes and the given labels. -/
abbrev boxBoard (L K Label : Type) : Board where
  Cell := Cell L K
  Label := Label
  Unit := GridUnit L K
  Has
    | .row band row, cell => cell.band = band ∧ cell.row = row
    | .column stack column, cell => cell.stack = stack ∧ cell.column = column
    | .box band stack, cell => cell.band = band ∧ cell.stack = stack

/-- The sides of an infinite board: κ is infinite, and 1 ≤ λ ≤ κ. Transposing swaps the sides, so
it is no loss to take κ for the longer. -/
structure InfiniteSides (L K : Type) : Prop where
  infinite : IsInfinite K
  nonempty : Nonempty L
  shorter : L ≼ K

/-- With such sides a unit has κ cells, so there are κ labels. -/
abbrev infiniteBoard (L K : Type) : Board := boxBoard L K K

/-- With finite sides a unit has λ·κ cells, so the labels are the pairs. -/
abbrev finiteBoard (L K : Type) : Board := boxBoard L K (L × K)

/-- The rows, the columns and the regions of a jigsaw board. -/
inductive JigsawUnit
  | row (row : Int)
  | column (column : Int)
  | region (name : Int)

/-- A brick is two rows high, and runs without end to the left of column 0, or to the right from
it. It is named by its upper row, which is even on the left and odd on the right. -/
def regionOf (row column : Int) : Int :=
  if column < 0 then row - row % 2 else row - (row + 1) % 2

/-- The jigsaw board whose regions are those bricks. A cell is a row and a column. -/
abbrev brickWall : Board where
  Cell := Int × Int
  Label := Int
  Unit := JigsawUnit
  Has
    | .row row, cell => cell.1 = row
    | .column column, cell => cell.2 = column
    | .region name, cell => regionOf cell.1 cell.2 = name

end Sudoku.Infinite
