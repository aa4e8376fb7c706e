import Sudoku.Checker.Strategies.Gates
import Std.Data.HashMap
/-!
# Values that depend on the inputs of a circuit

Such a value is a list of cases, each with the gate that is on when it has that value.
-/
namespace Sudoku.Circuit

/-- A function whose values at some keys are worked out once, when they are first asked for. -/
structure Memo (α β : Type) [DecidableEq α] [Hashable α] where
  function : α → β
  known : Std.DHashMap α fun key => Thunk { value // value = function key }

namespace Memo
variable {α β : Type} [DecidableEq α] [Hashable α]

def of (keys : List α) (function : α → β) : Memo α β :=
  ⟨function, .ofList (keys.map fun key => ⟨key, .mk fun _ => ⟨function key, rfl⟩⟩)⟩

def get (memo : Memo α β) (key : α) : β :=
  match memo.known.get? key with
  | some value => value.get
  | none => memo.function key

@[simp] theorem get_of {keys} {function : α → β} : (of keys function).get = function := by
  funext key
  unfold get
  split
  · exact Subtype.property (p := (· = function key)) _
  · rfl

end Memo

abbrev Cases (Input α : Type) := List (α × Gate Input)

namespace Cases
variable {Input α β : Type} {inputs : Input → Bool}

/-- With these inputs, a case with this value is on, and none with any other. -/
def Is (inputs : Input → Bool) (cases : Cases Input α) (value : α) : Prop :=
  ∀ other, (∃ gate, (other, gate) ∈ cases ∧ gate.On inputs) ↔ other = value

def known (value : α) : Cases Input α := [(value, .always)]

/-- `yes` if the gate is on, and otherwise `no`. -/
def pick (gate : Gate Input) (yes no : α) : Cases Input α :=
  [(yes, gate), (no, gate.negate)].filter (!·.2.is_never)

/-- One case for each of these values. -/
def among (values : List α) (gate : α → Gate Input) : Cases Input α :=
  (values.map fun value => (value, gate value)).filter (!·.2.is_never)

/-- On if the value passes a test, which may itself depend on the inputs. -/
def test (cases : Cases Input α) (passes : α → Gate Input) : Gate Input :=
  match cases with
  | [(value, _)] => passes value
  | _ => .any cases fun (value, gate) => gate.both (passes value)

variable {cases : Cases Input α} {value : α}

theorem Is.known : Is inputs (known value) value := by
  intro other; simp [Cases.known, and_assoc]

theorem Is.to {other} (is : Is inputs cases value) (same : value = other) : Is inputs cases other :=
  same ▸ is

theorem Is.case (is : Is inputs cases value) : ∃ gate, (value, gate) ∈ cases ∧ gate.On inputs :=
  (is value).2 rfl

theorem Is.live (is : Is inputs cases value) : Is inputs (cases.filter (!·.2.is_never)) value := by
  intro other; rw [← is other]; grind [Gate.off_of_is_never]

theorem Is.pick {gate : Gate Input} {yes no : α} (on : gate.On inputs → value = yes)
    (off : ¬ gate.On inputs → value = no) : Is inputs (pick gate yes no) value := by
  refine Is.live fun other => ?_
  by_cases state : gate.On inputs <;> simp [or_and_right, exists_or, and_assoc, *]

theorem Is.among {values} {gate : α → Gate Input} (listed : value ∈ values)
    (on : ∀ other ∈ values, (gate other).On inputs ↔ other = value) :
    Is inputs (among values gate) value := by
  refine Is.live fun other => ⟨by grind, ?_⟩
  rintro rfl
  exact ⟨_, List.mem_map_of_mem listed, (on _ listed).2 rfl⟩

theorem Is.test (is : Is inputs cases value) {passes} :
    (cases.test passes).On inputs ↔ (passes value).On inputs := by
  obtain ⟨gate, listed, on⟩ := is.case
  unfold Cases.test
  split
  · simp_all
  · simp only [Gate.on_any, Gate.on_both]
    exact ⟨fun ⟨_, listed, on, passed⟩ => (is _).1 ⟨_, listed, on⟩ ▸ passed, (⟨_, listed, on, ·⟩)⟩

/-- The cases of `find`, where `waiting` says that no earlier item has passed. -/
def first (passes : α → Gate Input) (waiting : Gate Input) : List α → Cases Input (Option α)
  | [] => [(none, waiting)]
  | item :: later =>
    if waiting.is_never then [] else
    let passed := passes item
    (some item, waiting.both passed) :: first passes (waiting.both passed.negate) later

/-- The first item that passes the test. -/
def find (items : List α) (passes : α → Gate Input) : Cases Input (Option α) :=
  (first passes .always items).filter (!·.2.is_never)

theorem Is.find {items : List α} {passes : α → Gate Input} {test : α → Bool}
    (same : ∀ item, (passes item).On inputs ↔ test item) :
    Is inputs (find items passes) (items.find? test) := by
  suffices ∀ waiting found, (∃ gate, (found, gate) ∈ first passes waiting items ∧ gate.On inputs) ↔
      waiting.On inputs ∧ found = items.find? test from Is.live fun found => by simp [this]
  induction items with
  | nil => simp [first, and_assoc, and_comm]
  | cons item later shorter =>
    intro waiting found
    rw [first]
    split
    · next off => simp [Gate.off_of_is_never off]
    · cases passed : test item <;>
        simp [or_and_right, exists_or, and_assoc, shorter, same, passed, and_comm (b := found = _)]

section
variable [DecidableEq α] [Hashable α] [DecidableEq β] [Hashable β]

/-- For each value, the gates of its cases. -/
def gates_by_value (cases : Cases Input α) : Std.HashMap α (List (Gate Input)) :=
  cases.foldr (init := ∅) fun (value, gate) table =>
    table.insert value (gate :: table.getD value [])

theorem mem_gates_by_value {gate} :
    gate ∈ cases.gates_by_value.getD value [] ↔ (value, gate) ∈ cases := by
  unfold gates_by_value
  induction cases <;> grind

/-- One case for each value. Of two values, the one with fewer cases decides between them. -/
def merge (cases : Cases Input α) : Cases Input α :=
  match cases.gates_by_value.toList with
  | [(value, _)] => known value
  | [(a, for_a), (b, for_b)] =>
    if for_a.length ≤ for_b.length then pick (.any for_a id) a b else pick (.any for_b id) b a
  | groups => groups.map fun (value, gates) => (value, .any gates id)

theorem Is.merge (is : Is inputs cases value) : Is inputs cases.merge value := by
  have grouped other : (∃ gates, (other, gates) ∈ cases.gates_by_value.toList ∧
      (Gate.any gates id).On inputs) ↔ other = value := by
    rw [← is other]
    simp only [← mem_gates_by_value (cases := cases), Std.HashMap.getD_eq_getD_getElem?,
      Std.HashMap.mem_toList_iff_getElem?_eq_some]
    cases cases.gates_by_value[other]? <;> simp
  unfold Cases.merge
  generalize cases.gates_by_value.toList = groups at grouped
  obtain ⟨gates, listed, on⟩ := (grouped value).2 rfl
  have alone other gates listed on := (grouped other).1 ⟨gates, listed, on⟩
  clear grouped
  split
  · exact Is.known.to (by grind)
  · split <;> exact Is.pick (fun on => (alone _ _ (by simp) on).symm) (by grind)
  · refine fun other => ⟨by grind, ?_⟩
    rintro rfl
    exact ⟨_, List.mem_map.2 ⟨_, listed, rfl⟩, on⟩

/-- Go on with each value that there may be. -/
def bind {α : Type} (cases : Cases Input α) (next : α → Cases Input β) : Cases Input β :=
  match cases with
  | [(value, _)] => next value
  | _ => merge <| (cases.flatMap fun (value, outer) =>
      (next value).map fun (result, inner) => (result, outer.both inner)).filter (!·.2.is_never)

def apply {α : Type} (cases : Cases Input α) (function : α → β) : Cases Input β :=
  match cases with
  | [(value, _)] => known (function value)
  | _ => merge (cases.map fun (value, gate) => (function value, gate))

/-- That there is one value, and only one. -/
def is_single (cases : Cases Input α) : Gate Input :=
  .both (.any cases (·.2)) (.at_most_one cases)

omit [Hashable α] in
theorem Is.is_single (is : Is inputs cases value) : cases.is_single.On inputs := by
  obtain ⟨gate, listed, on⟩ := is.case
  have alone other gate listed on := (is other).1 ⟨gate, listed, on⟩
  exact Gate.on_both.2 ⟨Gate.on_any.2 ⟨_, listed, on⟩, Gate.on_at_most_one (by grind)⟩

end

variable [DecidableEq β] [Hashable β]

theorem Is.bind {next : α → Cases Input β} {result} (is : Is inputs cases value)
    (rest : Is inputs (next value) result) : Is inputs (cases.bind next) result := by
  obtain ⟨outer, listed, on⟩ := is.case
  unfold Cases.bind
  split
  · simp_all
  · refine Is.merge (Is.live fun other => ?_)
    simp only [← rest other, List.mem_flatMap, List.mem_map, Prod.exists, Prod.mk.injEq]
    constructor
    · rintro ⟨_, ⟨taken, outer, listed, _, inner, given, rfl, rfl⟩, on⟩
      rw [Gate.on_both] at on
      exact ⟨inner, (is taken).1 ⟨outer, listed, on.1⟩ ▸ given, on.2⟩
    · exact fun ⟨inner, given, too⟩ =>
        ⟨_, ⟨_, _, listed, _, _, given, rfl, rfl⟩, Gate.on_both.2 ⟨on, too⟩⟩

theorem Is.apply (is : Is inputs cases value) (function : α → β) :
    Is inputs (cases.apply function) (function value) := by
  obtain ⟨gate, listed, on⟩ := is.case
  have alone other gate listed on := (is other).1 ⟨gate, listed, on⟩
  unfold Cases.apply
  split
  · exact Is.known.to (by grind)
  · refine Is.merge fun other => ⟨by grind, ?_⟩
    rintro rfl
    exact ⟨_, List.mem_map.2 ⟨_, listed, rfl⟩, on⟩

/-- Go on only where there is a value. -/
def and_then (cases : Cases Input (Option α)) (next : α → Cases Input (Option β)) :
    Cases Input (Option β) :=
  cases.bind fun | none => known none | some value => next value

theorem Is.and_then {cases : Cases Input (Option α)} {value next} {rest : α → Option β}
    (is : Is inputs cases value) (each : ∀ value, Is inputs (next value) (rest value)) :
    Is inputs (cases.and_then next) (value.bind rest) := by
  refine is.bind ?_
  cases value
  · exact .known
  · exact each _

/-- On if the value passes a plain test. -/
def meets (cases : Cases Input α) (passes : α → Bool) : Gate Input :=
  (cases.apply passes).test .constant

theorem Is.meets (is : Is inputs cases value) {passes} :
    (cases.meets passes).On inputs ↔ passes value := by
  rw [Cases.meets, (is.apply passes).test, Gate.on_constant]

end Cases
end Sudoku.Circuit
