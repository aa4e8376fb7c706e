import Sudoku.Checker.Strategies.Gates
import Std.Data.HashMap
import Std.Sat.CNF
/-!
# From a circuit to clauses

Each gate gets a variable, as in Tseitin's encoding. The numbering needs no trust, since each use of
it is tested: a clause about a gate that has no number is left out.
-/
namespace Sudoku.Circuit
open Std.Sat
variable {Input : Type} [DecidableEq Input] {inputs : Input → Bool}

abbrev Clause := CNF.Clause Nat

/-- Variable i stands for `gates[i]`. -/
structure Numbering (Input : Type) [DecidableEq Input] where
  gates : Array (Gate Input) := #[]
  numbers : Std.HashMap (Gate Input) Nat := ∅

/-- A gate is on just if each of these lists has a gate that is. -/
def Gate.demands (gate : Gate Input) : List (List (Gate Input)) :=
  match gate with
  | .and _ gates => of_all gates
  | .not (.and _ gates) => [gates.map negate]
  | gate => [[gate]]
where
  of_all : List (Gate Input) → List (List (Gate Input))
    | [] => []
    | gate :: gates => demands gate ++ of_all gates

omit [DecidableEq Input] in
theorem Gate.on_demands {gate : Gate Input} :
    gate.On inputs → ∀ demand ∈ gate.demands, ∃ part ∈ demand, part.On inputs := by
  induction gate using demands.induct (motive_1 := fun (gates : List (Gate Input)) =>
    (∀ gate ∈ gates, gate.On inputs) →
      ∀ demand ∈ demands.of_all gates, ∃ part ∈ demand, part.On inputs)
  all_goals simp_all [demands, demands.of_all] <;> grind [on_negate]

namespace Numbering

mutual
/-- Number the gate, after its parts. -/
def add (numbering : Numbering Input) (gate : Gate Input) : Numbering Input :=
  let push : Numbering Input → Numbering Input :=
    fun ⟨gates, numbers⟩ => ⟨gates.push gate, numbers.insert gate gates.size⟩
  if gate ∈ numbering.numbers then numbering else
  match gate with
  | .not inner => numbering.add inner
  | .input .. => push numbering
  | .and _ parts => push (numbering.add_all parts)
def add_all (numbering : Numbering Input) : List (Gate Input) → Numbering Input
  | [] => numbering
  | gate :: gates => (numbering.add gate).add_all gates
end

variable (numbering : Numbering Input)

def literal : Gate Input → Option (Literal Nat)
  | .not gate => (literal gate).map .negate
  | gate => do
    let number ← numbering.numbers[gate]?
    guard (numbering.gates[number]? = some gate)
    return (number, true)

/-- The literals in order, and each of them once. -/
def tidy (clause : Clause) : Clause :=
  (clause.mergeSort fun a b => 2 * a.1 + a.2.toNat ≤ 2 * b.1 + b.2.toNat).foldr (init := [])
    fun literal later => if later.head? = some literal then later else literal :: later

theorem mem_tidy {clause literal} : literal ∈ tidy clause ↔ literal ∈ clause := by
  rw [tidy]
  generalize order : clause.mergeSort _ = sorted
  rw [show literal ∈ clause ↔ literal ∈ sorted by simp [← order]]
  clear order
  induction sorted generalizing literal <;> grind [List.mem_of_head?]

def clause (gates : List (Gate Input)) : Option Clause :=
  let literals := gates.filterMap numbering.literal
  if literals.length = gates.length then some (tidy literals) else none

/-- What ties a gate to its parts. -/
def _root_.Sudoku.Circuit.Gate.ties (gate : Gate Input) : List (List (Gate Input)) :=
  match gate with
  | .and _ parts => (gate :: parts.map Gate.negate) :: parts.map fun part => [.not gate, part]
  | _ => []

open Classical in
noncomputable def assignment (inputs : Input → Bool) (number : Nat) : Bool :=
  ∃ gate, numbering.gates[number]? = some gate ∧ gate.On inputs

theorem literal_iff {gate literal} (found : numbering.literal gate = some literal) :
    numbering.assignment inputs literal.1 = literal.2 ↔ gate.On inputs := by
  fun_induction Numbering.literal numbering gate generalizing literal with
  | case1 gate shorter =>
    obtain ⟨inner, known, rfl⟩ := Option.map_eq_some_iff.1 found
    simp [← shorter known, Literal.negate, Bool.eq_not]
  | case2 gate =>
    simp [Option.bind_eq_some_iff, guard] at found
    obtain ⟨number, -, same, rfl⟩ := found
    simp [assignment, same]

theorem clause_holds {gates made} (found : numbering.clause gates = some made)
    (on : ∃ gate ∈ gates, gate.On inputs) : made.eval (numbering.assignment inputs) := by
  obtain ⟨gate, listed, on⟩ := on
  simp only [clause, Option.ite_none_right_eq_some, Option.some.injEq] at found
  obtain ⟨whole, rfl⟩ := found
  obtain ⟨literal, found⟩ :=
    Option.isSome_iff_exists.1 (List.filterMap_length_eq_length.1 whole _ listed)
  exact List.any_eq_true.2 ⟨literal, mem_tidy.2 (List.mem_filterMap.2 ⟨gate, listed, found⟩),
    beq_iff_eq.2 ((numbering.literal_iff found).2 on)⟩

end Numbering

/-- Clauses, and the gates that their variables stand for. -/
structure Encoding (Input : Type) [DecidableEq Input] where
  numbering : Numbering Input
  clauses : List Clause

def Satisfiable (clauses : List Clause) : Prop := ∃ values, ∀ clause ∈ clauses, clause.eval values

/-- Clauses that can be satisfied if the gate can be on. -/
def Gate.encode (gate : Gate Input) : Encoding Input :=
  -- This returns its argument, with all equal parts made one object in memory.
  let demands := (ShareCommon.shareCommon' gate).demands
  let numbering := demands.foldl Numbering.add_all {}
  ⟨numbering, (demands ++ numbering.gates.toList.flatMap ties).filterMap numbering.clause⟩

theorem Gate.encode_satisfiable {gate : Gate Input} (on : gate.On inputs) :
    Satisfiable gate.encode.clauses := by
  refine ⟨gate.encode.numbering.assignment inputs, fun clause listed => ?_⟩
  obtain ⟨gates, listed, found⟩ := List.mem_filterMap.1 listed
  refine Numbering.clause_holds _ found ?_
  rcases List.mem_append.1 listed with demanded | tied
  · exact on_demands on _ demanded
  · obtain ⟨whole, -, tied⟩ := List.mem_flatMap.1 tied
    cases whole <;> simp only [ties, List.not_mem_nil, List.mem_cons, List.mem_map] at tied
    rcases tied with rfl | ⟨part, listed, rfl⟩ <;> simp <;> grind [on_negate]

end Sudoku.Circuit
