import Sudoku.Definitions.Strategies.Files
import Sudoku.Proofs.Finite.Positions
/-!
# A strategy wins if no state that play reaches is unsafe

Whether a position is extendable is hard to tell, so play is followed here past the end of a game.
Solver has then lost once a cell has no legal label, and Spoiler once the board is full.
-/
namespace Sudoku.Finite
variable {layout : Layout} {position : layout.Position} {move : layout.Move} {cell : layout.Cell}

/-! ## Entries -/

theorem entry_eq_none : entry position cell = none ↔ ∀ label, ⟨cell, label⟩ ∉ position := by
  simp only [entry, Option.map_eq_none_iff, List.find?_eq_none, decide_eq_true_eq]
  exact ⟨fun empty _ played =>
    empty _ played rfl, by rintro empty move played rfl; exact empty _ played⟩

theorem entry_eq_some (legal : layout.board.is_legal position) {label} :
    entry position cell = some label ↔ ⟨cell, label⟩ ∈ position := by
  have sound {label} (found : entry position cell = some label) : ⟨cell, label⟩ ∈ position := by
    obtain ⟨move, first, rfl⟩ := Option.map_eq_some_iff.1 found
    obtain rfl : move.cell = cell := by simpa using List.find?_some first
    exact List.mem_of_find?_eq_some first
  refine ⟨sound, fun played => ?_⟩
  cases found : entry position cell with
  | none => exact absurd played (entry_eq_none.1 found _)
  | some other => cases legal _ played _ (sound found) (.inl rfl); rfl

theorem filled_cons (allowed : layout.board.allows position move) :
    filled (move :: position) = filled position + 1 := by
  have empty : entry position move.cell = none :=
    entry_eq_none.2 fun _ played => allowed _ played (.inl rfl)
  have after cell : (entry (move :: position) cell).isSome =
      (cell = move.cell || (entry position cell).isSome) := by
    grind [entry]
  suffices ∀ cells : List layout.Cell, cells.countP (entry (move :: position) · |>.isSome) =
      cells.countP (entry position · |>.isSome) + cells.count move.cell by
    simp [filled, this, (List.nodup_finRange _).count]
  intro cells
  induction cells <;> grind

theorem filled_le : filled position ≤ layout.size :=
  Nat.le_trans List.countP_le_length (by simp)

def is_filled_in (position : layout.Position) : Prop := ∀ cell, entry position cell ≠ none

/-- Whether some empty cell has no legal label. -/
def has_dead_cell (position : layout.Position) : Prop :=
  ∃ cell, entry position cell = none ∧ ∀ label, ¬ layout.board.allows position ⟨cell, label⟩

theorem is_solution_iff_filled (legal : layout.board.is_legal position) :
    layout.board.is_solution position ↔ is_filled_in position := by
  simp [Board.is_solution, legal, is_filled_in, entry, Board.mem_cells]

/-! ## Play -/

/-- The state of a game after so many turns. -/
structure State (layout : Layout) where
  turn : Nat
  position : layout.Position
  mind : Mind layout
  deriving DecidableEq

abbrev State.view (state : State layout) : View layout := state.mind.view state.position

/-- What the strategy's side is playing for. -/
inductive Aim where
  | last_move | no_move | solution | no_solution
  deriving DecidableEq

namespace StrategyClaim
variable (claim : StrategyClaim layout) {state next : State layout}

def aim : Aim :=
  match claim.game.ending with
  | .normal => .last_move
  | .misere => .no_move
  | .solver_spoiler => if claim.side = .solver then .solution else .no_solution

def is_own (turn : Nat) : Bool := claim.game.mover turn = claim.side

/-- How many moves the strategy makes in so many turns. -/
def own_moves (turns : Nat) : Nat := (List.range turns).countP claim.is_own

theorem own_moves_succ (turn) :
    claim.own_moves (turn + 1) = claim.own_moves turn + if claim.is_own turn then 1 else 0 := by
  simp [own_moves, List.range_succ, List.countP_cons]

def is_in_time (turn : Nat) : Bool := claim.within.all (claim.own_moves turn < ·)

def first_state : State layout := ⟨0, claim.start, claim.strategy.first_mind⟩

