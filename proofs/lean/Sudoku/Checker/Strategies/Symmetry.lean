import Sudoku.Checker.Strategies.Clauses
import Std.Data.HashSet
/-!
# Breaking a symmetry of some clauses

Suppose that renaming the variables takes each clause to a clause, and that a variable and its image
are never both true. Then that variable may be taken as false. The renaming is tested on the clauses
themselves, so nothing need be known of where it came from.
-/
namespace Sudoku.Circuit
open Numbering (tidy mem_tidy)
variable {Input : Type} [DecidableEq Input] [Hashable Input]

/-- Where a renaming of the inputs takes each variable, if the circuit has a gate to match. -/
def Numbering.images (numbering : Numbering Input) (rename : Input → Input) : Array Nat := Id.run do
  let key (image : Nat → Nat) (parts : List (Gate Input)) :=
    ((parts.filterMap numbering.literal).map fun (number, sign) =>
      2 * image number + sign.toNat).mergeSort
  let mut with_parts : Std.HashMap (List Nat) Nat := ∅
  for (gate, number) in numbering.gates.zipIdx do
    if let .and _ parts := gate then with_parts := with_parts.insert (key id parts) number
  let mut images := #[]
  for gate in numbering.gates do
    let image := match gate with
      | .input _ name => numbering.numbers[Gate.of_input (rename name)]?
      | .and _ parts => with_parts[key (images.getD · 0) parts]?
      | .not _ => none
    images := images.push (image.getD images.size)
  return images

def Clause.image (rename : Nat → Nat) (clause : Clause) : Clause :=
  tidy (clause.map fun (number, sign) => (rename number, sign))

theorem Clause.eval_image {rename values} {clause : Clause} :
    (clause.image rename).eval values = clause.eval (values ∘ rename) := by
  rw [Bool.eq_iff_iff]
  simp only [Std.Sat.CNF.Clause.eval, List.any_eq_true, image, mem_tidy, List.mem_map]
  exact ⟨by rintro ⟨_, ⟨literal, listed, rfl⟩, holds⟩; exact ⟨literal, listed, holds⟩,
    fun ⟨literal, listed, holds⟩ => ⟨_, ⟨literal, listed, rfl⟩, holds⟩⟩

abbrev Symmetry (clauses : List Clause) :=
  { rename : Nat → Nat // ∀ clause ∈ clauses, clause.image rename ∈ clauses }

/-- Variables that may all be taken as false. -/
abbrev Denied (clauses : List Clause) :=
  { denied : List Nat // Satisfiable clauses → ∃ values : Nat → Bool,
    (∀ clause ∈ clauses, clause.eval values) ∧ ∀ number ∈ denied, ¬ values number }

def Denied.add {clauses} (denied : Denied clauses) (symmetry : Symmetry clauses) (number : Nat)
    (keeps : ∀ other ∈ denied.val, symmetry.val other ∈ denied.val)
    (exclusive : tidy [(number, false), (symmetry.val number, false)] ∈ clauses) :
    Denied clauses := by
  refine ⟨number :: denied, fun satisfiable => ?_⟩
  obtain ⟨values, holds, off⟩ := denied.property satisfiable
  by_cases on : values number
  · refine ⟨values ∘ symmetry.val, fun clause listed => ?_,
      List.forall_mem_cons.2 ⟨?_, fun other listed => off _ (keeps other listed)⟩⟩
    · exact Clause.eval_image ▸ holds _ (symmetry.property clause listed)
    · obtain ⟨literal, listed, is⟩ := List.any_eq_true.1 (holds _ exclusive)
      rw [mem_tidy] at listed
      grind
  · exact ⟨values, holds, List.forall_mem_cons.2 ⟨on, off⟩⟩

/-- For each place in turn, try to deny the input that each renaming names there. -/
def Encoding.denied {Place : Type} (encoding : Encoding Input) (places : List Place)
    (renamings : List ((Input → Input) × (Place → Input))) : Denied encoding.clauses := Id.run do
  let numbering := encoding.numbering
  let clauses := encoding.clauses
  let mut denied : Denied clauses := ⟨[], fun ⟨values, holds⟩ => ⟨values, holds, nofun⟩⟩
  if renamings.isEmpty then return denied
  let known := Std.HashSet.ofList clauses
  let symmetries : List (Symmetry clauses × _) := renamings.filterMap fun (rename, input) =>
    let images := numbering.images rename
    if kept : ∀ clause ∈ clauses, clause.image (images.getD · 0) ∈ known then
      some (⟨(images.getD · 0), by simpa [known] using kept⟩, input)
    else none
  for place in places do
    for (symmetry, input) in symmetries do
      let number := numbering.numbers.getD (.of_input (input place)) 0
      if may : (∀ other ∈ denied.val, symmetry.val other ∈ denied.val) ∧
          tidy [(number, false), (symmetry.val number, false)] ∈ known then
        denied := denied.add symmetry number may.1 (by simpa [known] using may.2)
  return denied

def Denied.cnf {clauses} (denied : Denied clauses) : Std.Sat.CNF Nat :=
  ⟨(denied.val.map (fun number => [(number, false)]) ++ clauses).toArray⟩

theorem Denied.unsatisfiable {clauses} {denied : Denied clauses} (unsat : denied.cnf.Unsat) :
    ¬ Satisfiable clauses := by
  intro satisfiable
  obtain ⟨values, holds, off⟩ := denied.property satisfiable
  refine Bool.eq_false_iff.1 (unsat values) ?_
  simp only [Std.Sat.CNF.eval, cnf, List.all_toArray', List.size_toArray, List.all_eq_true,
    List.forall_mem_append, List.forall_mem_map]
  exact ⟨by simpa using off, holds⟩

end Sudoku.Circuit
