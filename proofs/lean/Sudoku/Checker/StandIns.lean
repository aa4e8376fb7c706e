import Sudoku.Checker.Symmetries
import Sudoku.Proofs.Rules.Minimum
/-!
# Positions and moves that stand for others, in a `minimum` certificate

Labels can be renamed at will. With boxes alone, two empty lines of a band can be swapped, and so
can two empty bands. Each such swap is checked as any symmetry is, so none is taken for granted.
-/
namespace Sudoku.Finite
open Board
variable {layout : Layout} (tables : Tables layout)

/-- One permutation, and then another. -/
def Permutation.and_then {α : Type} (π ρ : Permutation α) : Permutation α where
  apply a := ρ.apply (π.apply a)
  undo a := π.undo (ρ.undo a)
  undo_apply a := by rw [ρ.undo_apply, π.undo_apply]
  apply_undo a := by rw [π.apply_undo, ρ.apply_undo]

/-- A permutation that gives labels these names, if any does: one swap more puts each right. -/
def naming (names : List (layout.Label × layout.Label)) : Permutation layout.Label :=
  names.foldl (fun π (label, name) => π.and_then (.swap (π.apply label) name)) .identity

/-- The position in order, with its labels named in order of appearance. -/
def shape (clues : layout.Position) : layout.Position :=
  let sorted := layout.sorted clues
  let names := (sorted.map (·.label)).eraseDups.zip tables.board.labels
  sorted.map (Symmetry.of_move ⟨.identity, naming names⟩)

theorem alike_shape (clues : layout.Position) : layout.board.Alike clues (shape tables clues) :=
  .of_image (renaming_preserves _).keeps_conflicts
    ⟨List.map_subset _ fun _ => Layout.mem_sorted.2, List.map_subset _ fun _ => Layout.mem_sorted.1⟩

/-- A symmetry that permutes the lines along each axis, and renames no label. -/
def KnownSymmetry.of_shuffle (lines : List (List Nat)) : Read (KnownSymmetry layout) :=
  of_lines tables (List.range layout.dimensions) lines (.ofFn id)

/-- The swaps of two lines of a band, and of two bands, along each axis. -/
def swaps : List (KnownSymmetry layout) := Id.run do
  if layout.diagonals || layout.regions.isSome || !layout.extra.isEmpty then return []
  let still := List.range layout.side
  let pairs (count : Nat) := (List.range count).flatMap fun j => (List.range j).map (·, j)
  let swap (i j : Nat) := (Permutation.swap i j).apply
  (List.range layout.dimensions).flatMap fun axis =>
    let size := if axis + 1 = layout.dimensions then layout.k else layout.n
    let of_bands := (pairs (layout.side / size)).map fun (i, j) =>
      still.map fun line => swap i j (line / size) * size + line % size
    let of_lines := ((pairs layout.side).filter fun (i, j) => i / size = j / size).map fun (i, j) =>
      still.map (swap i j)
    (of_bands ++ of_lines).filterMap fun table =>
      (KnownSymmetry.of_shuffle tables
        ((List.replicate layout.dimensions still).set axis table)).toOption

/-- Swap a cell for an earlier one, for as long as one of the swaps does that. -/
def descend (swaps : List (KnownSymmetry layout)) : (fuel : Nat) → layout.Cell → layout.Cell
  | 0, cell => cell
  | fuel + 1, cell =>
    match swaps.find? (·.cells[cell] < cell) with
    | some swap => descend swaps fuel swap.cells[cell]
    | none => cell

/-- For each cell and each label, the first that is as good for the next move. -/
structure StandIns (clues : layout.Position) where
  cells : Vector layout.Cell layout.size
  labels : Vector layout.Label layout.side
  alike : ∀ move : layout.Move,
    layout.board.Alike (move :: clues) (⟨cells[move.cell], labels[move.label]⟩ :: clues)

@[inline] def StandIns.of {clues : layout.Position} (stand_ins : StandIns clues)
    (move : layout.Move) :
    layout.Move := ⟨stand_ins.cells[move.cell], stand_ins.labels[move.label]⟩

def stand_ins (swaps : List (KnownSymmetry layout)) (clues : layout.Position) : StandIns clues :=
  let fixing := swaps.filter fun swap =>
    clues.all (fun clue => swap.apply clue = clue) && tables.board.labels.all fun label =>
      swap.labels[label] = label
  let unused (label : layout.Label) := clues.all (·.label ≠ label)
  let least := tables.board.labels.find? unused
  have by_cell (label fuel cell) :
      layout.board.Alike (⟨cell, label⟩ :: clues) (⟨descend fixing fuel cell, label⟩ :: clues) := by
    fun_induction descend fixing fuel cell with
    | case2 _ cell swap found later =>
      have fixes := (List.mem_filter.1 (List.mem_of_find?_eq_some found)).2
      simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, swap.apply_eq] at fixes
      have step := Alike.of_fixed swap.keeps fixes.1 ⟨cell, label⟩
      rw [swap.tabulated, fixes.2 label (tables.mem_labels label)] at step
      exact step.trans later
    | _ => exact .refl
  have by_label (cell label) : layout.board.Alike (⟨cell, label⟩ :: clues)
      (⟨cell, if unused label then least.getD label else label⟩ :: clues) := by
    split
    · next is_unused =>
      have too : unused (least.getD label) := by
        cases found : least with
        | none => exact is_unused
        | some other => exact List.find?_some found
      simp only [unused, List.all_eq_true, decide_eq_true_eq] at is_unused too
      have step := Alike.of_fixed (board := layout.board) (clues := clues)
        (renaming_preserves (.swap label (least.getD label))).keeps_conflicts
        (fun clue listed => congrArg (Move.mk clue.cell)
          (Permutation.swap_other (is_unused clue listed) (too clue listed))) ⟨cell, label⟩
      simp only [Symmetry.of_move, Permutation.swap_left] at step
      exact step
    · exact .refl
  { cells := .ofFn (descend fixing layout.size)
    labels := .ofFn fun label => if unused label then least.getD label else label
    alike := fun move => by simpa using (by_cell move.label _ move.cell).trans (by_label _ _) }

end Sudoku.Finite