inductive Step (state : State layout) : State layout → Prop
  | other (move : layout.Move) :
    ¬ claim.is_own state.turn → layout.board.allows state.position move →
    Step state ⟨state.turn + 1, move :: state.position, ⟨some move, state.mind.memory⟩⟩
  | own (move : layout.Move) (memory : Names) :
    claim.is_own state.turn → layout.board.allows state.position move →
    claim.strategy.answer state.view state.mind = some (move, memory) →
    Step state ⟨state.turn + 1, move :: state.position, ⟨state.mind.last, memory⟩⟩

inductive Reached : State layout → Prop
  | start : Reached claim.first_state
  | step {state next : State layout} : Reached state → claim.Step state next → Reached next

def IsLost (state : State layout) : Prop :=
  match claim.aim with
  | .last_move => False
  | .no_move => ¬ claim.is_own state.turn ∧ layout.board.is_stuck state.position
  | .solution => has_dead_cell state.position
  | .no_solution => is_filled_in state.position

/-- Whether the strategy need give no move where it has none. -/
def may_rest : Bool := claim.aim = .no_move ∨ claim.aim = .solution

def IsSafe (state : State layout) : Prop :=
  ¬ claim.IsLost state ∧ (claim.is_own state.turn →
    (claim.may_rest ∧ layout.board.is_stuck state.position) ∨
    (claim.is_in_time state.turn ∧ ∃ next, claim.Step state next))

/-- Spoiler has won where the position is unextendable, and nothing more is asked of him. -/
def Matters (state : State layout) : Prop :=
  claim.aim = .no_solution → layout.board.is_extendable state.position

/-- What each method of proof shows. -/
def IsAlwaysSafe : Prop := ∀ state, claim.Reached state → claim.Matters state → claim.IsSafe state

/-- Whether the start is legal, and the sides are those of the game. -/
structure IsProper : Prop where
  legal : layout.board.is_legal claim.start
  turns : claim.game.turns ≠ [] ∧ ∀ side ∈ claim.game.turns, side ≠ claim.side →
    side.other = claim.side
  side : claim.game.ending = .solver_spoiler → claim.side = .solver ∨ claim.side = .spoiler

variable {claim}

theorem Step.turn (step : claim.Step state next) : next.turn = state.turn + 1 := by
  cases step <;> rfl

theorem Step.grows (step : claim.Step state next) : state.position ⊆ next.position := by
  cases step <;> exact List.subset_cons_self ..

theorem Step.not_stuck (step : claim.Step state next) : ¬ layout.board.is_stuck state.position := by
  cases step <;> exact (· _ ‹_›)

theorem Reached.legal (reached : claim.Reached state) (proper : claim.IsProper) :
    layout.board.is_legal state.position := by
  induction reached with
  | start => exact proper.legal
  | step _ step legal => cases step <;> exact legal.play ‹_›

theorem Reached.filled (reached : claim.Reached state) :
    filled state.position = filled claim.start + state.turn := by
  induction reached with
  | start => rfl
  | step _ step count => cases step <;> simp only [filled_cons ‹_›] <;> omega

theorem Reached.clues (reached : claim.Reached state) : claim.start ⊆ state.position := by
  induction reached with
  | start => exact List.Subset.refl _
  | step _ step clues => exact List.Subset.trans clues step.grows

theorem Reached.last (reached : claim.Reached state) :
    ∀ move ∈ state.mind.last, move ∈ state.position := by
  induction reached with
  | start => unfold first_state StrategyFile.first_mind; split <;> nofun
  | step _ step last => cases step <;> simp_all

theorem Reached.turn_le (reached : claim.Reached state) : state.turn ≤ layout.size := by
  have := reached.filled ▸ filled_le
  omega

/-- Every game ends, so one may reason backwards from the end. -/
theorem Reached.backwards {holds : State layout → Prop}
    (back : ∀ state, claim.Reached state → (∀ next, claim.Step state next → holds next) →
      holds state)
    {state} (reached : claim.Reached state) : holds state :=
  back state reached fun next step =>
    have := step.turn ▸ (reached.step step).turn_le
    have := step.turn
    (reached.step step).backwards back
termination_by layout.size - state.turn

/-! ## From safety to a win -/

variable (proper : claim.IsProper) (safe : claim.IsAlwaysSafe)
include proper safe

