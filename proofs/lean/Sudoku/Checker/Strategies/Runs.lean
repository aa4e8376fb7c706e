import Sudoku.Checker.Strategies.Answers
/-!
# A lost game as the inputs of a circuit

If a strategy is not always safe, some game ends in an unsafe state. From any turn on, that game
sets the inputs below.
-/
namespace Sudoku.Finite
open Circuit Cases
variable {layout : Layout} {claim : StrategyClaim layout} (tables : Tables layout)

/-- A game that the strategy loses. One that Spoiler loses lies inside a solution. -/
structure Run (claim : StrategyClaim layout) where
  length : Nat
  state : Nat → State layout
  solution : layout.Position
  starts : state 0 = claim.first_state
  steps : ∀ turn < length, claim.Step (state turn) (state (turn + 1))
  solved : claim.aim = .no_solution → layout.board.is_solution solution
  inside : claim.aim = .no_solution → ∀ turn ≤ length, (state turn).position ⊆ solution
  fails : ¬ claim.IsSafe (state length)

theorem StrategyClaim.Reached.history {last} (reached : claim.Reached last) :
    ∃ (length : Nat) (state : Nat → State layout), state 0 = claim.first_state ∧
      state length = last ∧
      (∀ turn < length, claim.Step (state turn) (state (turn + 1))) ∧
      ∀ turn ≤ length, (state turn).position ⊆ last.position := by
  induction reached with
  | start => exact ⟨0, fun _ => claim.first_state, by simp⟩
  | @step _ next _ step history =>
    obtain ⟨length, state, starts, rfl, steps, inside⟩ := history
    have := step.grows
    exact ⟨length + 1, fun turn => if turn ≤ length then state turn else next, by grind⟩

theorem Run.safe_of_none (none : Run claim → False) : claim.IsAlwaysSafe := by
  refine fun last reached matters => Classical.byContradiction fun fails => ?_
  obtain ⟨length, state, starts, rfl, steps, inside⟩ := reached.history
  by_cases aim : claim.aim = .no_solution
  · obtain ⟨solution, solved, within⟩ := matters aim
    exact none ⟨length, state, solution, starts, steps, fun _ => solved,
      fun _ turn early => List.Subset.trans (inside turn early) within, fails⟩
  · exact none ⟨length, state, [], starts, steps, (absurd · aim), (absurd · aim), fails⟩

theorem Run.reached (run : Run claim) {turn} (early : turn ≤ run.length) :
    claim.Reached (run.state turn) := by
  induction turn with
  | zero => exact run.starts ▸ .start
  | succ turn before => exact (before (by omega)).step (run.steps turn early)

theorem Run.turn (run : Run claim) {turn} (early : turn ≤ run.length) :
    (run.state turn).turn = turn := by
  induction turn with
  | zero => rw [run.starts]; rfl
  | succ turn before => rw [(run.steps turn early).turn, before (by omega)]

/-- What a circuit is told of a game. `depth` counts turns from the state at which it begins. -/
inductive Fact (layout : Layout) where
  | has (move : layout.Move)
  | remembers (name : String) (value : Value)
  | solution (move : layout.Move)
  | last_cell (depth : Nat) (cell : Option layout.Cell)
  | last_label (depth : Nat) (label : Option layout.Label)
  | takes (depth : Nat) (rule : Rule) (tuple : Names)
  deriving DecidableEq, Hashable

def Run.facts (run : Run claim) (turn : Nat) : Fact layout → Bool
  | .has move => move ∈ (run.state turn).position
  | .remembers name value => value = (run.state turn).mind.memory.lookup name
  | .solution move => move ∈ run.solution
  | .last_cell depth cell => cell = (run.state (turn + depth)).mind.last.map (·.cell)
  | .last_label depth label => label = (run.state (turn + depth)).mind.last.map (·.label)
  | .takes depth rule tuple => rule.tuple (run.state (turn + depth)).view = some tuple

/-! ## Any state -/

/-- For each name of the memory, the values that it may hold. -/
abbrev Ranges := List (String × List Value)

def Ranges.of (ranges : Ranges) (name : String) : List Value := (ranges.lookup name).getD [none]

def Ranges.Cover (ranges : Ranges) (memory : Names) : Prop :=
  ∀ name, memory.lookup name ∈ ranges.of name

