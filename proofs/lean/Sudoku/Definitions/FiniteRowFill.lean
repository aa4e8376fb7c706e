import Sudoku.Definitions.FiniteBoards
/-!
# Spoiler's strategy row-fill

He fills the row of the game's first move, and then blocks it. The row's empty cells lie in its
*open* columns, and the labels that it lacks are *missing*. The rules leave ties, so the strategy
is a list of options.
-/
namespace Sudoku.Finite
variable {N : Nat}

/-- The preferred choices, or all of them if none is. -/
def preferring {α : Type} (preferred : α → Bool) (choices : List α) : List α :=
  if choices.any preferred then choices.filter preferred else choices

/-- The row of the move `first`, in a position on a board whose bands have this height. -/
structure Row (N : Nat) where
  board : Board (Square N) (Fin N)
  height : Nat
  position : List (GridMove N)
  first : GridMove N

namespace Row
variable (row : Row N)

/-- The same row, once this move is made. -/
def after (move : GridMove N) : Row N := { row with position := move :: row.position }

/-- The band of any row of the board. -/
def band (r : Fin N) : Nat := r.val / row.height

/-- The columns in which the row is empty. -/
def open_columns : List (Fin N) :=
  (List.finRange N).filter fun c => ∀ e ∈ row.position, e.row = row.first.row → e.column ≠ c

/-- The labels that the row lacks. -/
def missing_labels : List (Fin N) :=
  (List.finRange N).filter fun x => ∀ e ∈ row.position, e.row = row.first.row → e.label ≠ x

/-- Whether the label is legal in this row and column of the board. -/
abbrev allows (r c x : Fin N) : Prop := row.board.allows row.position (.of r c x)

/-- Whether the label is legal in the row's own cell of this column. -/
abbrev fits (c x : Fin N) : Prop := row.allows row.first.row c x

/-- Whether no label fits some open column, or a missing label fits none. -/
def is_blocked : Prop :=
  (∃ c ∈ row.open_columns, ∀ x ∈ row.missing_labels, ¬ row.fits c x) ∨
  (∃ x ∈ row.missing_labels, ∀ c ∈ row.open_columns, ¬ row.fits c x)
deriving Decidable

/-- Label b stands in column c, and Spoiler threatens a in the row at d, b in d at another row e,
and a in c at another row g. Solver stops the first two at once only by putting a where b would go.
So either b has a second place f, or that leaves the third threat legal. -/
def has_threats (c d a b : Fin N) : Prop :=
  (∃ r, .of r c b ∈ row.position) ∧ row.fits d a ∧
  ∃ e, e ≠ row.first.row ∧ row.allows e d b ∧ ∃ g, g ≠ row.first.row ∧ row.allows g c a ∧
    (¬ row.board.conflict (.of e d a) (.of g c a) ∨
      ∃ f, f ≠ row.first.row ∧ f ≠ e ∧ row.allows f d b)
deriving Decidable

/-- Whether two columns are open, two labels are missing, and Spoiler has those threats. -/
def is_forked : Prop :=
  row.open_columns.length = 2 ∧ row.missing_labels.length = 2 ∧
  ∃ c ∈ row.open_columns, ∃ d ∈ row.open_columns, c ≠ d ∧
  ∃ a ∈ row.missing_labels, ∃ b ∈ row.missing_labels, a ≠ b ∧ row.has_threats c d a b
deriving Decidable

/-- Bring into the row a label that stands elsewhere, or failing that an unused one. Of the columns
where it fits, prefer one that holds the first move's label, and then one with an entry outside the
row's band. -/
def fills : List (GridMove N) :=
  let used x := row.position.any (·.label = x)
  let marked c := row.position.any fun e => e.column = c ∧ e.label = row.first.label
  let dirty c := row.position.any fun e => e.column = c ∧ row.band e.row ≠ row.band row.first.row
  (preferring used row.missing_labels).flatMap fun x =>
    (preferring dirty (preferring marked (row.open_columns.filter (row.fits · x)))).map
      (.of row.first.row · x)

/-- The legal moves that put a missing label anywhere in an open column. -/
def attacks : List (GridMove N) :=
  row.open_columns.flatMap fun c => row.missing_labels.flatMap fun x =>
    ((List.finRange N).filter (row.allows · c x)).map (.of · c x)

/-- The attacks that leave the row blocked. -/
def blocks : List (GridMove N) := row.attacks.filter fun move => (row.after move).is_blocked

/-- The attacks that leave the row forked. -/
def forks : List (GridMove N) := row.attacks.filter fun move => (row.after move).is_forked

/-- Until the row is blocked: fill while three columns are open, then block, or else fork. -/
def options : List (GridMove N) :=
  if row.is_blocked then []
  else if 3 ≤ row.open_columns.length then row.fills
  else if row.blocks ≠ [] then row.blocks
  else row.forks

end Row

/-- Row-fill where boxes are no taller than wide. If Spoiler begins, he puts the first label in the
first cell. The game is listed latest move first. -/
def row_fill_wide (N height width : Nat) (game : List (GridMove N)) : List (GridMove N) :=
  match game.getLast? with
  | none => ((List.finRange N).take 1).map fun i => .of i i i
  | some first => Row.options ⟨flat N height width, height, game, first⟩

/-- The move with its row and column swapped. -/
def transposed (move : GridMove N) : GridMove N := .of move.column move.row move.label

/-- Every move that row-fill permits after this game. With tall boxes, it plays transposed. -/
def row_fill (n k : Nat) (game : List (GridMove (n * k))) : List (GridMove (n * k)) :=
  if n ≤ k then row_fill_wide (n * k) n k game
  else (row_fill_wide (n * k) k n (game.map transposed)).map transposed

end Sudoku.Finite
