import Sudoku.Definitions.InfiniteBoards
import Sudoku.Proofs.Infinite.Arithmetic
import Sudoku.Proofs.Infinite.Positions

/-!
# The move that meets a requirement

A position smaller than κ leaves a band, a column and a label untouched. Rows and stacks number
only λ, so they can run out. All depends on the *pairs* (band, label): where one label stands in
one band is a partial matching of the band's λ rows with its λ boxes.
-/

namespace Sudoku.Infinite
open Classical

variable {L K X : Type}

/-- On a board with boxes, a move meets four requirements. -/
theorem Allows.of_four {P : Position (boxBoard L K X)} {band column : K} {row stack : L} {label : X}
    (inCell : ¬ Met P (.cellFilled ⟨band, row, stack, column⟩))
    (inRow : ¬ Met P (.holds (.row band row) label))
    (inColumn : ¬ Met P (.holds (.column stack column) label))
    (inBox : ¬ Met P (.holds (.box band stack) label)) :
    Allows P ⟨⟨band, row, stack, column⟩, label⟩ := .of_unmet fun
  | .cellFilled _, rfl => inCell
  | .holds (.row _ _) _, ⟨⟨rfl, rfl⟩, rfl⟩ => inRow
  | .holds (.column _ _) _, ⟨⟨rfl, rfl⟩, rfl⟩ => inColumn
  | .holds (.box _ _) _, ⟨⟨rfl, rfl⟩, rfl⟩ => inBox

variable {P : Position (infiniteBoard L K)} {band label : K}

/-! ## Spare values -/

theorem exists_spare_label (small : P ≺ K) : ∃ label, ∀ unit, ¬ Met P (.holds unit label) :=
  (small.exists_spare (·.label)).imp fun _ spare _ ⟨a, member, _, same⟩ => spare a member same

theorem exists_spare_column (small : P ≺ K) : ∃ column,
    (∀ band row stack, ¬ Met P (.cellFilled ⟨band, row, stack, column⟩)) ∧
    ∀ stack label, ¬ Met P (.holds (.column stack column) label) :=
  (small.exists_spare (·.cell.column)).imp fun _ spare =>
    ⟨fun _ _ _ ⟨a, member, fills⟩ => spare a member (congrArg Cell.column fills),
      fun _ _ ⟨a, member, ⟨_, same⟩, _⟩ => spare a member same⟩

theorem exists_spare_band (small : P ≺ K) : ∃ band,
    (∀ row stack column, ¬ Met P (.cellFilled ⟨band, row, stack, column⟩)) ∧
    (∀ row label, ¬ Met P (.holds (.row band row) label)) ∧
    ∀ stack label, ¬ Met P (.holds (.box band stack) label) :=
  (small.exists_spare (·.cell.band)).imp fun _ spare =>
    ⟨fun _ _ _ ⟨a, member, fills⟩ => spare a member (congrArg Cell.band fills),
      fun _ _ ⟨a, member, ⟨same, _⟩, _⟩ => spare a member same,
      fun _ _ ⟨a, member, ⟨same, _⟩, _⟩ => spare a member same⟩

/-- A spare label in a spare column is always legal. -/
theorem exists_spare_move (nonempty : Nonempty L) (small : P ≺ K) : ∃ move, Allows P move := by
  obtain ⟨l⟩ := nonempty
  obtain ⟨label, unused⟩ := exists_spare_label small
  obtain ⟨column, empty, -⟩ := exists_spare_column small
  exact ⟨⟨⟨column, l, l, column⟩, label⟩, .of_four (empty _ _ _) (unused _) (unused _) (unused _)⟩

/-! ## Pairs -/

/-- The moves that put the label in the band. -/
def entries (P : Position (infiniteBoard L K)) (band label : K) : Position (infiniteBoard L K) :=
  fun move => move ∈ P ∧ move.cell.band = band ∧ move.label = label

/-- The label is in every row of the band if and only if it is in every box. So a row that lacks
it has a box to take it in, and a box that lacks it has a row. -/
def Balanced (P : Position (infiniteBoard L K)) (band label : K) : Prop :=
  (∀ row, Met P (.holds (.row band row) label)) ↔ ∀ stack, Met P (.holds (.box band stack) label)

/-- With fewer than λ entries, a row and a box are both left. -/
theorem Balanced.of_few (few : entries P band label ≺ L) : Balanced P band label := by
  obtain ⟨row, spareRow⟩ := few.exists_spare (·.cell.row)
  obtain ⟨stack, spareStack⟩ := few.exists_spare (·.cell.stack)
  refine iff_of_false (fun all => ?_) (fun all => ?_)
  · obtain ⟨a, member, ⟨inBand, inRow⟩, labelled⟩ := all row
    exact spareRow a ⟨member, inBand, labelled⟩ inRow
  · obtain ⟨a, member, ⟨inBand, inStack⟩, labelled⟩ := all stack
    exact spareStack a ⟨member, inBand, labelled⟩ inStack

