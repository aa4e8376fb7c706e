import Sudoku.Statements.Rules
import Sudoku.Proofs.Finite.SolverSpoiler
/-! # Defences are sound -/
namespace Sudoku.Finite.Board
variable {Cell Label : Type} {board : Board Cell Label} {symmetry : Symmetry Cell Label}
variable {position image : Position Cell Label} {to_move : Role} {moves needs : Nat}

/-- From an extendable position he needs a move, for Solver can keep to her solution. -/
theorem spoiler_wins.needs_a_move (wins : board.spoiler_wins to_move moves position)
    (extendable : board.is_extendable position) : 1 ≤ moves := by
  induction wins with
  | spoiled none => exact absurd extendable none
  | his_turn => omega
  | her_turn unsolved _ later =>
    obtain ⟨solution, solved, within⟩ := extendable
    obtain ⟨move, played, allowed⟩ := solved.next_move within unsolved
    exact later move allowed ⟨solution, solved, List.cons_subset.2 ⟨played, within⟩⟩

/-- If he wins from the image of a position, he wins from the position. -/
theorem spoiler_wins.of_image (wins : board.spoiler_wins to_move moves image)
    (keeps : symmetry.keeps_conflicts board board)
    (same : same_moves (position.map symmetry.of_move) image) :
    board.spoiler_wins to_move moves position :=
  wins.map keeps.inverse (by simpa using List.map_subset symmetry.inverse.of_move same.2)
    (by simpa using List.map_subset symmetry.inverse.of_move same.1)

/-- If he wins at her turn from an extendable position, he wins after each of her moves. -/
theorem spoiler_wins.after_reply {reply} (wins : board.spoiler_wins .solver moves position)
    (extendable : board.is_extendable position) (allowed : board.allows position reply) :
    board.spoiler_wins .spoiler moves (reply :: position) := by
  cases wins with
  | spoiled none => exact absurd extendable none
  | her_turn _ later => exact later reply allowed

/-- An accepted defence has a solution, and bounds his moves. -/
theorem accepts_defence.sound (accepted : board.accepts_defence position needs) :
    board.is_extendable position ∧
      ∀ moves, board.spoiler_wins .spoiler moves position → needs ≤ moves := by
  induction accepted with
  | forced solution solved within all =>
    exact ⟨⟨solution, solved, within⟩, fun _ wins => absurd wins (never_wins solved within all)⟩
  | @answered position needs solutions replies symmetries some solved _ leads fix covered earlier =>
    have goes_on (r) (listed : r ∈ replies) : board.is_extendable (r.move :: position) :=
      have ⟨_, preserves, same, _⟩ := leads r listed
      (preserves.keeps_conflicts.is_extendable_iff.2 (earlier r listed).1).mono
        (List.cons_subset.1 same.2).2
    have extendable : board.is_extendable position := by
      rcases some with some | some <;> obtain ⟨item, listed⟩ := List.exists_mem_of_ne_nil _ some
      · exact ⟨item, (solved item listed).1, (solved item listed).2.1⟩
      · exact (goes_on item listed).mono (List.subset_cons_self _ _)
    refine ⟨extendable, fun moves wins => ?_⟩
    rcases covered with one | covered
    · exact Nat.le_trans one (wins.needs_a_move extendable)
    cases wins with
    | spoiled none => exact absurd extendable none
    | @his_turn moves _ move allowed wins =>
      have reached := covered move allowed
      clear allowed
      induction reached with
      | image listed _ original =>
        obtain ⟨preserves, into, onto⟩ := fix _ listed
        exact original (wins.of_image preserves.keeps_conflicts
          ⟨List.cons_subset_cons _ into, List.cons_subset_cons _ onto⟩)
      | listed answered =>
        rcases answered with ⟨solution, listed, played⟩ | ⟨r, listed, rfl⟩
        · obtain ⟨solved, within, two⟩ := solved solution listed
          have := wins.needs_a_move ⟨solution, solved, List.cons_subset.2 ⟨played, within⟩⟩
          omega
        · obtain ⟨allowed, preserves, same, bound⟩ := leads r listed
          have := (earlier r listed).2 moves
            ((wins.after_reply (goes_on r listed) allowed).of_image preserves.keeps_conflicts same)
          omega

end Sudoku.Finite.Board

namespace Sudoku.Theorem
open Sudoku.Finite

theorem rule_defence : Statement.rule_defence := by
  intro Cell Label board position needs first start accepted fits moves wins
  obtain ⟨extendable, bound⟩ := accepted.sound
  have ⟨_, solved, within⟩ := extendable
  have legal := solved.1.mono within
  have reordered {other} (same : same_moves position other)
      (wins : board.spoiler_wins .spoiler moves other) : needs ≤ moves :=
    bound moves (wins.of_image (renaming_preserves .identity).keeps_conflicts
      ((List.map_id position).symm ▸ same :))
  rcases fits with ⟨same, rfl | full⟩ | ⟨rfl, move, new, same⟩
  · exact reordered same wins
  · exact absurd wins (Board.is_solution.never_spoiled ⟨legal.mono same.2, fun cell _ => full cell⟩)
  · obtain ⟨played, part⟩ := List.cons_subset.1 same.2
    exact reordered same (wins.after_reply (extendable.mono part) (legal.allows part played new))

end Sudoku.Theorem