theorem solver_goes_on (aim : claim.aim = .solution) (reached : claim.Reached state)
    (unsolved : ¬ layout.board.is_solution state.position) : ∃ next, claim.Step state next := by
  obtain ⟨alive, answers⟩ := safe state reached (by simp [Matters, aim])
  simp only [is_solution_iff_filled (reached.legal proper), is_filled_in] at unsolved
  simp only [IsLost, aim, has_dead_cell] at alive
  obtain ⟨move, allowed⟩ : ∃ move, layout.board.allows state.position move := by grind
  by_cases own : claim.is_own state.turn
  · exact ((answers own).resolve_left (·.2 move allowed)).2
  · exact ⟨_, .other move own allowed⟩

theorem solver_has_a_solution (aim : claim.aim = .solution) (reached : claim.Reached state) :
    layout.board.is_extendable state.position := by
  refine reached.backwards (holds := (layout.board.is_extendable ·.position))
    fun state reached later => ?_
  by_cases solved : layout.board.is_solution state.position
  · exact ⟨_, solved, List.Subset.refl _⟩
  · obtain ⟨next, step⟩ := solver_goes_on proper safe aim reached solved
    exact (later next step).mono step.grows

/-- A game that the strategy has not won goes on, and the strategy has a move at its turn. -/
theorem goes_on (reached : claim.Reached state)
    (open_ : ¬ claim.game.is_won_by layout.board claim.side state.turn state.position) :
    ¬ claim.game.is_over layout.board state.turn state.position ∧
      (claim.is_own state.turn → claim.is_in_time state.turn ∧ ∃ next, claim.Step state next) := by
  have other : claim.game.mover state.turn ≠ claim.side →
      (claim.game.mover state.turn).other = claim.side := by
    have := Nat.mod_lt state.turn (List.length_pos_iff.2 proper.turns.1)
    exact proper.turns.2 _ (by simp [Game.mover, this])
  have moves {next} := Step.not_stuck (claim := claim) (state := state) (next := next)
  have solver_moves := (solver_goes_on proper safe · reached)
  have solvable := (solver_has_a_solution proper safe · reached)
  have solved := is_solution_iff_filled (reached.legal proper)
  have safe := safe state reached
  have side := proper.side
  simp only [Game.is_over, Game.is_won_by, Matters, IsSafe, IsLost, may_rest, aim, is_own] at *
  cases ending : claim.game.ending <;> simp only [ending] at * <;> grind

theorem holds_of_safe : claim.Holds := by
  refine ⟨proper.legal, claim.within.getD layout.size, by simp +contextual, ?_⟩
  refine Reached.start.backwards (claim := claim) (holds := fun state =>
    claim.game.wins_with layout.board claim.side claim.strategy.player state.turn
      (claim.within.getD layout.size - claim.own_moves state.turn) state.mind state.position) ?_
  intro state reached later
  by_cases won : claim.game.is_won_by layout.board claim.side state.turn state.position
  · exact .over won
  obtain ⟨not_over, answers⟩ := goes_on proper safe reached won
  by_cases own : claim.is_own state.turn
  · obtain ⟨in_time, next, step⟩ := answers own
    have spare : claim.own_moves state.turn < claim.within.getD layout.size := by
      have := step.turn ▸ (reached.step step).turn_le
      have : claim.own_moves state.turn ≤ state.turn := Nat.le_trans List.countP_le_length (by simp)
      cases within : claim.within <;> simp_all [is_in_time] <;> omega
    have wins := later next step
    cases step with
    | other _ not_own => exact absurd own not_own
    | own move memory _ allowed answer =>
      have only {given mind}
        (may : claim.strategy.player.may_play state.mind state.position given mind) :
          given = move ∧ mind = ⟨state.mind.last, memory⟩ := by
        cases mind; grind [StrategyFile.player]
      simp only [own_moves_succ, own, if_true] at wins
      rw [show _ - claim.own_moves state.turn = claim.within.getD layout.size -
        (claim.own_moves state.turn + 1) + 1 by omega]
      exact .own_turn (of_decide_eq_true own) not_over ⟨move, ⟨_, memory⟩, answer, rfl⟩
        (fun _ _ may => (only may).1 ▸ allowed) fun _ _ may => (only may).1 ▸ (only may).2 ▸ wins
  · refine .other_turn (mt decide_eq_true own) not_over fun move allowed => ?_
    simpa [own_moves_succ, own, StrategyFile.player] using later _ (.other move own allowed)

end StrategyClaim
end Sudoku.Finite