/-- With finite λ, a legal position uses up rows and boxes together. -/
theorem Balanced.of_finite (finite : IsFinite L) (legal : Legal P) : Balanced P band label := by
  let Matched (row stack : L) :=
    ∃ a ∈ P, a.Meets (.holds (.row band row) label) ∧ a.Meets (.holds (.box band stack) label)
  constructor
  · intro all stack
    refine (finite.pigeonhole (In := Matched) (fun row => ?_) ?_ stack).elim
      fun _ ⟨a, member, _, inBox⟩ => ⟨a, member, inBox⟩
    · obtain ⟨a, member, inRow⟩ := all row
      exact ⟨a.cell.stack, a, member, inRow, ⟨inRow.1.1, rfl⟩, inRow.2⟩
    · rintro _ _ _ ⟨a, inP, rowA, boxA⟩ ⟨b, alsoInP, rowB, boxB⟩
      obtain rfl := legal a inP b alsoInP ⟨_, boxA, boxB⟩
      exact rowA.1.2.symm.trans rowB.1.2
  · intro all row
    refine (finite.pigeonhole (In := flip Matched) (fun stack => ?_) ?_ row).elim
      fun _ ⟨a, member, inRow, _⟩ => ⟨a, member, inRow⟩
    · obtain ⟨a, member, inBox⟩ := all stack
      exact ⟨a.cell.row, a, member, ⟨⟨inBox.1.1, rfl⟩, inBox.2⟩, inBox⟩
    · rintro _ _ _ ⟨a, inP, rowA, boxA⟩ ⟨b, alsoInP, rowB, boxB⟩
      obtain rfl := legal a inP b alsoInP ⟨_, rowA, rowB⟩
      exact boxA.1.2.symm.trans boxB.1.2

/-! ## Solver's move -/

/-- If the position is smaller than κ and every pair is balanced, one legal move meets any unmet
requirement. -/
theorem exists_witness (nonempty : Nonempty L) (small : P ≺ K)
    (balanced : ∀ band label, Balanced P band label) {r : Requirement (infiniteBoard L K)}
    (unmet : ¬ Met P r) : ∃ move, Allows P move ∧ move.Meets r := by
  obtain ⟨spareColumn, columnEmpty, columnLacks⟩ := exists_spare_column small
  match r with
  | .cellFilled cell =>
    obtain ⟨label, unused⟩ := exists_spare_label small
    exact ⟨⟨cell, label⟩, .of_four unmet (unused _) (unused _) (unused _), rfl⟩
  | .holds (.row band row) label =>
    obtain ⟨stack, boxLacks⟩ := not_forall.1 fun all => unmet ((balanced band label).2 all row)
    exact ⟨⟨⟨band, row, stack, spareColumn⟩, label⟩,
      .of_four (columnEmpty _ _ _) unmet (columnLacks _ _) boxLacks, ⟨rfl, rfl⟩, rfl⟩
  | .holds (.box band stack) label =>
    obtain ⟨row, rowLacks⟩ := not_forall.1 fun all => unmet ((balanced band label).1 all stack)
    exact ⟨⟨⟨band, row, stack, spareColumn⟩, label⟩,
      .of_four (columnEmpty _ _ _) rowLacks (columnLacks _ _) unmet, ⟨rfl, rfl⟩, rfl⟩
  | .holds (.column stack column) label =>
    obtain ⟨row⟩ := nonempty
    obtain ⟨band, bandEmpty, rowsLack, boxesLack⟩ := exists_spare_band small
    exact ⟨⟨⟨band, row, stack, column⟩, label⟩,
      .of_four (bandEmpty _ _ _) (rowsLack _ _) unmet (boxesLack _ _), ⟨rfl, rfl⟩, rfl⟩

/-! ## There are κ requirements -/

theorem InfiniteSides.someMove (sides : InfiniteSides L K) : Nonempty (Move (infiniteBoard L K)) :=
  let ⟨k⟩ := sides.infinite.nonempty
  let ⟨l⟩ := sides.nonempty
  ⟨⟨⟨k, l, l, k⟩, k⟩⟩

/-- The requirements can be listed in κ places, since κ·κ = κ. -/
theorem InfiniteSides.exists_agenda (sides : InfiniteSides L K) :
    ∃ agenda : K → Requirement (infiniteBoard L K), ∀ r, ∃ k, agenda k = r := by
  obtain ⟨k⟩ := sides.infinite.nonempty
  obtain ⟨l⟩ := sides.nonempty
  have : Nonempty (Requirement (infiniteBoard L K)) := ⟨.holds (.row k l) k⟩
  have infinite := sides.infinite
  have pairs : (K × L) ≼ K := infinite.prod_atMost .refl sides.shorter
  have cells : Cell L K ≼ K := by
    refine .trans ?_ (infinite.prod_atMost pairs pairs)
    exact .of_onto (fun ((band, row), column, stack) => ⟨band, row, stack, column⟩)
      fun cell => ⟨((cell.band, cell.row), cell.column, cell.stack), rfl⟩
  have units : GridUnit L K ≼ K := by
    refine .trans ?_ (infinite.sum_atMost pairs (infinite.sum_atMost pairs pairs))
    exact .of_onto
      (fun
        | .inl (b, r) => .row b r
        | .inr (.inl (c, s)) => .column s c
        | .inr (.inr (b, s)) => .box b s)
      fun
        | .row b r => ⟨.inl (b, r), rfl⟩
        | .column s c => ⟨.inr (.inl (c, s)), rfl⟩
        | .box b s => ⟨.inr (.inr (b, s)), rfl⟩
  have total := infinite.sum_atMost cells (infinite.prod_atMost units .refl)
  refine AtMost.exists_onto (.trans ?_ total)
  exact .of_onto (fun | .inl cell => .cellFilled cell | .inr (unit, label) => .holds unit label) fun
    | .cellFilled cell => ⟨.inl cell, rfl⟩
    | .holds unit label => ⟨.inr (unit, label), rfl⟩

end Sudoku.Infinite
