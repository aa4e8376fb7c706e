import Sudoku.Statements.Finite
import Sudoku.Proofs.Finite.Symmetries
/-! # The Solver-Spoiler game on any board -/
namespace Sudoku.Finite.Board
variable {Cell Label : Type} {board other : Board Cell Label} {symmetry : Symmetry Cell Label}
variable {options : Position Cell Label → List (Move Cell Label)}
variable {to_move : Role} {moves : Nat} {position : Position Cell Label}

/-- A winning strategy can be carried to another board, by a map that keeps conflicts. -/
theorem spoils.map (wins : board.spoils options to_move moves position)
    (keeps : symmetry.keeps_conflicts board other) :
    other.spoils (fun game => (options (game.map symmetry.inverse.of_move)).map symmetry.of_move)
      to_move moves (position.map symmetry.of_move) := by
  have undone (game : Position Cell Label) :
      (game.map symmetry.of_move).map symmetry.inverse.of_move = game := by simp
  induction wins with
  | spoiled none => exact .spoiled (mt keeps.is_extendable_iff.1 none)
  | his_turn some legal _ later =>
    refine .his_turn ?_ ?_ ?_ <;> simp only [undone, List.forall_mem_map, keeps.allows_iff]
    · simpa using some
    · exact legal
    · exact later
  | her_turn unsolved _ later =>
    refine .her_turn (mt keeps.is_solution_iff.1 unsolved) fun move allowed => ?_
    rw [← symmetry.of_move_inverse (move := move)] at allowed ⊢
    exact later _ (keeps.allows_iff.1 allowed)

/-- If a strategy wins, then Spoiler can win. -/
theorem spoils.spoiler_wins (wins : board.spoils options to_move moves position) :
    board.spoiler_wins to_move moves position := by
  induction wins with
  | spoiled none => exact .spoiled none
  | his_turn some legal _ later =>
    obtain ⟨move, option⟩ := List.exists_mem_of_ne_nil _ some
    exact .his_turn move (legal move option) (later move option)
  | her_turn unsolved _ later => exact .her_turn unsolved later

/-- More moves do him no harm. -/
theorem spoiler_wins.mono {more : Nat} (wins : board.spoiler_wins to_move moves position)
    (enough : moves ≤ more) : board.spoiler_wins to_move more position := by
  induction wins generalizing more with
  | spoiled none => exact .spoiled none
  | his_turn move allowed _ later =>
    obtain ⟨more, rfl⟩ : ∃ rest, more = rest + 1 := ⟨more - 1, by omega⟩
    exact .his_turn move allowed (later (by omega))
  | her_turn unsolved _ later => exact .her_turn unsolved fun move ok => later move ok enough

/-- Only the set of moves matters, and only up to a symmetry. -/
theorem spoiler_wins.map {image : Position Cell Label}
    (wins : board.spoiler_wins to_move moves position)
    (keeps : symmetry.keeps_conflicts board board)
    (into : position.map symmetry.of_move ⊆ image) (onto : image ⊆ position.map symmetry.of_move) :
    board.spoiler_wins to_move moves image := by
  induction wins generalizing image with
  | spoiled none => exact .spoiled fun some => none (keeps.is_extendable_iff.1 (some.mono into))
  | his_turn move allowed _ later =>
    exact .his_turn _ ((keeps.allows_iff.2 allowed).mono onto)
      (later (List.cons_subset_cons _ into) (List.cons_subset_cons _ onto))
  | her_turn unsolved _ later =>
    refine .her_turn (fun solved => unsolved (keeps.is_solution_iff.1 ?_)) fun move allowed => ?_
    · exact ⟨solved.1.mono into, fun c hc => (solved.2 c hc).imp fun _ => And.imp_left (onto ·)⟩
    · rw [← symmetry.of_move_inverse (move := move)] at allowed ⊢
      exact later _ (keeps.allows_iff.1 (allowed.mono into))
        (List.cons_subset_cons _ into) (List.cons_subset_cons _ onto)

/-- He never wins if one solution holds the position and every legal move. -/
theorem never_wins {solution : Position Cell Label} (solved : board.is_solution solution)
    (within : position ⊆ solution) (forced : ∀ move, board.allows position move → move ∈ solution) :
    ¬ board.spoiler_wins to_move moves position := by
  intro wins
  induction wins with
  | spoiled none => exact none ⟨solution, solved, within⟩
  | his_turn move allowed _ later =>
    exact later (List.cons_subset.2 ⟨forced move allowed, within⟩)
      fun next still => forced next (allows_cons.1 still).2
  | her_turn unsolved _ later =>
    obtain ⟨move, played, allowed⟩ := solved.next_move within unsolved
    exact later move allowed (List.cons_subset.2 ⟨played, within⟩)
      fun next still => forced next (allows_cons.1 still).2

/-- A solution has no legal move, so he never wins from one. -/
theorem is_solution.never_spoiled (solved : board.is_solution position) :
    ¬ board.spoiler_wins to_move moves position :=
  never_wins solved (List.Subset.refl _) fun move allowed =>
    (solved.fills move.cell).elim fun _ played => absurd (.inl rfl) (allowed _ played)

end Sudoku.Finite.Board

namespace Sudoku.Theorem
open Sudoku.Finite

theorem spoiler_strategy_wins : Statement.spoiler_strategy_wins :=
  fun _ _ _ _ _ _ _ wins => wins.spoiler_wins

theorem spoiler_side_one_fails : Statement.spoiler_side_one_fails := fun _ _ =>
  Board.never_wins (solution := [.of 0 0 0]) (by decide +kernel) (List.nil_subset _)
    fun ⟨(r, c), x⟩ _ => by simp [Fin.ext_iff]

end Sudoku.Theorem
