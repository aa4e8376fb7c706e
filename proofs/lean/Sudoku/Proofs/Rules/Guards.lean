import Sudoku.Proofs.Rules.Minimum
import Sudoku.Proofs.Rules.Refutations
import Sudoku.Proofs.Rules.Swaps
/-! # Each rule applies to some small board -/
namespace Sudoku.Finite

-- These let `decide` try every cell, or every move, of a small board.
scoped instance {N} (p : Square N → Prop) [DecidablePred p] : Decidable (∀ cell, p cell) :=
  decidable_of_iff (∀ r c, p (r, c)) Prod.forall.symm

scoped instance {N} (p : GridMove N → Prop) [DecidablePred p] : Decidable (∀ move, p move) :=
  decidable_of_iff (∀ cell label, p ⟨cell, label⟩) ⟨fun all _ => all _ _, fun all _ _ => all _⟩

/-- The Latin square of order 2 has these symmetries: swap the rows, the columns or the labels. -/
def flips : List (Symmetry (Square 2) (Fin 2)) :=
  [⟨.on_squares (.swap 0 1) .identity, .identity⟩, ⟨.on_squares .identity (.swap 0 1), .identity⟩,
    ⟨.identity, .swap 0 1⟩]

theorem flips_fix : (grid 1 2).all_fix flips [] := by
  unfold Board.all_fix Symmetry.preserves same_moves
  decide +kernel

/-- They take the first move to every other. -/
theorem flips_reach {moves : GridMove 2 → Prop} (first : moves (.of 0 0 0)) (move : GridMove 2) :
    unfolded flips moves move :=
  have rows : ∀ r, unfolded flips moves (.of r 0 0)
    | 0 => .listed first
    | 1 => .image (move := .of 0 0 0) (.head _) (.listed first)
  have cells (r) : ∀ c, unfolded flips moves (.of r c 0)
    | 0 => rows r
    | 1 => .image (move := .of r 0 0) (.tail _ (.head _)) (rows r)
  match move with
  | ⟨(r, c), 0⟩ => cells r c
  | ⟨(r, c), 1⟩ => .image (move := .of r c 0) (.tail _ (.tail _ (.head _))) (cells r c)

/-- Different labels on a diagonal leave none for a corner. -/
theorem diagonal_spoils : ¬ (grid 1 2).is_extendable [.of 1 1 1, .of 0 0 0] :=
  Theorem.rule_refutation _ _ _ _ (.stuck (.filled (0, 1)) trivial (by
    unfold Facts.is_possible
    decide +kernel))

/-- One of the two Latin squares of order 2. -/
def latin_square : List (GridMove 2) := [.of 0 0 0, .of 0 1 1, .of 1 0 1, .of 1 1 0]

theorem latin_square_solved : (grid 1 2).is_solution latin_square := by decide +kernel

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

/-- Two cells in a group, and three labels. -/
theorem rule_small_group_fails : Statement.rule_small_group_fails :=
  ⟨⟨List.finRange 2, List.finRange 3, [[0, 1]], List.mem_finRange, List.mem_finRange⟩,
    [⟨0, 0⟩, ⟨1, 1⟩], .holds [0, 1] 2, by decide, .head _, by decide⟩

/-- Complement. -/
theorem rule_pairing_applies : Statement.rule_pairing_applies := by
  refine ⟨opposite, Fin.rev, .of 1 1 1, fun _ => by simp [opposite], Fin.rev_rev, ?_,
    fun _ _ => Board.allows_nil, ?_, ?_⟩ <;> decide +kernel

/-- Two cells of the first row can only take the same label. -/
theorem rule_hall_applies : Statement.rule_hall_applies := by
  let placed : List (GridMove 3) := [.of 1 0 1, .of 2 0 2, .of 1 1 2, .of 2 1 1]
  let hall : Hall (Square 3) (Fin 3) :=
    ⟨[.filled (0, 0), .filled (0, 1)], [.holds [(0, 0), (0, 1), (0, 2)] 0]⟩
  have may : Facts.may_count { placed } (grid 1 3) hall := by
    refine ⟨by simp [hall, Board.is_requirement], List.forall_mem_singleton.2 ?_, ?_⟩
    · unfold Board.is_slot
      decide +kernel
    · unfold Facts.is_possible
      decide +kernel
  exact ⟨placed, hall, by decide +kernel, .at_first, may, rfl, rfl,
    .hall hall may (absurd · (by decide))⟩

/-- The first label is barred from the rest of its row, but is possible elsewhere. -/
theorem rule_relabel_applies : Statement.rule_relabel_applies := by
  refine ⟨.of 0 0 0, .of 0 1 1, .of 1 1 1, .at_first, ?_⟩
  simp only [Facts.may_relabel, Facts.is_possible, List.forall_mem_singleton]
  decide +kernel

