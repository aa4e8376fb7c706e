import Sudoku.Checker.Strategies.Induction
/-! # A lost game turns on the gate of an induction -/
namespace Sudoku.Finite.Induction
open Circuit Cases
variable {layout : Layout} (tables : Tables layout) {claim : StrategyClaim layout}
variable {proof : Induction} {run : Run claim} {sketch : Sketch (Fact layout) layout}
variable {inputs : Fact layout → Bool} {state : State layout}

theorem on_holds (shows : sketch.Shows inputs state) :
    (proof.holds sketch).On inputs ↔ proof.Holds state := by
  unfold holds Holds
  cases proof.invariant <;> simp [(shows.scene.compile _ _).meets]

theorem on_matters {begun turn} (early : turn ≤ run.length)
    (shows : sketch.Shows (run.facts begun) (run.state turn)) :
    (matters tables claim sketch).On (run.facts begun) := by
  unfold matters
  split
  · next aim =>
    simpa [shows.has, in_solution, Run.facts] using fun _ => @run.inside aim turn early _
  · exact Gate.on_always

theorem on_in_time (reached : claim.Reached state) (shows : sketch.Shows inputs state) :
    (in_time claim sketch).On inputs ↔ claim.is_in_time state.turn := by
  unfold in_time
  split
  · simp [StrategyClaim.is_in_time, *]
  · simp [shows.filled.meets, reached.filled]

theorem other_turn_shows {begun depth} (step : claim.Step state (run.state (begun + (depth + 1))))
    (other : ¬ claim.is_own state.turn) (shows : sketch.Shows (run.facts begun) state) :
    (other_turn tables claim depth sketch).1.On (run.facts begun) ∧
      (other_turn tables claim depth sketch).2.Shows (run.facts begun)
        (run.state (begun + (depth + 1))) := by
  generalize same : run.state (begun + (depth + 1)) = next at step
  cases step with
  | own _ _ own => exact absurd own other
  | other move _ allowed =>
    unfold other_turn
    extract_lets cell label plays moved after is_legal
    have only other : (plays other).On (run.facts begun) ↔ other = move := by
      obtain ⟨_, _⟩ := other
      obtain ⟨_, _⟩ := move
      simp [plays, cell, label, Run.facts, same]
    have cell_is : Is (run.facts begun) after.last_cell (some move.cell) :=
      Is.among (List.mem_map_of_mem (tables.mem_cells _)) (by simp [cell, Run.facts, same])
    have label_is : Is (run.facts begun) after.last_label (some move.label) :=
      Is.among (List.mem_map_of_mem (tables.mem_labels _)) (by simp [label, Run.facts, same])
    refine ⟨?_, Outline.Shows.sketch tables
      { shows.after (turn := 0) allowed only with last_cell := cell_is, last_label := label_is }⟩
    simp [cell_is.is_single, label_is.is_single, is_legal, only, shows.allows, allowed]

theorem own_turn_shows {answer : Decision (Fact layout) layout} {next}
    (step : claim.Step state next)
    (own : claim.is_own state.turn) (shows : sketch.Shows inputs state)
    (answers : answer.Shows inputs (claim.strategy.answer state.view state.mind)) :
    (own_turn tables claim answer sketch).Shows inputs next := by
  cases step with
  | other _ other => exact absurd own other
  | own move memory _ allowed given =>
    rw [given] at answers
    refine Outline.Shows.sketch tables
      { shows.after (turn := 0) allowed fun other => ?_ with memory := answers.memory _ rfl }
    simpa [mem_gates_by_value] using answers.move (some other)

theorem step_of_legal (own : claim.is_own state.turn) (shows : sketch.Shows inputs state)
    (legal : (((claim.strategy.answer state.view state.mind).map (·.1)).elim Gate.never
      sketch.scene.allows).On inputs) : ∃ next, claim.Step state next := by
  cases given : claim.strategy.answer state.view state.mind with
  | none => simp [given] at legal
  | some pair =>
    exact ⟨_, .own pair.1 pair.2 own (by simpa [given, shows.allows] using legal) given⟩

