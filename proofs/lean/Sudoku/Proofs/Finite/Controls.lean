import Sudoku.Proofs.Finite.Mirrors
/-! # Strategies that fail, and guards for those that win -/
namespace Sudoku.Finite
variable {Cell Label : Type} [DecidableEq Cell] [DecidableEq Label]
variable {board : Board Cell Label} {strategy : Strategy Cell Label}

/-- A strategy is unsafe if its reply to some first move is missing, or conflicts with that move. -/
theorem unsafe_at_once (move : Move Cell Label)
    (allowed : ∀ opening ∈ strategy.opening, ¬ board.conflict opening move)
    (fails : ∀ reply ∈ strategy.reply move, board.conflict move reply) :
    ¬ strategy.is_safe board := by
  refine fun safe => safe [move] ?_
  rw [Strategy.play_against, if_pos fun _ _ => Board.allows_nil, Strategy.answer,
    if_pos (by simpa [Board.allows] using allowed)]
  split
  · rfl
  next reply given => exact if_neg fun legal => legal move (.head _) (fails reply given)

/-- If the opponent plays on while he can, and the strategy never loses, play ends in a maximal
position. `free` lists the cells that are left. -/
theorem plays_out {position : Position Cell Label} (legal : board.is_legal position)
    (safe : ∀ moves, strategy.answer board position moves ≠ .lost) (free : List Cell)
    (covers : ∀ move, board.allows position move → move.cell ∈ free) :
    ∃ moves final, strategy.answer board position moves = .going final ∧
      board.is_maximal final := by
  by_cases can_move : ∃ move, board.allows position move
  case neg => exact ⟨[], position, rfl, legal, fun _ _ _ _ allowed => can_move ⟨_, allowed⟩⟩
  obtain ⟨move, allowed⟩ := can_move
  obtain ⟨reply, given, answered⟩ :
      ∃ reply, strategy.reply move = some reply ∧ board.allows (move :: position) reply := by
    have := safe [move]
    cases given : strategy.reply move <;> simp_all [Strategy.answer]
  have goes_on (later) : strategy.answer board position (move :: later) =
      strategy.answer board (reply :: move :: position) later := by
    simp only [Strategy.answer, allowed, given, answered, if_true]
  have was_free := covers move allowed
  obtain ⟨later, final, going, maximal⟩ := plays_out ((legal.play allowed).play answered)
    (fun later => goes_on later ▸ safe _) (free.erase move.cell) (covers_after covers)
  exact ⟨move :: later, final, goes_on later ▸ going, maximal⟩
termination_by free.length
decreasing_by grind

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

/-- The centre is its own opposite. -/
theorem mirror_odd_fails : Statement.mirror_odd_fails := by
  intro n k odd
  obtain ⟨i, -, stays⟩ := exists_middle odd
  refine unsafe_at_once (.of i i i) nofun ?_
  rintro _ ⟨⟩
  exact .inl (Prod.ext ((stays i).2 rfl) ((stays i).2 rfl))

/-- The centre is its own opposite. -/
theorem higher_dimensions_odd_fails : Statement.higher_dimensions_odd_fails := by
  intro n D odd
  obtain ⟨i, -, stays⟩ := exists_middle (N := n ^ D) (by simp [Nat.pow_mod, odd])
  refine unsafe_at_once ⟨.replicate D i, i⟩ nofun ?_
  rintro _ ⟨⟩
  exact .inl (by simp [← (stays i).2 rfl])

/-- The opponent puts label n+1 in a corner, and the strategy has no answer. -/
theorem complement_as_printed_fails : Statement.complement_as_printed_fails := by
  intro n _ three
  have large : 3 * n ≤ n * n := Nat.mul_le_mul_right n three
  refine unsafe_at_once (.of ⟨0, by omega⟩ ⟨0, by omega⟩ ⟨n, by omega⟩) ?_
    (by simp [complement_as_printed, List.find?_eq_some_iff_append])
  intro opening opens
  obtain ⟨label, found, centred⟩ := Option.bind_eq_some_iff.1 opens
  obtain ⟨i, is_middle, rfl⟩ := Option.map_eq_some_iff.1 centred
  have : label.val + 1 = (n + 1) / 2 := by simpa using List.find?_some found
  have : n * n / 2 = i.val := by
    obtain ⟨_, same⟩ := Option.dite_none_right_eq_some.1 is_middle
    exact congrArg Fin.val (Option.some.inj same)
  simp only [flat_conflict, Fin.ext_iff]
  omega

/-- The opening bars only one fixed label from the middle row. The opponent plays another there. -/
theorem any_involution_three_fixed_fails : Statement.any_involution_three_fixed_fails := by
  refine ⟨⟨fun x => if x ∈ [3, 4, 5] then x else x.rev, by unfold is_involution; decide⟩, ?_⟩
  intro n k swap a b opening odd different fixes_a fixes_b
  obtain ⟨i, is_middle, stays⟩ := exists_middle odd
  have other_than (y : Fin (n * k)) : ∃ x, swap x = x ∧ y ≠ x := by
    by_cases same : y = a
    · exact ⟨b, fixes_b, same ▸ different⟩
    · exact ⟨a, fixes_a, same⟩
  obtain ⟨x, fixes_x, not_opening⟩ := other_than opening
  obtain ⟨column, -, off_centre⟩ := other_than i
  rw [in_the_centre, is_middle]
  refine unsafe_at_once (.of i column x) ?_ ?_ <;> rintro _ ⟨⟩
  · simp [flat_conflict, not_opening, off_centre]
  · exact (flat_conflict ..).2 (.inr ⟨fixes_x.symm, .inl ((stays i).2 rfl)⟩)

/-- Swap the last cell with the second, and mirror answers the first cell in its own row. -/
theorem disguised_mirror_needs_symmetry : Statement.disguised_mirror_needs_symmetry :=
  ⟨⟨.swap (0, 1) (3, 3), .identity⟩, fun safe => safe [.of 0 0 0] (by decide +kernel)⟩

theorem safe_plays_exist : Statement.safe_plays_exist := by
  intro Cell Label _ _ board strategy safe
  have opens : ∀ opening ∈ strategy.opening, board.allows [] opening := fun _ _ => Board.allows_nil
  simp only [Strategy.is_safe, Strategy.play_against, if_pos opens] at safe ⊢
  refine plays_out ?_ safe board.cells fun _ _ => board.mem_cells _
  cases strategy.opening with
  | none => exact Board.is_legal_nil
  | some opening => exact Board.is_legal_nil.play Board.allows_nil

theorem any_involution_applies : Statement.any_involution_applies := by
  intro N odd
  obtain ⟨i, is_middle, stays⟩ := exists_middle odd
  exact ⟨Fin.rev, i, Fin.rev_rev, fun j => eq_comm.trans (stays j),
    by simp [in_the_centre, is_middle]⟩

/-- Swap the first two rows. -/
theorem disguised_mirror_applies : Statement.disguised_mirror_applies :=
  let rows : is_involution fun (cell : Square 4) => ((Permutation.swap 0 1).apply cell.1, cell.2) :=
    fun _ => Prod.ext ((Permutation.swap 0 1).undo_apply _) rfl
  ⟨⟨rows.permutation, .identity⟩, .of 0 0 0,
    by simp only [Symmetry.preserves, Prod.forall]; decide +kernel, by decide⟩

end Sudoku.Theorem
