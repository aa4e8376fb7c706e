/-!
# Circuits

A circuit is a tree in logic, and a graph in memory, where equal parts are shared. Each gate carries
a hash of itself, on which no proof rests.
-/
namespace Sudoku.Circuit

inductive Gate (Input : Type) where
  | input (code : UInt64) (input : Input)
  | not (gate : Gate Input)
  | and (code : UInt64) (gates : List (Gate Input))

namespace Gate
variable {Input α : Type} {inputs : Input → Bool}

mutual
/-- Whether the gate is on, given the inputs that are. -/
def On (inputs : Input → Bool) : Gate Input → Prop
  | .input _ name => inputs name
  | .not gate => ¬ On inputs gate
  | .and _ gates => AllOn inputs gates
def AllOn (inputs : Input → Bool) : List (Gate Input) → Prop
  | [] => True
  | gate :: gates => On inputs gate ∧ AllOn inputs gates
end

@[simp] theorem on_not {gate : Gate Input} : (not gate).On inputs ↔ ¬ gate.On inputs := by rw [On]

@[simp] theorem on_and {code} {gates : List (Gate Input)} :
    (and code gates).On inputs ↔ ∀ gate ∈ gates, gate.On inputs := by
  rw [On]
  induction gates <;> simp [AllOn, *]

def code : Gate Input → UInt64
  | .input code _ | .and code _ => code
  | .not gate => ~~~gate.code

instance : Hashable (Gate Input) := ⟨code⟩

mutual
/-- Shared gates are equal at a glance, and nearly all others differ in their hashes. -/
def compare [DecidableEq Input] (a b : Gate Input) : Decidable (a = b) :=
  withPtrEqDecEq a b fun _ => match a, b with
  | .input c x, .input d y => decidable_of_iff (c = d ∧ x = y) (by simp)
  | .not x, .not y => have := compare x y; decidable_of_iff (x = y) (by simp)
  | .and c xs, .and d ys =>
    if same : c = d then have := compare_all xs ys; decidable_of_iff (xs = ys) (by simp [same])
    else isFalse (by simp [same])
  | .input .., .not _ | .input .., .and .. | .not _, .input .. | .not _, .and ..
  | .and .., .input .. | .and .., .not _ => isFalse nofun
termination_by structural a
def compare_all [DecidableEq Input] (xs ys : List (Gate Input)) : Decidable (xs = ys) :=
  match xs, ys with
  | [], [] => isTrue rfl
  | x :: xs, y :: ys =>
    have := compare x y
    have := compare_all xs ys
    decidable_of_iff (x = y ∧ xs = ys) (by simp)
  | [], _ :: _ | _ :: _, [] => isFalse nofun
termination_by structural xs
end

instance [DecidableEq Input] : DecidableEq (Gate Input) := compare

/-! ## Building gates, with constants folded away -/

def of_input [Hashable Input] (name : Input) : Gate Input := .input (mixHash 1 (hash name)) name

def always : Gate Input := .and 2 []
def never : Gate Input := .not always
def constant (truth : Bool) : Gate Input := if truth then always else never

def is_always (gate : Gate Input) : Bool := gate matches .and _ []
def is_never (gate : Gate Input) : Bool := gate matches .not (.and _ [])

def negate : Gate Input → Gate Input
  | .not gate => gate
  | gate => .not gate

/-- The parts go in the order of their hashes, so that their given order makes no difference. -/
def conjoin (gates : List (Gate Input)) : Gate Input :=
  if gates.any is_never then never else
  match gates.filter (!·.is_always) with
  | [] => always
  | [gate] => gate
  | gates =>
    let sorted := gates.mergeSort (·.code ≤ ·.code)
    .and (sorted.foldl (mixHash · ·.code) 3) sorted

def both (a b : Gate Input) : Gate Input := conjoin [a, b]
def implies (a b : Gate Input) : Gate Input := (a.both b.negate).negate
def either (a b : Gate Input) : Gate Input := a.negate.implies b
def all (items : List α) (gate : α → Gate Input) : Gate Input := conjoin (items.map gate)
def any (items : List α) (gate : α → Gate Input) : Gate Input :=
  (all items (gate · |>.negate)).negate

/-- For each two gates that belong to different keys, that both are on. -/
def clashes [DecidableEq α] : List (α × Gate Input) → List (Gate Input)
  | [] => []
  | (key, gate) :: later => (later.filter (·.1 ≠ key)).map (gate.both ·.2) ++ clashes later

def at_most_one [DecidableEq α] (gates : List (α × Gate Input)) : Gate Input :=
  all (clashes gates) negate

variable {a b : Gate Input} {items : List α} {gate : α → Gate Input}

@[simp] theorem on_input [Hashable Input] {name} : (of_input name).On inputs ↔ inputs name := by
  rw [of_input, On]

@[simp] theorem on_always : always.On inputs := by simp [always]
@[simp] theorem on_never : ¬ never.On inputs := by simp [never]
@[simp] theorem on_constant {truth} : (constant truth).On inputs ↔ truth := by
  cases truth <;> simp [constant]

theorem on_of_is_always (known : a.is_always) : a.On inputs := by
  unfold is_always at known; split at known <;> simp_all

theorem off_of_is_never (known : a.is_never) : ¬ a.On inputs := by
  unfold is_never at known; split at known <;> simp_all

@[simp] theorem on_negate : a.negate.On inputs ↔ ¬ a.On inputs := by
  unfold negate; split <;> simp

@[simp] theorem on_conjoin {gates : List (Gate Input)} :
    (conjoin gates).On inputs ↔ ∀ gate ∈ gates, gate.On inputs := by
  unfold conjoin
  split
  · next dead =>
    obtain ⟨gate, listed, off⟩ := List.any_eq_true.1 dead
    exact iff_of_false on_never fun on => off_of_is_never off (on gate listed)
  · have kept : (∀ gate ∈ gates, gate.On inputs) ↔
        ∀ gate ∈ gates.filter (!·.is_always), gate.On inputs := by
      grind [on_of_is_always]
    rw [kept]
    generalize gates.filter _ = gates
    split <;> simp

@[simp] theorem on_both : (a.both b).On inputs ↔ a.On inputs ∧ b.On inputs := by simp [both]
@[simp] theorem on_implies : (a.implies b).On inputs ↔ (a.On inputs → b.On inputs) := by
  simp [implies]
@[simp] theorem on_either : (a.either b).On inputs ↔ a.On inputs ∨ b.On inputs := by
  simp [either, Classical.or_iff_not_imp_left]
@[simp] theorem on_all : (all items gate).On inputs ↔ ∀ item ∈ items, (gate item).On inputs := by
  simp [all]
@[simp] theorem on_any : (any items gate).On inputs ↔ ∃ item ∈ items, (gate item).On inputs := by
  simp [any]

theorem on_at_most_one [DecidableEq α] {gates : List (α × Gate Input)}
    (alone : ∀ a ∈ gates, ∀ b ∈ gates, a.2.On inputs → b.2.On inputs → a.1 = b.1) :
    (at_most_one gates).On inputs := by
  rw [at_most_one, on_all]
  induction gates with
  | nil => nofun
  | cons first later shorter =>
    simp only [List.forall_mem_cons] at alone
    refine List.forall_mem_append.2 ⟨?_, shorter fun a listed => (alone.2 a listed).2⟩
    simp only [List.forall_mem_map, on_negate, on_both]
    grind

end Gate
end Sudoku.Circuit
