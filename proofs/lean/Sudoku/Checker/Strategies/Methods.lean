import Sudoku.Checker.Strategies.EveryGame
import Sudoku.Checker.Strategies.InductionSound
import Sudoku.Checker.Strategies.Renaming
import Sudoku.Checker.Strategies.TwoRounds
import Sudoku.Definitions.Strategies.Reader
import Std.Tactic.BVDecide.LRAT.Checker
/-! # The check of a claim about a strategy, by the method that its evidence names -/
namespace Sudoku.Finite
open Circuit Std.Tactic.BVDecide
variable {layout : Layout} (tables : Tables layout) (claim : StrategyClaim layout)

inductive Method where
  | every_game
  | two_rounds
  | induction (proof : Induction)

def Method.read (layout : Layout) (json : Json) : Read Method := do
  match ← (← json.field "method").as_text with
  | "every game" => json.only ["method"]; return .every_game
  | "two rounds" => json.only ["method"]; return .two_rounds
  | "induction" =>
    json.only ["method", "invariant"]
    let (invariant, _) ← read_list read_formula (← json.field "invariant")
    return .induction { invariant, rounds := 0 }
  | "unrolling" =>
    json.only ["method", "rounds"]
    let rounds ← (← json.field "rounds").as_nat
    return .induction { invariant := none, rounds := min rounds layout.size }
  | method => throw s!"there is no such method as {method.quote}"

/-- A SAT solver's proof that the clauses of an induction have no solution. -/
structure Lrat where
  any_tuple : Bool := false
  steps : Array LRAT.IntAction := #[]

def check_method (proper : claim.IsProper) (lrat : Lrat) :
    Method → Check (Proof claim.IsAlwaysSafe)
  | .every_game => claim.play_every_game tables proper
  | .two_rounds => do
    let ⟨usual⟩ ← Check.require claim.is_usual "two rounds suffice only in the usual Sudoku game"
    match replies : claim.strategy with
    | .rules .. => throw "two rounds suffice only for a reply file"
    | .replies file =>
      match opens : claim.after_opening tables file with
      | none => throw "the strategy has no legal opening"
      | some opened =>
        let ⟨survives⟩ ← Check.require (file.survives tables opened)
          "the strategy fails within two rounds"
        return ⟨claim.safe_of_two_rounds tables usual replies opens survives⟩
  | .induction proof => do
    Check.insist (!lrat.steps.isEmpty) "the base or a step of the proof does not hold"
    let encoding := ({ proof with any_tuple := lrat.any_tuple }.fails tables claim).encode
    let ⟨refuted⟩ ← Check.require (LRAT.check lrat.steps (deny_labels claim encoding).cnf)
      "the SAT solver's proof does not hold"
    return ⟨Induction.safe_of_never_fails tables proper fun _ on =>
      Denied.unsatisfiable (LRAT.check_sound _ _ refuted) (Gate.encode_satisfiable on)⟩

def check_strategy (lrat : Lrat) : Check (Proof claim.Holds) := do
  let ⟨legal, _⟩ ← tables.require_legal claim.start
  let ⟨turns⟩ ← Check.require
    (claim.game.turns ≠ [] ∧ ∀ side ∈ claim.game.turns, side ≠ claim.side → side.other = claim.side)
    "the turns are not those of the strategy's game"
  let ⟨side⟩ ← Check.require
    (claim.game.ending = .solver_spoiler → claim.side = .solver ∨ claim.side = .spoiler)
    "the strategy's side is not one of this game"
  have proper : claim.IsProper := ⟨legal, turns, side⟩
  let ⟨safe⟩ ← check_method tables claim proper lrat (← Method.read layout (← Check.next))
  return ⟨claim.holds_of_safe proper safe⟩

end Sudoku.Finite
