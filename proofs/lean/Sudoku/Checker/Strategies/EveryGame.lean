import Sudoku.Checker.Strategies.Requirements
import Sudoku.Checker.Strategies.Safety
import Std.Data.HashSet
/-!
# Playing every game

The strategy decides its own moves, so the checker can list the states that play reaches by itself.
-/
namespace Sudoku.Finite
variable {layout : Layout} (tables : Tables layout)

/-! ## Whether Spoiler has won -/

/-- The requirements that a move leaves to be met, with the ways that it leaves open. -/
def after_move (requirements : List layout.Position) (move : layout.Move) : List layout.Position :=
  let blocked := tables.block tables.nothing move
  (requirements.filter (move ∉ ·)).map (·.filter (· ∉ blocked))

def Meets (solution : layout.Position) (requirements : List layout.Position) : Prop :=
  ∀ ways ∈ requirements, ∃ move ∈ ways, move ∈ solution

theorem Meets.after_move {solution requirements move} (meets : Meets solution requirements)
    (legal : layout.board.is_legal solution) (played : move ∈ solution) :
    Meets solution (after_move tables requirements move) := by
  simp only [Meets, Finite.after_move, List.forall_mem_map, List.mem_filter, decide_eq_true_eq]
  intro ways ⟨listed, unmet⟩
  obtain ⟨way, open_, taken⟩ := meets ways listed
  exact ⟨way, ⟨open_, by simpa using fun clash => unmet (legal _ played _ taken clash ▸ open_)⟩,
    taken⟩

/-- Backtracking, on the requirement with the fewest ways. -/
def cannot_be_met : (depth : Nat) → List layout.Position → Bool
  | 0, _ => false
  | depth + 1, requirements =>
    (requirements.minOn? List.length).any fun ways =>
      ways.all fun move => cannot_be_met depth (after_move tables requirements move)

theorem not_meets {solution depth requirements} (legal : layout.board.is_legal solution)
    (refuted : cannot_be_met tables depth requirements) : ¬ Meets solution requirements := by
  induction depth generalizing requirements with
  | zero => cases refuted
  | succ depth shallower =>
    intro meets
    obtain ⟨ways, fewest, each⟩ := (Option.any_eq_true _ _).1 refuted
    obtain ⟨move, way, played⟩ := meets ways (List.minOn?_mem fewest)
    exact shallower (List.all_eq_true.1 each move way) (meets.after_move tables legal played)

/-- What is worked out once for all the games. -/
structure Arena (layout : Layout) where
  tables : Tables layout
  boxes : Thunk (Vector Int layout.size)
  boxes_eq : (fun cell : layout.Cell => boxes.get[cell]) = layout.box_number
  requirements : List layout.Position
  met : ∀ solution, layout.board.is_solution solution → Meets solution requirements

def Tables.arena : Arena layout :=
  ⟨tables, layout.box_numbers, Layout.box_numbers_eq, tables.requirements, fun _ =>
    tables.meets_requirements⟩

def Arena.is_spoiled (arena : Arena layout) (position : layout.Position) : Bool :=
  let (placed, blocked) := (arena.tables.set_of position, arena.tables.blocked position)
  let unmet := arena.requirements.filter (·.all (· ∉ placed))
  cannot_be_met arena.tables (layout.size + 1) (unmet.map (·.filter (· ∉ blocked)))

theorem Arena.not_extendable {arena : Arena layout} {position}
    (spoiled : arena.is_spoiled position) :
    ¬ layout.board.is_extendable position := by
  refine fun ⟨solution, solved, within⟩ => not_meets _ solved.1 spoiled (List.forall_mem_map.2 ?_)
  simp only [List.mem_filter, List.all_eq_true, decide_eq_true_eq, Tables.mem_set_of,
    Tables.mem_blocked, Classical.not_not]
  intro ways ⟨listed, unmet⟩
  obtain ⟨move, way, played⟩ := arena.met solution solved ways listed
  exact ⟨move, ⟨way, solved.1.allows within played (unmet move way)⟩, played⟩

/-! ## The games -/

namespace StrategyClaim
variable (claim : StrategyClaim layout) (arena : Arena layout) {state like : State layout}

/-- Whether two states differ only in the order of their moves, and in a last move that the strategy
will never see. -/
structure Alike (state like : State layout) : Prop where
  turn : state.turn = like.turn
  moves : ∀ move, move ∈ state.position ↔ move ∈ like.position
  memory : state.mind.memory = like.mind.memory
  last : claim.is_own state.turn → state.mind.last = like.mind.last