/-- Deny the goal, and no label is left for its cell. -/
theorem rule_entailment_applies : Statement.rule_entailment_applies := by
  let facts : Facts (Square 2) (Fin 2) := { placed := [.of 0 0 0], goal := some [.of 0 1 1] }
  have only_way : ∀ move, facts.is_possible (grid 1 2) move → move.takes (.filled (0, 1)) →
      move = .of 0 1 1 := by
    unfold Facts.is_possible
    decide +kernel
  have empty : facts.derive (grid 1 2) fun _ => False := by
    refine .lemma _ [_, _] (List.forall_mem_cons.2 ⟨.denial _ rfl,
      List.forall_mem_singleton.2 (.premise (.filled (0, 1)) trivial)⟩) (.inr ?_)
    refine .inr ⟨⟨.of 0 1 1, false⟩, fun ⟨move, played⟩ denial => ?_, .inl ?_⟩
    · simpa using And.intro denial.2.1 denial.1
    · rintro ⟨move, _⟩ ⟨rfl, possible, takes⟩
      exact .inr (.inl (only_way move possible takes ▸ rfl))
  exact ⟨.of 0 0 0, .of 0 1 1, by decide, ⟨_, latin_square_solved, by decide⟩, empty,
    .resolve empty⟩

/-- Up to symmetry Solver has one first move, and he spoils the diagonal. -/
theorem rule_trap_applies : Statement.rule_trap_applies := by
  have ending := Board.accepts_trap.refuted (board := grid 1 2) [.of 0 0 0] (some (.of 1 1 1))
    (by decide +kernel) diagonal_spoils
  exact ⟨_, .by_cases [] none [_] flips 1 nofun (fun full => (full (0, 0)).elim nofun)
    (List.forall_mem_singleton.2 ending)
    (List.forall_mem_singleton.2 ⟨nofun, Nat.le_refl 1, fun _ _ => Board.allows_nil⟩) flips_fix
    fun reply _ => flips_reach ⟨_, .head _, .inl ⟨.head _, List.Subset.refl _⟩⟩ reply⟩

/-- Up to symmetry Spoiler has one first move. She completes the diagonal, and the
rest is forced. -/
theorem rule_defence_applies : Statement.rule_defence_applies := by
  intro needs
  have forced : (grid 1 2).accepts_defence [.of 1 1 0, .of 0 0 0] needs :=
    .forced latin_square latin_square_solved (by decide) (by decide +kernel)
  have allowed : (grid 1 2).allows [.of 0 0 0] (.of 1 1 0) := by decide +kernel
  exact .answered [] [⟨.of 0 0 0, .of 1 1 0, _, ⟨.identity, .identity⟩, needs⟩] flips (.inr nofun)
    nofun (List.forall_mem_singleton.2 forced)
    (List.forall_mem_singleton.2 ⟨allowed, renaming_preserves _,
      ⟨List.Subset.refl _, List.Subset.refl _⟩, Nat.le_succ _⟩)
    flips_fix (.inr fun move _ => flips_reach (.inr ⟨_, .head _, rfl⟩) move)

/-- On the empty board, each move is alike to the solution's move in its cell. -/
theorem rule_minimum_applies : Statement.rule_minimum_applies := by
  refine ⟨.completed ⟨_, latin_square_solved, nofun⟩ fun move _ => ?_, fun accepted => ?_⟩
  · obtain ⟨label, played⟩ := latin_square_solved.fills move.cell
    exact ⟨_, latin_square_solved, nofun, _, played,
      (rule_swap_labels _ _ _ []).2 move.cell move.label label nofun⟩
  · exact diagonal_spoils
      (rule_minimum _ _ _ 2 [] [.of 1 1 1, .of 0 0 0] accepted (Nat.le_refl 2) (by decide +kernel))

/-- One of the two moves conflicts with the clue, and the other does not. -/
theorem rule_swap_applies : Statement.rule_swap_applies := by
  refine ⟨by unfold stands_for; decide, by unfold stands_for; decide, ?_⟩
  intro ⟨symmetry, keeps, fixed, takes⟩
  -- One move conflicts with both the clue and the first of the two. Its image has no such place.
  have with_clue := keeps (.of 0 0 0) (.of 1 1 0)
  have with_move := keeps (.of 1 1 1) (.of 1 1 0)
  rw [fixed _ (.head _)] at with_clue
  rw [takes] at with_move
  generalize symmetry.of_move (.of 1 1 0) = image at with_clue with_move
  rw [flat_conflict, flat_conflict] at with_clue with_move
  obtain ⟨⟨row, column⟩, label⟩ := image
  have near_clue := with_clue.mpr (by decide)
  have near_move := with_move.mpr (by decide)
  clear with_clue with_move
  simp [Fin.ext_iff] at near_clue near_move
  omega

end Sudoku.Theorem
