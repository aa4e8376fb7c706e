import Sudoku.Proofs.Infinite.Allowances
import Sudoku.Proofs.Infinite.Witness

/-!
# Spoiler's block

With infinite λ, the boxes of a band can be matched with all of its rows but one. A label placed
along that matching is in every box of the band, and can never enter the row that is left.
-/

namespace Sudoku.Infinite
open Function

variable {L K : Type}

/-- In each box of the band, the label goes in the row that `shift` assigns to the box. -/
def block (shift : L → L) (band column label : K) : Position (infiniteBoard L K) :=
  fun move => ∃ stack, ⟨⟨band, shift stack, stack, column⟩, label⟩ = move

variable {shift : L → L} {band column label : K} {P : Position (infiniteBoard L K)}

theorem block_size : SameSize (block shift band column label) L :=
  ⟨.of_listing _ fun _ member => member,
    .of_onto (·.val.cell.stack) fun stack => ⟨⟨_, stack, rfl⟩, rfl⟩⟩

theorem block_legal (oneToOne : Injective shift) : Legal (block shift band column label) := by
  rintro _ ⟨s, rfl⟩ _ ⟨t, rfl⟩ ⟨r, first, second⟩
  suffices s = t by rw [this]
  match r with
  | .cellFilled _ => exact congrArg Cell.stack (Eq.trans first (Eq.symm second))
  | .holds (.row _ _) _ => exact oneToOne (first.1.2.trans second.1.2.symm)
  | .holds (.column _ _) _ => exact first.1.1.trans second.1.1.symm
  | .holds (.box _ _) _ => exact first.1.2.trans second.1.2.symm

/-- Beside a block, its label is shut out of the row that the shift misses. -/
theorem block_shutsOut {row : L} (missed : ∀ stack, shift stack ≠ row)
    (unmet : ¬ Met P (.holds (.row band row) label)) :
    ShutsOut (P ∪ block shift band column label) (.holds (.row band row) label) := by
  constructor
  · rintro ⟨move, given | ⟨stack, rfl⟩, meets⟩
    · exact unmet ⟨move, given, meets⟩
    · exact missed stack meets.1.2
  · rintro move ⟨⟨inBand, -⟩, labelled⟩ allows
    exact allows _ (.inr ⟨move.cell.stack, rfl⟩)
      ⟨.holds (.box band move.cell.stack) label, ⟨⟨rfl, rfl⟩, rfl⟩, ⟨inBand, rfl⟩, labelled⟩

theorem block_unextendable {row : L} (missed : ∀ stack, shift stack ≠ row) :
    ¬ Extendable (block shift band column label) := fun extendable =>
  (block_shutsOut (P := ∅) missed fun ⟨_, member, _⟩ => member).unextendable
    (extendable.subset fun _ member => member.resolve_left id)

/-- To a position smaller than κ, a block of λ moves can be added, with a spare band and label. -/
theorem exists_block (infinite : IsInfinite L) (small : P ≺ K) :
    ∃ moves, AllowsAll P moves ∧ SameSize moves L ∧
      ∃ band row label, ShutsOut (P ∪ moves) (.holds (.row band row) label) := by
  obtain ⟨shift, row, oneToOne, missed⟩ := infinite.exists_shift
  obtain ⟨band, empty, -⟩ := exists_spare_band small
  obtain ⟨label, unused⟩ := exists_spare_label small
  have column := band -- any column serves
  refine ⟨block shift band column label, ⟨block_legal oneToOne, ?_⟩, block_size,
    band, row, label, block_shutsOut missed (unused _)⟩
  rintro _ ⟨stack, rfl⟩
  exact .of_four (empty _ _ _) (unused _) (unused _) (unused _)

