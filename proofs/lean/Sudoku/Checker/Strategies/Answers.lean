import Sudoku.Checker.Strategies.Sketches
/-! # What a strategy plays, as a circuit -/
namespace Sudoku.Finite
open Circuit Cases
variable {Input : Type} {layout : Layout} {inputs : Input → Bool}

theorem lookup_map {α β : Type} (change : String → α → β) (pairs : List (String × α)) (name) :
    (pairs.map fun (name, old) => (name, change name old)).lookup name =
      (pairs.lookup name).map (change name) := by
  induction pairs <;> grind

/-- Where the first tuple that fits would tell labels apart, the proof may cover any that fits. Then
this gives the input that says whether a rule takes a tuple. -/
abbrev Taken (Input : Type) := Option (Rule → Names → Gate Input)

def Taken.Shows (inputs : Input → Bool) (taken : Taken Input) (view : View layout) : Prop :=
  ∀ takes ∈ taken, ∀ rule tuple, (takes rule tuple).On inputs ↔ rule.tuple view = some tuple

/-- The tuple that a rule takes, and what is true of it. -/
def Rule.compile_tuple (rule : Rule) (N : Nat) (when : Names → Cases Input Value)
    (taken : Taken Input) : Cases Input (Option Names) × Gate Input :=
  let all := tuples N rule.choose
  let fits (tuple) := (when tuple).meets (·.truth ≠ some false)
  match taken.filter fun _ => rule.choose ≠ [] with
  | none => (find all fits, .always)
  | some takes =>
    let cases := among (none :: all.map some) fun
      | none => (Gate.any all fits).negate
      | some tuple => (takes rule tuple).both (fits tuple)
    -- One number for each name takes far fewer clauses than one tuple.
    let singles := Gate.all rule.choose fun name => (cases.apply (·.map (·.lookup name))).is_single
    (cases, singles.both (.any cases (·.2)))

theorem Rule.compile_tuple_is {rule : Rule} {view : View layout} {when taken}
    (value : ∀ tuple, Is inputs (when tuple) (rule.when.value view tuple))
    (shows : Taken.Shows inputs taken view) :
    let (cases, facts) := rule.compile_tuple layout.side when taken
    Is inputs cases (rule.tuple view) ∧ facts.On inputs := by
  unfold compile_tuple
  extract_lets all fits
  have fit tuple := (value tuple).meets (passes := (·.truth ≠ some false))
  cases some_taken : taken.filter _ with
  | none => exact ⟨Is.find fit, Gate.on_always⟩
  | some takes =>
    dsimp -zeta only
    extract_lets cases singles
    have is : Is inputs cases (rule.tuple view) := by
      refine Is.among ?_ ?_
      · cases found : rule.tuple view
        · exact .head _
        · exact .tail _ (List.mem_map_of_mem (List.mem_of_find?_eq_some found))
      · rintro (_ | tuple) - <;> rw [eq_comm]
        · simp only [Gate.on_negate, Gate.on_any, fits, fit, Rule.tuple, List.find?_eq_none]
          grind
        · rw [Gate.on_both, shows takes (Option.filter_eq_some_iff.1 some_taken).1, fit]
          exact and_iff_left_of_imp fun found => (List.find?_some found :)
    obtain ⟨gate, listed, on⟩ := is.case
    exact ⟨is, Gate.on_both.2
      ⟨Gate.on_all.2 fun _ _ => (is.apply _).is_single, Gate.on_any.2 ⟨_, listed, on⟩⟩⟩

def Rule.compile_move (rule : Rule) (scene : Scene Input layout) (when : Cases Input Value)
    (tuple : Names) : Cases Input (Option layout.Move) :=
  let value (formula : Formula) := formula.compile scene tuple
  let has_values := Gate.all (when :: rule.remember.map (value ·.2)) (·.meets Option.isSome)
  let (column, label) := (value rule.column, value rule.label)
  (pick has_values (some ()) none).and_then fun _ =>
    (value rule.row).and_then fun row => column.and_then fun column =>
      label.apply (·.bind (layout.move_at [row, column]))

theorem Scene.Shows.move {scene : Scene Input layout} {view} (shows : scene.Shows inputs view)
    (rule : Rule) (tuple) :
    Is inputs (rule.compile_move scene (rule.when.compile scene tuple) tuple)
      (rule.move view tuple) := by
  have value formula := shows.compile formula tuple
  refine Is.and_then (Is.pick ?_ ?_) fun _ =>
    (value _).and_then fun _ => (value _).and_then fun _ => (value _).apply _
  all_goals
    simp only [Gate.on_all, List.forall_mem_cons, List.forall_mem_map, (value _).meets, guard,
      List.all_eq_true]
  · exact (if_pos ·)
  · exact (if_neg ·)