def any_state (ranges : Ranges) : Sketch (Fact layout) layout :=
  let has (move) := Gate.of_input (Fact.has move)
  Outline.sketch tables (ranges.map (·.1)) {
    has
    filled := .mk fun _ => count_in tables has
    last_cell := among (none :: tables.board.cells.map some) (.of_input <| .last_cell 0 ·)
    last_label := among (none :: tables.board.labels.map some) (.of_input <| .last_label 0 ·)
    memory := fun name => among (ranges.of name) (.of_input <| .remembers name ·) }

theorem Run.any_state (run : Run claim) (proper : claim.IsProper) {turn} {ranges : Ranges}
    (early : turn ≤ run.length) (covers : ranges.Cover (run.state turn).mind.memory) :
    (any_state tables ranges).Shows (run.facts turn) (run.state turn) := by
  have has move : (Gate.of_input (Fact.has move)).On (run.facts turn) ↔
    move ∈ (run.state turn).position := by
    simp [facts]
  refine Outline.Shows.sketch tables ⟨(run.reached early).legal proper, has, count_in_is tables has,
    Is.among ?_ ?_, Is.among ?_ ?_, fun name => Is.among (covers name) ?_⟩
  all_goals first | simp [facts]; done | cases (run.state turn).mind.last <;> simp

/-! ## What the memory can hold -/

/-- The values that some rule may give this name. -/
def written (rules : List Rule) (scene : Scene (Fact layout) layout) (name : String) : List Value :=
  rules.flatMap fun rule => (rule.remember.lookup name).elim [] fun formula =>
    (tuples layout.side rule.choose).flatMap fun tuple =>
      ((formula.compile scene tuple).map (·.1)).filter Option.isSome

/-- The ranges after one more move of the strategy's, by any rule and in any state. -/
def Ranges.grow (rules : List Rule) (ranges : Ranges) : Ranges :=
  let scene := (any_state tables ranges).scene
  ranges.map fun (name, old) => (name, (old ++ written rules scene name).eraseDups)

theorem Ranges.lookup_grow {rules} {ranges : Ranges} {name} :
    (ranges.grow tables rules).lookup name =
    (ranges.lookup name).map fun old =>
      (old ++ written rules (any_state tables ranges).scene name).eraseDups :=
  lookup_map (fun name old => (old ++ written rules _ name).eraseDups) ..

def Ranges.widen (rules : List Rule) : (moves : Nat) → Ranges → Ranges
  | 0, ranges => ranges
  | moves + 1, ranges =>
    let wider := ranges.grow tables rules
    if wider = ranges then ranges else widen rules moves wider

def StrategyClaim.ranges (claim : StrategyClaim layout) : Ranges :=
  match claim.strategy with
  | .replies _ => []
  | .rules memory rules => Ranges.widen tables rules (claim.own_moves layout.size)
    (memory.map fun (name, first) => (name, [some first]))

theorem Ranges.Cover.grow {ranges : Ranges} {memory rules} (covers : ranges.Cover memory) :
    (ranges.grow tables rules).Cover memory := by
  intro name
  have old := covers name
  rw [of] at old
  rw [of, lookup_grow]
  cases found : ranges.lookup name <;> rw [found] at old
  · exact old
  · exact List.mem_eraseDups.2 (List.mem_append_left _ old)

theorem Ranges.Cover.remembers {ranges : Ranges} {state : State layout} {inputs rules rule tuple}
    (covers : ranges.Cover state.mind.memory) (shows : (any_state tables ranges).Shows inputs state)
    (found : chosen rules state.view = some (rule, tuple)) :
    (ranges.grow tables rules).Cover (rule.remembers state.view tuple state.mind.memory) := by
  intro name
  obtain ⟨_, listed, taken⟩ := List.exists_of_findSome?_eq_some found
  obtain ⟨_, taken, ⟨⟩⟩ := Option.map_eq_some_iff.1 taken
  rw [Rule.remembers, lookup_map fun name =>
    ((rule.remember.lookup name).bind (·.value state.view tuple)).getD]
  have kept := covers.grow tables (rules := rules) name
  have old := covers name
  cases held : state.mind.memory.lookup name with
  | none => rwa [held] at kept
  | some before =>
    cases changed : (rule.remember.lookup name).bind (·.value state.view tuple) with
    | none => rwa [held] at kept
    | some new =>
      obtain ⟨formula, given, value⟩ := Option.bind_eq_some_iff.1 changed
      obtain ⟨gate, case, -⟩ := (value ▸ shows.scene.compile formula tuple).case
      rw [of, lookup_grow]
      cases known : ranges.lookup name with
      | none => simp [of, known, held] at old
      | some values =>
        refine List.mem_eraseDups.2
          (List.mem_append_right _ (List.mem_flatMap.2 ⟨rule, listed, ?_⟩))
        rw [given]
        exact List.mem_flatMap.2 ⟨tuple, List.mem_of_find?_eq_some taken,
          List.mem_filter.2 ⟨List.mem_map.2 ⟨_, case, rfl⟩, rfl⟩⟩