/-- Safe here, and in all that can follow. -/
inductive StaysSafe : State layout → Prop
  | spoiled {state : State layout} : ¬ claim.Matters state → StaysSafe state
  | safe {state : State layout} :
    claim.IsSafe state → (∀ next, claim.Step state next → StaysSafe next) → StaysSafe state

def IsGood (like : State layout) : Prop :=
  ∀ state, layout.board.is_legal state.position → claim.Alike state like → claim.StaysSafe state

def is_lost (state : State layout) (legal : layout.Position) : Bool :=
  match claim.aim with
  | .last_move => false
  | .no_move => !claim.is_own state.turn && legal.isEmpty
  | .solution => (List.finRange layout.size).any fun cell =>
    entry state.position cell = none && legal.all (·.cell ≠ cell)
  | .no_solution => (List.finRange layout.size).all (entry state.position · ≠ none)

/-- The states that can come next, or `none` if this one is not safe. -/
def successors (state : State layout) : Option (List (State layout)) :=
  let ⟨turn, position, mind⟩ := state
  let legal := arena.tables.legal_moves position
  if claim.aim = .no_solution ∧ arena.is_spoiled position then some []
  else if claim.is_lost state legal then none
  else if !claim.is_own turn then
    some (legal.map fun move => ⟨turn + 1, move :: position, ⟨move, mind.memory⟩⟩)
  else if claim.may_rest ∧ legal.isEmpty then some []
  else
    let allowed := arena.tables.set_of legal
    let view := { state.view with box := (arena.boxes.get[·]), allows := (· ∈ allowed) }
    match claim.strategy.answer view mind with
    | none => none
    | some (move, memory) =>
      if move ∈ allowed ∧ claim.is_in_time turn then
        some [⟨turn + 1, move :: position, ⟨mind.last, memory⟩⟩]
      else none

variable {claim arena}

theorem Alike.allows (alike : claim.Alike state like) {move} :
    layout.board.allows like.position move ↔ layout.board.allows state.position move := by
  simp [Board.allows, alike.moves]

theorem Alike.entry (alike : claim.Alike state like)
    (legal : layout.board.is_legal state.position) :
    entry like.position = entry state.position := by
  have also := legal.mono fun _ => (alike.moves _).2
  funext cell
  exact Option.ext fun _ => by rw [entry_eq_some legal, entry_eq_some also, alike.moves]

theorem Alike.is_stuck (alike : claim.Alike state like) :
    (tables.legal_moves like.position).isEmpty ↔ layout.board.is_stuck state.position := by
  simp [List.eq_nil_iff_forall_not_mem, Board.is_stuck, alike.allows]

theorem Alike.is_lost (alike : claim.Alike state like)
    (legal : layout.board.is_legal state.position) :
    claim.is_lost like (tables.legal_moves like.position) ↔ claim.IsLost state := by
  unfold StrategyClaim.is_lost IsLost
  cases claim.aim <;> dsimp only
  · simp
  · rw [Bool.and_eq_true, alike.is_stuck, alike.turn]; simp
  · simp [has_dead_cell, alike.entry legal, alike.allows]
    exact exists_congr fun cell => and_congr_right fun _ =>
      ⟨fun none _ allowed =>
        none _ allowed rfl, by rintro none move allowed rfl; exact none _ allowed⟩
  · simp [is_filled_in, alike.entry legal]

