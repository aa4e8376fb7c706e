import Sudoku.Proofs.Finite.Positions
/-! # A symmetry of a board keeps conflicts, legal moves and solutions -/
namespace Sudoku.Finite
variable {Cell Label : Type} {board other : Board Cell Label} {symmetry : Symmetry Cell Label}
variable {a b move : Move Cell Label} {position : Position Cell Label}

theorem Permutation.apply_eq_iff {α : Type} (π : Permutation α) {a b : α} :
    π.apply a = π.apply b ↔ a = b :=
  ⟨fun same => by rw [← π.undo_apply a, same, π.undo_apply], congrArg _⟩

/-- The permutation that an involution is. -/
def is_involution.permutation {α : Type} {swap : α → α} (twice : is_involution swap) :
    Permutation α := ⟨swap, swap, twice, twice⟩

/-- The permutation that changes nothing. -/
def Permutation.identity {α : Type} : Permutation α := ⟨id, id, fun _ => rfl, fun _ => rfl⟩

/-- The permutation that swaps two things. -/
def Permutation.swap {α : Type} [DecidableEq α] (a b : α) : Permutation α :=
  is_involution.permutation (swap := fun x => if x = a then b else if x = b then a else x)
    fun x => by grind

theorem Permutation.swap_left {α : Type} [DecidableEq α] {a b : α} : (swap a b).apply a = b :=
  if_pos rfl

theorem Permutation.swap_other {α : Type} [DecidableEq α] {a b x : α} (not_a : x ≠ a)
    (not_b : x ≠ b) : (swap a b).apply x = x :=
  (if_neg not_a).trans (if_neg not_b)

/-- Any renaming of the labels is a symmetry of any board. -/
theorem renaming_preserves (labels : Permutation Label) :
    Symmetry.preserves ⟨.identity, labels⟩ board :=
  fun group listed => ⟨group, listed, fun _ => .rfl⟩

namespace Symmetry

@[simp] theorem inverse_of_move : symmetry.inverse.of_move (symmetry.of_move move) = move := by
  simp [of_move, inverse, Permutation.inverse, Permutation.undo_apply]

@[simp] theorem of_move_inverse : symmetry.of_move (symmetry.inverse.of_move move) = move :=
  inverse_of_move (symmetry := symmetry.inverse)

@[simp] theorem inverse_comp : symmetry.inverse.of_move ∘ symmetry.of_move = id :=
  funext fun _ => inverse_of_move

@[simp] theorem comp_inverse : symmetry.of_move ∘ symmetry.inverse.of_move = id :=
  funext fun _ => of_move_inverse

/-- Two moves conflict on one board exactly when their images do on another, or on the same one. -/
def keeps_conflicts (symmetry : Symmetry Cell Label) (board other : Board Cell Label) : Prop :=
  ∀ a b, other.conflict (symmetry.of_move a) (symmetry.of_move b) ↔ board.conflict a b

/-- The pairs of cells that share a group are a finite set. So a permutation that takes them to
such pairs takes no other pair to one. -/
theorem keeps_conflicts.of_groups
    (into : ∀ c d, board.share_a_group c d →
      board.share_a_group (symmetry.cells.apply c) (symmetry.cells.apply d)) :
    symmetry.keeps_conflicts board board := by
  let π := symmetry.cells
  let pairs := board.groups.flatMap fun group => group.flatMap fun c => group.map (c, ·)
  have mem_pairs (pair : Cell × Cell) : pair ∈ pairs ↔ board.share_a_group pair.1 pair.2 := by
    obtain ⟨c, d⟩ := pair
    simp [pairs, Board.share_a_group]
  have back (c d) (shared : board.share_a_group (π.apply c) (π.apply d)) :
      board.share_a_group c d := by
    obtain ⟨pair, listed, same⟩ := onto_of_injective pairs (fun p => (π.apply p.1, π.apply p.2))
      (by simp [π.apply_eq_iff]) (fun p hp => (mem_pairs _).2 (into _ _ ((mem_pairs p).1 hp)))
      ((mem_pairs (_, _)).2 shared)
    simp only [Prod.mk.injEq, π.apply_eq_iff] at same
    exact same.1 ▸ same.2 ▸ (mem_pairs pair).1 listed
  exact fun a b => or_congr π.apply_eq_iff
    (and_congr symmetry.labels.apply_eq_iff ⟨back _ _, into _ _⟩)

theorem preserves.keeps_conflicts (preserves : symmetry.preserves board) :
    symmetry.keeps_conflicts board board :=
  .of_groups fun c d ⟨group, listed, hc, hd⟩ =>
    (preserves group listed).imp fun _ ⟨listed, same⟩ => ⟨listed, (same c).2 hc, (same d).2 hd⟩

namespace keeps_conflicts
variable (keeps : symmetry.keeps_conflicts board other)
include keeps

theorem inverse : symmetry.inverse.keeps_conflicts other board := fun a b => by
  rw [← keeps, of_move_inverse, of_move_inverse]

theorem allows_iff :
    other.allows (position.map symmetry.of_move) (symmetry.of_move move) ↔
      board.allows position move := by
  simp only [Board.allows, List.forall_mem_map, keeps _ _]

theorem is_legal (legal : board.is_legal position) :
    other.is_legal (position.map symmetry.of_move) := by
  simp only [Board.is_legal, List.forall_mem_map, keeps _ _]
  exact fun a ha b hb clash => congrArg _ (legal a ha b hb clash)

theorem is_legal_iff : other.is_legal (position.map symmetry.of_move) ↔ board.is_legal position :=
  ⟨fun legal => by simpa using keeps.inverse.is_legal legal, keeps.is_legal⟩

theorem is_solution (solved : board.is_solution position) :
    other.is_solution (position.map symmetry.of_move) := by
  refine ⟨keeps.is_legal solved.1, fun cell _ => ?_⟩
  obtain ⟨label, played⟩ := solved.fills (symmetry.cells.undo cell)
  exact ⟨_, List.mem_map_of_mem played, symmetry.cells.apply_undo cell⟩

theorem is_solution_iff :
    other.is_solution (position.map symmetry.of_move) ↔ board.is_solution position :=
  ⟨fun solved => by simpa using keeps.inverse.is_solution solved,
    keeps.is_solution⟩

theorem is_extendable_iff :
    other.is_extendable (position.map symmetry.of_move) ↔ board.is_extendable position := by
  constructor <;> intro ⟨solution, solved, within⟩
  · exact ⟨_, keeps.inverse.is_solution solved, fun move played =>
      List.mem_map.2 ⟨_, within (List.mem_map_of_mem played), inverse_of_move⟩⟩
  · exact ⟨_, keeps.is_solution solved, List.map_subset _ within⟩

end keeps_conflicts
end Symmetry
end Sudoku.Finite