theorem answer_shows {begun depth}
    (shows : sketch.Shows (run.facts begun) (run.state (begun + depth))) :
    (proof.answer claim depth sketch).Shows (run.facts begun)
      (claim.strategy.answer (run.state (begun + depth)).view
        (run.state (begun + depth)).mind) := by
  refine shows.answer (fun takes given => ?_) _
  obtain ⟨-, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 given
  simp [Run.facts]

/-- A turn of the other side at which the lost game meets the invariant. -/
structure Resting (proof : Induction) (run : Run claim) (turn : Nat) : Prop where
  early : turn ≤ run.length
  other : ¬ claim.is_own turn
  alive : ¬ claim.IsLost (run.state turn)
  holds : proof.Holds (run.state turn)

/-- The lost game cannot end in turns that the strategy survives. -/
theorem resting_of_survives {begun first turns depth}
    (place : ∀ depth, claim.is_own (first + depth) = claim.is_own (begun + depth))
    (early : begun + depth ≤ run.length)
    (shows : sketch.Shows (run.facts begun) (run.state (begun + depth)))
    (on : (proof.survives tables claim first turns depth sketch).On (run.facts begun)) :
    proof.Resting run (begun + depth + turns) := by
  induction turns using Nat.strongRecOn generalizing depth sketch with | ind turns fewer
  have turn := run.turn early
  unfold survives at on
  simp only [Gate.on_implies, Gate.on_both, Gate.on_negate, place,
    shows.is_lost tables (turn.symm ▸ place depth)] at on
  obtain ⟨alive, on⟩ := on (on_matters tables early shows)
  have goes_on (safe : claim.IsSafe (run.state (begun + depth))) : begun + depth < run.length :=
    Nat.lt_of_le_of_ne early fun last => run.fails (last ▸ safe)
  simp only [StrategyClaim.IsSafe, turn] at goes_on
  have moves safe := (run.steps _ (goes_on safe)).not_stuck
  by_cases own : claim.is_own (begun + depth) <;> rcases turns with _ | turns <;>
    simp only [own, if_true, Bool.false_eq_true, if_false, Gate.on_never] at on
  · have answers := answer_shows (proof := proof) shows
    rcases Gate.on_either.1 (Gate.on_implies.1 on answers.facts) with rests | plays
    · split at rests
      · have stuck := (shows.is_stuck tables).1 rests
        exact absurd stuck (moves ⟨alive, fun _ => .inl ⟨‹_›, stuck⟩⟩)
      · exact absurd rests Gate.on_never
    simp only [Gate.on_conjoin, List.forall_mem_cons, answers.move.test] at plays
    obtain ⟨in_time, legal, later, -⟩ := plays
    rw [on_in_time (run.reached early) shows, turn] at in_time
    rw [← turn] at own
    have more := goes_on ⟨alive, fun _ => .inr ⟨in_time, step_of_legal own shows legal⟩⟩
    rw [show begun + depth + (turns + 1) = begun + (depth + 1) + turns by omega]
    exact fewer turns (by omega) more
      (own_turn_shows tables (run.steps _ more) own shows answers) later
  · rw [Gate.on_either, on_holds shows, shows.is_stuck] at on
    exact ⟨early, own, alive, on.resolve_right (moves ⟨alive, (absurd · own)⟩)⟩
  · have more := goes_on ⟨alive, (absurd · own)⟩
    obtain ⟨is_played, after⟩ := other_turn_shows tables (begun := begun) (depth := depth)
      (run.steps _ more) (turn.symm ▸ own) shows
    rw [show begun + depth + (turns + 1) = begun + (depth + 1) + turns by omega]
    exact fewer turns (by omega) more after (Gate.on_implies.1 on is_played)

