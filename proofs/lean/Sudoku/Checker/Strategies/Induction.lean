import Sudoku.Checker.Strategies.Runs
/-!
# Induction over the rounds, as one gate

The gate is on if the base or a step fails. The base follows every game from the start for some
rounds. A step follows one round from any state that meets the invariant.
-/
namespace Sudoku.Finite
open Circuit Cases
variable {layout : Layout} (tables : Tables layout) (claim : StrategyClaim layout)

/-- The evidence for an induction. -/
structure Induction where
  /-- What holds at each turn of the other side. With none, the base must end every game. -/
  invariant : Option (List Formula)
  /-- How many moves of the other side the base follows. -/
  rounds : Nat
  /-- Whether the proof is to cover any tuple that fits a rule, and not just the first. -/
  any_tuple : Bool := false

namespace Induction
variable (proof : Induction)

def Holds (state : State layout) : Prop :=
  ∃ formulas ∈ proof.invariant, ∀ formula ∈ formulas,
    (formula.value state.view []).truth = some true

def holds (sketch : Sketch (Fact layout) layout) : Gate (Fact layout) :=
  proof.invariant.elim .never fun formulas =>
    .all formulas fun formula => (formula.compile sketch.scene []).meets (·.truth = some true)

def in_solution (move : layout.Move) : Gate (Fact layout) := .of_input (.solution move)

/-- Spoiler's games are followed only inside one solution, which the SAT solver may choose. -/
def matters (sketch : Sketch (Fact layout) layout) : Gate (Fact layout) :=
  if claim.aim = .no_solution then
    .all tables.moves.get fun move => (sketch.has move).implies (in_solution move)
  else .always

def remembered : List String := (claim.first_state.mind.memory).map (·.1)

/-- Any legal move of the other side: that the inputs give one, and the state after it. -/
def other_turn (depth : Nat) (sketch : Sketch (Fact layout) layout) :
    Gate (Fact layout) × Sketch (Fact layout) layout :=
  let cell (cell) := Gate.of_input (Fact.last_cell (depth + 1) cell)
  let label (label) := Gate.of_input (Fact.last_label (depth + 1) label)
  let plays (move : layout.Move) := (cell move.cell).both (label move.label)
  let moved := sketch.after plays
  let after := { moved with
    last_cell := among (tables.board.cells.map some) cell
    last_label := among (tables.board.labels.map some) label }
  let is_legal := Gate.all tables.moves.get fun move =>
    (plays move).implies (sketch.scene.allows move)
  (.conjoin [after.last_cell.is_single, after.last_label.is_single, is_legal],
    after.sketch tables (remembered claim))

def answer (depth : Nat) (sketch : Sketch (Fact layout) layout) : Decision (Fact layout) layout :=
  claim.strategy.compile sketch <|
    if proof.any_tuple then some fun rule tuple => .of_input (.takes depth rule tuple) else none

def own_turn (answer : Decision (Fact layout) layout) (sketch : Sketch (Fact layout) layout) :
    Sketch (Fact layout) layout :=
  let gates := answer.move.gates_by_value
  let plays (move : layout.Move) := Gate.any (gates.getD (some move) []) id
  { sketch.after plays with memory := answer.memory : Outline .. }.sketch tables (remembered claim)

def in_time (sketch : Sketch (Fact layout) layout) : Gate (Fact layout) :=
  if claim.within = none then .always else
  let clues := filled claim.start
  sketch.filled.get.meets fun count => claim.is_in_time (count - clues)

/-- That the strategy is safe for so many turns, after which the invariant holds or the game is
over. The state is `depth` turns on from one that has the same place in the order as `first`. -/
def survives (first : Nat) : (turns depth : Nat) → Sketch (Fact layout) layout → Gate (Fact layout)
  | turns, depth, sketch =>
    let is_own := claim.is_own (first + depth)
    let is_alive := (sketch.is_lost tables claim (first + depth)).negate
    (matters tables claim sketch).implies <| is_alive.both <|
      match turns with
      | 0 => if is_own then .never else (proof.holds sketch).either (sketch.is_stuck tables)
      | turns + 1 =>
        if is_own then
          let answer := proof.answer claim depth sketch
          let rests := if claim.may_rest then sketch.is_stuck tables else .never
          answer.facts.implies <| rests.either <| .conjoin [
            in_time claim sketch,
            answer.move.test (·.elim .never sketch.scene.allows),
            survives first turns (depth + 1) (own_turn tables claim answer sketch)]
        else
          let (is_played, after) := other_turn tables claim depth sketch
          is_played.implies (survives first turns (depth + 1) after)

/-- How many turns on the other side has made so many moves, and is to move again. -/
def span (first rounds : Nat) : Nat :=
  let turns := List.range ((rounds + 1) * claim.game.turns.length)
  (turns.filter fun later => !claim.is_own (first + later)).getD rounds 0

def start : Sketch (Fact layout) layout :=
  Outline.sketch tables (remembered claim) {
    has := fun move => .constant (move ∈ claim.start)
    filled := .pure (known (filled claim.start))
    last_cell := known none
    last_label := known none
    memory := fun name => known (claim.first_state.mind.memory.lookup name) }

/-- What is true of every state that play reaches, at a turn with this place in the order. -/
def is_reachable (place : Nat) (sketch : Sketch (Fact layout) layout) : Gate (Fact layout) :=
  let clues := filled claim.start
  .conjoin [
    is_legal_in tables sketch.has,
    .all claim.start sketch.has,
    sketch.filled.get.meets fun count => (count - clues) % claim.game.turns.length = place,
    .all (remembered claim) fun name => (sketch.memory name).is_single,
    sketch.last_cell.is_single,
    sketch.last_label.is_single,
    sketch.last_cell.test fun cell => sketch.last_label.test fun label =>
      match cell, label with
      | some cell, some label => sketch.has ⟨cell, label⟩
      | none, none => .always
      | _, _ => .never]

def step_fails (sketch : Sketch (Fact layout) layout) (place : Nat) : Gate (Fact layout) :=
  .conjoin [
    is_reachable tables claim place sketch,
    (sketch.is_lost tables claim place).negate,
    proof.holds sketch,
    (proof.survives tables claim place (span claim (place + 1) 0 + 1) 0 sketch).negate]

def fails : Gate (Fact layout) :=
  let base := proof.survives tables claim 0 (span claim 0 proof.rounds) 0 (start tables claim)
  let places := (List.range claim.game.turns.length).filter (!claim.is_own ·)
  let steps_fail := if proof.invariant = none then Gate.never else
    .any places (proof.step_fails tables claim (any_state tables (claim.ranges tables)))
  let is_solved := if claim.aim = .no_solution then is_solution_in tables in_solution else .always
  is_solved.both (base.negate.either steps_fail)

end Induction
end Sudoku.Finite