theorem good_of_successors {nexts} (found : claim.successors arena like = some nexts)
    (good : ∀ next ∈ nexts, claim.IsGood next) : claim.IsGood like := by
  intro state legal alike
  have later {next other} (step : claim.Step state next) (listed : other ∈ nexts) :=
    good other listed next (by cases step <;> exact legal.play ‹_›)
  simp only [successors, ← alike.turn] at found
  split at found
  · next spoiled =>
    exact .spoiled fun matters =>
      arena.not_extendable spoiled.2 ((matters spoiled.1).mono fun _ => (alike.moves _).2)
  split at found
  · cases found
  next alive =>
  rw [alike.is_lost arena.tables legal] at alive
  split at found
  · next other =>
    cases found
    refine .safe ⟨alive, by simp_all⟩ fun next step => ?_
    cases step with
    | own _ _ own => simp [own] at other
    | other move other allowed =>
      exact later (.other move other allowed)
        (List.mem_map_of_mem (a := move) (by simpa [alike.allows]))
        ⟨rfl, by simp [alike.moves], alike.memory, fun _ => rfl⟩
  next own =>
  replace own : claim.is_own state.turn := by simpa using own
  split at found
  · next rests =>
    rw [alike.is_stuck arena.tables] at rests
    exact .safe ⟨alive, fun _ => .inl rests⟩ fun _ step => absurd rests.2 step.not_stuck
  have mind : like.mind = state.mind := by
    show Mind.mk like.mind.last like.mind.memory = _
    rw [← alike.last own, ← alike.memory]
  simp only [arena.boxes_eq, Tables.mem_set_of, Tables.mem_legal_moves, alike.allows, State.view,
    Mind.view, mind, filled, alike.entry legal] at found
  split at found
  · cases found
  next move memory answer =>
  obtain ⟨⟨allowed, in_time⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 found
  have step := Step.own (claim := claim) move memory own allowed answer
  refine .safe ⟨alive, fun _ => .inr ⟨in_time, _, step⟩⟩ fun next other => ?_
  cases other with
  | other _ other => exact absurd own other
  | own _ _ _ _ again =>
    cases answer.symm.trans again
    exact later step (.head _) ⟨rfl, by simp [alike.moves], rfl, fun _ => rfl⟩

variable (claim arena)

instance : Hashable (State layout) := ⟨fun state => hash (state.position, state.mind.memory)⟩

/-- The states found good, at turns of the other side. -/
abbrev Seen := { seen : Std.HashSet (State layout) // ∀ state ∈ seen, claim.IsGood state }

/-- About as many states as fit in two gigabytes. -/
def most_states : Nat := 4000000

def each_good (explore : ∀ state, StateT claim.Seen Read (Proof (claim.IsGood state))) :
    (states : List (State layout)) →
      StateT claim.Seen Read (Proof (∀ state ∈ states, claim.IsGood state))
  | [] => pure ⟨nofun⟩
  | state :: others =>
    return ⟨List.forall_mem_cons.2 ⟨(← explore state).holds, (← each_good explore others).holds⟩⟩

def explore : (depth : Nat) → (state : State layout) →
    StateT claim.Seen Read (Proof (claim.IsGood state))
  | 0, _ => throw "a game does not end"
  | depth + 1, state => do
    let play (state) : StateT claim.Seen Read (Proof (claim.IsGood state)) := do
      match found : claim.successors arena state with
      | none => throw s!"the strategy fails after {layout.spell state.position.reverse}"
      | some nexts =>
        return ⟨good_of_successors found (← claim.each_good (explore depth) nexts).holds⟩
    if own : claim.is_own state.turn then play state else
    let in_order := state.position.mergeSort (layout.number · ≤ layout.number ·)
    let key : State layout := ⟨state.turn, in_order, ⟨none, state.mind.memory⟩⟩
    have same {other} : claim.Alike other key ↔ claim.Alike other state := by
      constructor <;> exact fun ⟨turn, moves, memory, _⟩ =>
        ⟨turn, by simpa [key, in_order] using moves, memory, fun is => absurd (turn ▸ is) own⟩
    let seen ← get
    if listed : key ∈ seen.val then
      return ⟨by simpa only [IsGood, same] using seen.property key listed⟩
    if seen.val.size > most_states then throw s!"play reaches over {most_states} states"
    let ⟨good⟩ ← play state
    modify fun seen => ⟨seen.val.insert key, by
      have : claim.IsGood key := by simpa only [IsGood, same] using good
      have := seen.property
      grind⟩
    return ⟨good⟩

def play_every_game (proper : claim.IsProper) : Read (Proof claim.IsAlwaysSafe) := do
  let ⟨good⟩ ← (claim.explore tables.arena (layout.size + 1) claim.first_state).run' ⟨∅, by simp⟩
  have stays {state} (reached : claim.Reached state) : claim.StaysSafe state := by
    induction reached with
    | start => exact good _ proper.legal ⟨rfl, fun _ => .rfl, rfl, fun _ => rfl⟩
    | step _ step before =>
      cases before with
      | spoiled spoiled =>
        exact .spoiled fun matters => spoiled fun aim => (matters aim).mono step.grows
      | safe _ later => exact later _ step
  return ⟨fun state reached matters => by cases stays reached <;> trivial⟩

end StrategyClaim
end Sudoku.Finite