/-- A strategy's move and its memory afterwards, with what is true of the inputs that it adds. -/
structure Decision (Input : Type) (layout : Layout) where
  move : Cases Input (Option layout.Move)
  memory : String → Cases Input Value
  facts : Gate Input

def compile_rules (rules : List Rule) (sketch : Sketch Input layout) (taken : Taken Input) :
    Decision Input layout :=
  let when := Memo.of rules fun rule =>
    Memo.of (tuples layout.side rule.choose) (rule.when.compile sketch.scene)
  let tuple := Memo.of rules fun rule => rule.compile_tuple layout.side (when.get rule).get taken
  let choice := rules.foldr (init := known none) fun rule later =>
    (tuple.get rule).1.bind (·.elim later fun tuple => known (some (rule, tuple)))
  { move := choice.and_then fun (rule, tuple) =>
      rule.compile_move sketch.scene ((when.get rule).get tuple) tuple
    memory := fun name =>
      let change := choice.and_then fun (rule, tuple) =>
        (rule.remember.lookup name).elim (known none) (·.compile sketch.scene tuple)
      change.bind fun new => (sketch.memory name).apply (·.map new.getD)
    facts := .all rules fun rule => (tuple.get rule).2 }

def StrategyFile.compile (sketch : Sketch Input layout) (taken : Taken Input) :
    StrategyFile → Decision Input layout
  | .rules _ list => compile_rules list sketch taken
  | .replies file =>
    { move := sketch.last_cell.bind fun cell => sketch.last_label.apply fun label =>
        file.reply (return ⟨← cell, ← label⟩)
      memory := sketch.memory
      facts := .always }

structure Decision.Shows (inputs : Input → Bool) (answer : Decision Input layout)
    (given : Option (layout.Move × Names)) : Prop where
  move : Is inputs answer.move (given.map (·.1))
  memory : ∀ pair ∈ given, ∀ name, Is inputs (answer.memory name) (pair.2.lookup name)
  facts : answer.facts.On inputs

theorem Sketch.Shows.answer {sketch : Sketch Input layout} {state taken}
    (shows : sketch.Shows inputs state) (takes : Taken.Shows inputs taken state.view)
    (strategy : StrategyFile) :
    (strategy.compile sketch taken).Shows inputs (strategy.answer state.view state.mind) := by
  cases strategy with
  | replies file =>
    refine ⟨shows.last_cell.bind ((shows.last_label.apply _).to ?_), ?_, Gate.on_always⟩
    · cases last : state.mind.last <;> simp [StrategyFile.answer, last, Function.comp_def]
    · simpa [StrategyFile.answer, StrategyFile.compile, Option.bind_eq_some_iff]
        using fun _ _ => shows.memory
  | rules first rules =>
    have tuple (rule : Rule) := Rule.compile_tuple_is (shows.scene.compile rule.when) takes
    simp only [StrategyFile.compile, compile_rules, Memo.get_of]
    generalize same : List.foldr _ _ rules = choice
    have is : Is inputs choice (chosen rules state.view) := by
      subst same
      induction rules with
      | nil => exact .known
      | cons rule later shorter =>
        refine (tuple rule).1.bind ?_
        rw [chosen, List.findSome?_cons]
        cases rule.tuple state.view
        · exact shorter
        · exact .known
    refine ⟨(is.and_then fun _ => shows.scene.move _ _).to ?_, fun pair given name => ?_,
      Gate.on_all.2 fun rule _ => (tuple rule).2⟩
    · simp [StrategyFile.answer, Function.comp_def]
    · simp only [StrategyFile.answer, Option.mem_def, Option.bind_eq_bind,
        Option.bind_eq_some_iff] at given
      obtain ⟨⟨rule, names⟩, found, move, -, ⟨⟩⟩ := given
      refine Is.bind ((found ▸ is).bind ?_) (((shows.memory name).apply _).to
        (lookup_map (fun name =>
          ((rule.remember.lookup name).bind (·.value state.view names)).getD) ..).symm)
      dsimp only
      cases rule.remember.lookup name
      · exact .known
      · exact shows.scene.compile _ _

end Sudoku.Finite