theorem on_is_reachable (reached : claim.Reached state) (shows : sketch.Shows inputs state) :
    (is_reachable tables claim (state.turn % claim.game.turns.length) sketch).On inputs := by
  have clues : ∀ move ∈ claim.start, move ∈ state.position := fun _ clue => reached.clues clue
  have last := reached.last
  simp [is_reachable, on_is_legal_in tables shows.has shows.legal, shows.has, eq_true clues,
    shows.filled.meets, reached.filled, (shows.memory _).is_single, shows.last_cell.is_single,
    shows.last_label.is_single, shows.last_cell.test, shows.last_label.test]
  cases found : state.mind.last <;> simp_all [shows.has]

theorem start_shows (proper : claim.IsProper) :
    (start tables claim).Shows inputs claim.first_state := by
  have none : claim.first_state.mind.last = none := by
    unfold StrategyClaim.first_state; cases claim.strategy <;> rfl
  exact Outline.Shows.sketch tables ⟨proper.legal, by simp [StrategyClaim.first_state], .known,
    none ▸ .known, none ▸ .known, fun _ => .known⟩

theorem safe_of_never_fails (proper : claim.IsProper)
    (never : ∀ inputs, ¬ (proof.fails tables claim).On inputs) : claim.IsAlwaysSafe := by
  refine Run.safe_of_none fun run => ?_
  have never turn := never (run.facts turn)
  have solved turn : (if claim.aim = .no_solution then is_solution_in tables in_solution
      else .always).On (run.facts turn) := by
    split
    · exact on_is_solution_in tables (by simp [in_solution, Run.facts]) (run.solved ‹_›)
    · exact Gate.on_always
  simp only [fails, Gate.on_both, solved, true_and, Gate.on_either, not_or, Gate.on_negate,
    Classical.not_not] at never
  have base := resting_of_survives tables (begun := 0) (fun _ => rfl) (Nat.zero_le _)
    (run.starts ▸ start_shows tables proper) (never 0).1
  have step turn (resting : proof.Resting run turn) : ∃ later > turn, proof.Resting run later := by
    obtain ⟨early, other, alive, holds⟩ := resting
    have place depth : claim.is_own (turn % claim.game.turns.length + depth) =
      claim.is_own (turn + depth) := by
      simp [StrategyClaim.is_own, Game.mover]
    have shows := run.any_state tables proper early (run.ranges_cover tables proper early)
    have reachable := run.turn early ▸ on_is_reachable tables (run.reached early) shows
    have kept := (never turn).2
    rw [if_neg (by obtain ⟨_, given, -⟩ := holds; simp_all), Gate.on_any] at kept
    refine ⟨_, ?_, resting_of_survives tables (depth := 0) place early shows
      (turns := span claim (turn % claim.game.turns.length + 1) 0 + 1) ?_⟩
    · omega
    refine Classical.byContradiction fun fails => kept ⟨turn % claim.game.turns.length, ?_, ?_⟩
    · exact List.mem_filter.2
        ⟨List.mem_range.2 (Nat.mod_lt _ (List.length_pos_iff.2 proper.turns.1)),
        by simpa using (place 0).trans (Bool.eq_false_iff.2 other)⟩
    · have lost := shows.is_lost tables ((place 0).trans (congrArg _ (run.turn early).symm))
      rw [Nat.add_zero] at lost
      simpa [step_fails, reachable, on_holds shows, holds, alive, lost] using fails
  have endless count : ∃ turn ≥ count, proof.Resting run turn := by
    induction count with
    | zero => exact ⟨_, Nat.zero_le _, base⟩
    | succ count earlier =>
      obtain ⟨turn, late, resting⟩ := earlier
      obtain ⟨later, after, resting⟩ := step turn resting
      exact ⟨later, by omega, resting⟩
  obtain ⟨turn, late, resting⟩ := endless (run.length + 1)
  have := resting.early
  omega

end Sudoku.Finite.Induction
