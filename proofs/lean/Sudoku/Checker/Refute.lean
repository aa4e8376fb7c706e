import Sudoku.Checker.Resolution
import Sudoku.Definitions.Claims.Claim
/-! # Refutations: steps from some moves to a contradiction -/
namespace Sudoku.Finite
open Check
variable {layout : Layout} {goal : Option layout.Position} (tables : Tables layout)

/-- Follow steps up to a contradiction. Suppositions may nest `depth` deeper. -/
def follow (depth : Nat) : (fuel : Nat) → {placed : layout.Position} → Facts goal placed →
    Check (Proof (Refuted goal placed))
  | 0, _, _ => throw "the steps do not end"
  | fuel + 1, placed, facts => do
    match ← next with
    | .list [.text "forced", move, requirement] =>
      let move ← layout.read_move move
      let requirement ← Requirement.read tables requirement
      let ⟨only⟩ ← require (facts.ways requirement = [move]) s!"{layout.spell [move]} is not forced"
      have forced {solution} (bad : Counterexample goal placed solution) : move ∈ solution := by
        simpa [only] using facts.exists_way bad requirement
      let ⟨refuted⟩ ← follow depth fuel (facts.place tables move)
      return ⟨fun _ bad => refuted _ (bad.place (forced bad))⟩
    | .list [.text "relabel", move] =>
      let ⟨no_goal⟩ ← require (goal = none) "a goal names its labels, so they cannot be swapped"
      let move ← layout.read_move move
      let ⟨unused⟩ ← require
        (∀ used ∈ placed, used.label ≠ move.label ∧ ¬ facts.is_possible ⟨move.cell, used.label⟩)
        s!"{layout.spell [move]} is no mere choice of names"
      let ⟨refuted⟩ ← follow depth fuel (facts.place tables move)
      return ⟨by subst no_goal; exact Facts.relabel unused refuted⟩
    | .list [.text "suppose", move, .list inner] =>
      insist (depth > 0) "suppositions nest too deep"
      let move ← layout.read_move move
      let ⟨refuted⟩ ← within inner (follow (depth - 1) fuel (facts.place tables move))
      follow depth fuel <| facts.bar [move] fun _ bad _ played listed =>
        refuted _ (bad.place (List.mem_singleton.1 listed ▸ played))
    | .list [.text "hall", needs, covers] =>
      let needs ← Requirement.read_all tables needs
      match ← facts.count needs (← Requirement.read_all tables covers) with
      | .inl refuted => return refuted
      | .inr facts => follow depth fuel facts
    | .list [.text "stuck", requirement] =>
      let requirement ← Requirement.read tables requirement
      let ⟨stuck⟩ ← require (facts.ways requirement = []) "a requirement is not stuck"
      return ⟨fun _ bad => by simpa [stuck] using facts.exists_way bad requirement⟩
    | .list [.text "resolve", premises] =>
      resolve tables facts (← Requirement.read_all tables premises)
    | _ => throw "a line is not a step"

/-- Place the moves, and then follow the steps. Moves that clash need none. -/
def place_all {placed : layout.Position} (facts : Facts goal placed) :
    (moves : layout.Position) → Check (Proof (Refuted goal (moves.reverseAux placed)))
  | [] => follow tables 32 enough facts
  | move :: later =>
    if possible : facts.is_possible move then place_all (facts.place tables move) later
    else pure ⟨fun _ ⟨solved, within, misses⟩ => by
      rw [List.reverseAux_eq, List.append_subset] at within
      exact possible (facts.possible ⟨solved, within.2, misses⟩ (within.1 (by simp)))⟩

def prove (goal : Option layout.Position) (moves : layout.Position) :
    Check (Proof (Refuted goal moves)) := do
  let ⟨refuted⟩ ← place_all tables (Facts.blank tables (goal := goal)) moves
  return ⟨fun _ ⟨solved, within, misses⟩ =>
    refuted _ ⟨solved, fun _ listed => within (List.mem_reverse.1 listed), misses⟩⟩

/-- The next steps show that no solution contains the moves. -/
def refute (moves : layout.Position) : Check (Proof (¬ layout.board.is_extendable moves)) := do
  let ⟨refuted⟩ ← prove tables none moves
  return ⟨fun ⟨solution, solved, within⟩ => refuted solution ⟨solved, within, nofun⟩⟩

/-- The next steps show that every solution with the moves contains the goal. -/
def entail (moves goal : layout.Position) :
    Check (Proof (∀ move ∈ goal, layout.board.entails moves move)) := do
  let ⟨refuted⟩ ← prove tables goal moves
  return ⟨fun _ wanted solution solved within => Classical.byContradiction fun absent =>
    refuted solution ⟨solved, within, fun _ same all =>
      absent (all (Option.some.inj same ▸ wanted))⟩⟩

/-- Moves that no solution contains. -/
abbrev Core (layout : Layout) := {moves : layout.Position // ¬ layout.board.is_extendable moves}

/-- A line that lists sets of moves, and then the steps that refute each in turn. -/
def refuted_cores : Check (List (Core layout)) := do
  (← (← next).as_list_of layout.read_moves).mapM fun core => do
    let ⟨refuted⟩ ← refute tables core
    return ⟨core, refuted⟩

end Sudoku.Finite
