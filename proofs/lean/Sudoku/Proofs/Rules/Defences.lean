import Sudoku.Proofs.Finite.SolverSpoiler
import Sudoku.Proofs.Rules.Orbits
/-! # Defences are sound -/
namespace Sudoku.Finite.Board
variable {Cell Label : Type} {board : Board Cell Label} {symmetry : Symmetry Cell Label}
variable {position image : Position Cell Label} {to_move : Role} {moves : Nat}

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
  wins.map keeps.inverse same.inverse.1 same.inverse.2

/-- If he wins at her turn from an extendable position, he wins after each of her moves. -/
theorem spoiler_wins.after_reply {reply} (wins : board.spoiler_wins .solver moves position)
    (extendable : board.is_extendable position) (allowed : board.allows position reply) :
    board.spoiler_wins .spoiler moves (reply :: position) := by
  cases wins with
  | spoiled none => exact absurd extendable none
  | her_turn _ later => exact later reply allowed

/-- The position has a solution, and with this player to move Spoiler needs so many moves to win.
If there is no number, he never wins. -/
structure Defends (board : Board Cell Label) (to_move : Role) (position : Position Cell Label)
    (needs : Option Nat) : Prop where
  extendable : board.is_extendable position
  bound : ∀ moves, board.spoiler_wins to_move moves position → ∃ least ∈ needs, least ≤ moves

/-- The smaller of two needs. -/
def sooner : Option Nat → Option Nat → Option Nat := Option.merge min

namespace Defends
variable {needs other : Option Nat} {move reply : Move Cell Label}

theorem at_least_one (extendable : board.is_extendable position) :
    board.Defends to_move position (some 1) :=
  ⟨extendable, fun _ wins => ⟨1, rfl, wins.needs_a_move extendable⟩⟩

theorem for_ever {solution} (solved : board.is_solution solution) (within : position ⊆ solution)
    (forced : ∀ move, board.allows position move → move ∈ solution) :
    board.Defends to_move position none :=
  ⟨⟨solution, solved, within⟩, fun _ wins => absurd wins (never_wins solved within forced)⟩

theorem sooner_left (defends : board.Defends to_move position needs) :
    board.Defends to_move position (sooner needs other) := by
  refine ⟨defends.extendable, fun moves wins => ?_⟩
  obtain ⟨least, rfl, enough⟩ := defends.bound moves wins
  cases other with
  | none => exact ⟨least, rfl, enough⟩
  | some other => exact ⟨min least other, rfl, by omega⟩

theorem sooner_right (defends : board.Defends to_move position needs) :
    board.Defends to_move position (sooner other needs) := by
  have : sooner other needs = sooner needs other := by
    cases other <;> cases needs <;> simp [sooner, Nat.min_comm]
  exact this ▸ defends.sooner_left

theorem map (defends : board.Defends to_move position needs)
    (keeps : symmetry.keeps_conflicts board board)
    (same : same_moves (position.map symmetry.of_move) image) :
    board.Defends to_move image needs :=
  ⟨(keeps.is_extendable_iff.2 defends.extendable).mono same.2,
    fun moves wins => defends.bound moves (wins.of_image keeps same)⟩

theorem reorder (defends : board.Defends to_move position needs)
    (same : same_moves position image) :
    board.Defends to_move image needs :=
  defends.map Symmetry.identity_keeps (by simpa using same)

/-- At her turn, one good reply is enough. -/
theorem by_reply (defends : board.Defends .spoiler (reply :: position) needs)
    (new : reply ∉ position) : board.Defends .solver position needs :=
  have extendable := defends.extendable.mono (List.subset_cons_self _ _)
  have ⟨_, solved, within⟩ := defends.extendable
  have ⟨played, part⟩ := List.cons_subset.1 within
  ⟨extendable, fun moves wins =>
    defends.bound moves (wins.after_reply extendable (solved.1.allows part played new))⟩

/-- At his turn he needs one move more, if up to symmetry she holds out after each of his. -/
theorem by_answers {symmetries} (extendable : board.is_extendable position)
    (fix : board.all_fix symmetries position)
    (answered : ∀ move, board.allows position move →
      unfolded symmetries (fun move => board.Defends .solver (move :: position) needs) move) :
    board.Defends .spoiler position (needs.map (· + 1)) := by
  refine ⟨extendable, fun moves wins => ?_⟩
  cases wins with
  | spoiled none => exact absurd extendable none
  | his_turn move allowed wins =>
    have defends := (answered move allowed).within (fun _ => id) fun _ listed _ earlier =>
      earlier.map (fix _ listed).1 (fix _ listed).2.cons
    obtain ⟨least, rfl, enough⟩ := defends.bound _ wins
    exact ⟨least + 1, rfl, by omega⟩

end Defends
end Sudoku.Finite.Board