theorem exists_block_alone (infiniteL : IsInfinite L) (infiniteK : IsInfinite K) :
    ∃ P : Position (infiniteBoard L K), Legal P ∧ SameSize P L ∧
      (∃ band row label, ShutsOut P (.holds (.row band row) label)) ∧ ¬ Extendable P := by
  obtain ⟨moves, allowed, size, band, row, label, shut⟩ :=
    exists_block (P := ∅) infiniteL (IsFinite.empty.smaller infiniteK)
  rw [show ∅ ∪ moves = moves from Set.ext fun _ => or_iff_right id] at shut
  exact ⟨moves, allowed.1, size, ⟨band, row, label, shut⟩, shut.unextendable⟩

variable {turns : Turns}

/-- For λ < κ, Spoiler can lay a new block in every turn. The first has already won. -/
theorem spoiler_wins_by_blocks (infiniteL : IsInfinite L) (shorter : L ≺ K)
    (length : turns.HasLength K) (smallStart : P ≺ K) :
    (Game.mk turns P (exactly L)).Wins .spoiler := by
  have infiniteK := infiniteL.of_atMost shorter.atMost
  refine Game.Achievable.spoiler_wins (fun play turn fair _ => ?_) (length.nonempty infiniteK)
  obtain ⟨moves, allowed, size, _, _, _, shut⟩ := exists_block infiniteL
    (fair.faced_smaller infiniteK length smallStart (.exactly infiniteK shorter))
  exact ⟨moves, ⟨allowed, size⟩, shut.unextendable⟩

/-- With square boxes, Spoiler lays one block in his first turn, and passes from then on. -/
theorem spoiler_wins_by_one_block (infinite : IsInfinite K) (length : turns.HasLength K) :
    (Game.mk (B := infiniteBoard K K) turns ∅ (atMost K)).Wins .spoiler := by
  refine Game.Achievable.spoiler_wins (fun play turn fair spoiled => ?_) (length.nonempty infinite)
  by_cases begun : ∃ earlier, turns.order.lt earlier turn
  · obtain ⟨earlier, lt⟩ := begun
    exact ⟨∅, ⟨.empty _, AtMost.empty⟩, fun extendable => spoiled earlier lt
      (extendable.subset fun move member => .inl (Game.after_subset_faced (.inl lt) move member))⟩
  · have onlyHers : Game.faced _ play ⟨turn, .spoiler⟩ ⊆
        Game.past _ play ⟨turn, .spoiler⟩ ⟨turn, .solver⟩
      | _, .inr ⟨⟨t, _⟩, .inl lt, _⟩ => (begun ⟨t, lt⟩).elim
      | _, .inr ⟨⟨_, .spoiler⟩, .inr ⟨_, _, other⟩, _⟩ => (other rfl).elim
      | _, .inr ⟨⟨_, .solver⟩, .inr ⟨rfl, first⟩, made⟩ => ⟨.inr ⟨rfl, first⟩, made⟩
    have small := (fair.past_solver_finite turn).smaller infinite |>.subset onlyHers
    obtain ⟨moves, allowed, size, _, _, _, shut⟩ := exists_block infinite small
    exact ⟨moves, ⟨allowed, size.1⟩, shut.unextendable⟩

/-- At one move a turn, Spoiler is never stuck. -/
theorem exists_safe_spoiler (sides : InfiniteSides L K) (length : turns.HasLength K) :
    ∃ his, (Game.mk (B := infiniteBoard L K) turns ∅ (exactly Unit)).Safe .spoiler his := by
  have infinite := sides.infinite
  refine (Game.Achievable.exists_strategy (aim := fun _ _ _ => True) fun _ _ fair _ => ?_).imp
    fun _ => And.left
  obtain ⟨move, allows⟩ := exists_spare_move sides.nonempty <| fair.faced_smaller infinite length
    (IsFinite.empty.smaller infinite) (.exactly infinite (IsFinite.unit.smaller infinite))
  exact ⟨{move}, ⟨.singleton allows, sameSize_singleton move⟩, trivial⟩

end Sudoku.Infinite