/-- Whether the ranges hold for as long as the strategy has made at most so many moves. -/
def Run.IsCovered (run : Run claim) (moves : Nat) (ranges : Ranges) : Prop :=
  ∀ turn ≤ run.length, claim.own_moves turn ≤ moves → ranges.Cover (run.state turn).mind.memory

section
variable {run : Run claim} (proper : claim.IsProper) {first : Names} {rules : List Rule}
variable (file : claim.strategy = .rules first rules)
include proper file

theorem Run.IsCovered.grow {moves ranges} (covered : run.IsCovered moves ranges) :
    run.IsCovered (moves + 1) (ranges.grow tables rules) := by
  intro turn early few
  induction turn with
  | zero => exact (covered 0 early (Nat.zero_le _)).grow tables
  | succ turn before =>
    have step := run.steps turn early
    have earlier := Nat.le_of_succ_le early
    rw [claim.own_moves_succ] at few
    generalize run.state (turn + 1) = next at step
    cases step with
    | other => exact before earlier (by omega)
    | own move memory own _ answer =>
      rw [run.turn earlier] at own
      have covers := covered turn earlier (by simpa [own] using few)
      simp only [file, StrategyFile.answer, Option.bind_eq_bind, Option.bind_eq_some_iff] at answer
      obtain ⟨_, found, _, -, ⟨⟩⟩ := answer
      exact covers.remembers tables (run.any_state tables proper earlier covers) found

theorem Run.IsCovered.widen {moves ranges} (covered : run.IsCovered moves ranges) (more) :
    run.IsCovered (moves + more) (Ranges.widen tables rules more ranges) := by
  induction more generalizing moves ranges with
  | zero => exact covered
  | succ more fewer =>
    have wider := fewer (covered.grow tables proper file)
    rw [Nat.add_right_comm] at wider
    rw [Ranges.widen]
    split
    · next same =>
      cases more <;> simp only [Ranges.widen, same, if_true] at wider <;> exact wider
    · exact wider

end

theorem Run.ranges_cover (run : Run claim) (proper : claim.IsProper) {turn}
    (early : turn ≤ run.length) :
    (claim.ranges tables).Cover (run.state turn).mind.memory := by
  have unchanged {turn} (early : turn ≤ run.length)
      (why : claim.own_moves turn = 0 ∨ ∃ file, claim.strategy = .replies file) :
      (run.state turn).mind.memory = claim.first_state.mind.memory := by
    induction turn with
    | zero => rw [run.starts]
    | succ turn before =>
      have step := run.steps turn early
      have := run.turn (Nat.le_of_succ_le early)
      rw [claim.own_moves_succ] at why
      rw [← before (by omega) (by grind)]
      generalize run.state (turn + 1) = next at step
      cases step with
      | other => rfl
      | own _ _ own _ answer =>
        obtain ⟨file, replies⟩ := why.resolve_left (by grind)
        simp [replies, StrategyFile.answer, Option.bind_eq_some_iff] at answer
        grind
  unfold StrategyClaim.ranges
  split
  · next file =>
    simp [unchanged early (.inr ⟨_, file⟩), StrategyClaim.first_state, file,
      StrategyFile.first_mind,
      Ranges.Cover, Ranges.of]
  · next memory rules file =>
    refine IsCovered.widen tables proper file (moves := 0) (fun turn early none name =>
      ?_) _ turn early ?_
    · rw [unchanged early (.inl (by omega)), Ranges.of, lookup_map fun _ first => [some first]]
      simp only [StrategyClaim.first_state, file, StrategyFile.first_mind]
      cases memory.lookup name <;> simp
    · rw [Nat.zero_add]
      exact (List.range_sublist.2 (run.turn early ▸ (run.reached early).turn_le)).countP_le

end Sudoku.Finite
