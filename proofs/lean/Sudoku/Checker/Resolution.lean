import Sudoku.Checker.Facts
/-! # Lemmas that follow by unit propagation, along hints -/
namespace Sudoku.Finite
open Check
variable {layout : Layout} {goal : Option layout.Position} {placed solution : layout.Position}

/-- That a move is played, or that it is not. -/
structure Literal (layout : Layout) where
  move : layout.Move
  played : Bool
  deriving DecidableEq

def Literal.negation (literal : Literal layout) : Literal layout := ⟨literal.move, !literal.played⟩

def Literal.Holds (literal : Literal layout) (solution : layout.Position) : Prop :=
  literal.played ↔ literal.move ∈ solution

theorem Literal.negation_holds {literal : Literal layout} :
    literal.negation.Holds solution ↔ ¬ literal.Holds solution := by
  obtain ⟨move, _ | _⟩ := literal <;> simp [Holds, negation]

/-- A move's number says that it is played, and minus that number that it is not. -/
def Literal.read (layout : Layout) (json : Json) : Read (Literal layout) := do
  let number ← json.as_int
  return ⟨← layout.read_numbered (.number number.natAbs), number > 0⟩

/-- The literals that are taken to be false, while a lemma is tested. -/
structure Denied (layout : Layout) where
  absent : MoveSet layout
  present : MoveSet layout

namespace Denied
variable (tables : Tables layout) (facts : Facts goal placed) {denied : Denied layout}

@[inline] def has (denied : Denied layout) (literal : Literal layout) : Bool :=
  if literal.played then literal.move ∈ denied.absent else literal.move ∈ denied.present

def AreFalse (denied : Denied layout) (solution : layout.Position) : Prop :=
  ∀ literal, denied.has literal → ¬ literal.Holds solution

/-- A literal denies its opposite and, if it plays a move, that move's possible rivals. -/
def assume : Denied layout → Literal layout → Denied layout
  | ⟨absent, present⟩, ⟨move, false⟩ => ⟨absent.insert move, present⟩
  | ⟨absent, present⟩, ⟨move, true⟩ =>
    let is_rival (other : layout.Move) :=
      layout.number other ≠ layout.number move && facts.is_possible other
    ⟨tables.add_rivals is_rival absent move, present.insert move⟩

theorem AreFalse.assume {literal : Literal layout} (are_false : denied.AreFalse solution)
    (legal : layout.board.is_legal solution) (holds : literal.Holds solution) :
    (denied.assume tables facts literal).AreFalse solution := by
  intro ⟨other, sign⟩
  obtain ⟨move, played⟩ := literal
  have before := are_false ⟨other, sign⟩
  have clash := fun a b => legal move a other b
  cases played <;> cases sign <;>
    simp [Denied.assume, has, Literal.Holds, tables.mem_add_rivals, Layout.number_inj] at * <;>
    grind

end Denied

/-- Literals of which one is true in every counterexample. -/
structure Clause (goal : Option layout.Position) (placed : layout.Position) where
  literals : List (Literal layout)
  holds : ∀ {solution}, Counterexample goal placed solution →
    ∃ literal ∈ literals, literal.Holds solution

variable (tables : Tables layout) (facts : Facts goal placed)
variable (clauses : Array (Option (Clause goal placed)))

/-- Each hint has one literal left, which is then true, until one has none. -/
def propagates (denied : Denied layout) : List Json → Bool
  | .number (.ofNat hint) :: hints =>
    match clauses[hint]? with
    | some (some clause) =>
      match clause.literals.filter (!denied.has ·) with
      | [] => true
      | last :: repeats =>
        repeats.all (· = last) && propagates (denied.assume tables facts last) hints
    | _ => false
  | _ => false

theorem not_propagates {denied hints} (bad : Counterexample goal placed solution)
    (are_false : denied.AreFalse solution) : ¬ propagates tables facts clauses denied hints := by
  have left (denied : Denied layout) (are_false : denied.AreFalse solution)
      (clause : Clause goal placed) :
      ∃ literal ∈ clause.literals.filter (!denied.has ·), literal.Holds solution :=
    have ⟨literal, inside, holds⟩ := clause.holds bad
    ⟨literal, List.mem_filter.2 ⟨inside, by simpa using mt (are_false literal) (· holds)⟩, holds⟩
  fun_induction propagates tables facts clauses denied hints with
  | case1 denied _ _ clause _ none => simpa [none] using left denied are_false clause
  | case2 denied _ _ clause _ last repeats only later =>
    obtain ⟨literal, inside, holds⟩ := only ▸ left denied are_false clause
    simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, not_and]
    intro same
    obtain rfl : literal = last := (List.mem_cons.1 inside).elim id (same _)
    exact later (are_false.assume tables facts bad.solved.1 holds)
  | _ => simp

/-- To deny the lemma is a contradiction, either at once or along the hints. -/
def follows (hints : List Json) (denied : Denied layout) : List (Literal layout) → Bool
  | [] => propagates tables facts clauses denied hints
  | literal :: later => denied.has literal.negation ||
    follows hints (denied.assume tables facts literal.negation) later

theorem holds_of_follows {denied hints literals} (bad : Counterexample goal placed solution)
    (are_false : denied.AreFalse solution)
    (test : follows tables facts clauses hints denied literals) :
    ∃ literal ∈ literals, literal.Holds solution := by
  induction literals generalizing denied with
  | nil => exact absurd test (not_propagates tables facts clauses bad are_false)
  | cons literal later shorter =>
    by_cases holds : literal.Holds solution
    · exact ⟨literal, .head _, holds⟩
    have opposite := Literal.negation_holds.2 holds
    rcases Bool.or_eq_true_iff.1 test with at_once | test
    · exact absurd opposite (are_false _ at_once)
    · exact (shorter (are_false.assume tables facts bad.solved.1 opposite) test).imp
        fun _ => And.imp_left (.tail _)

/-- Some possible move meets the requirement. -/
def Clause.premise (requirement : Requirement layout) : Clause goal placed where
  literals := (facts.ways requirement).map (⟨·, true⟩)
  holds bad :=
    have ⟨_, listed, played⟩ := facts.exists_way bad requirement
    ⟨_, List.mem_map_of_mem listed, iff_of_true rfl played⟩

/-- Some move of the goal that is not yet placed is not played. -/
def Clause.denial :
    {goal : Option layout.Position} → Facts goal placed → Option (Clause goal placed)
  | none, _ => none
  | some moves, facts => some {
    literals := (moves.filter (· ∉ facts.sure)).map (⟨·, false⟩)
    holds := fun {solution} bad => by
      obtain ⟨move, wanted, absent⟩ : ∃ move ∈ moves, move ∉ solution := by
        simpa [List.subset_def] using bad.misses moves rfl
      have open_ : move ∉ facts.sure := fun sure => absent (bad.within (facts.mem_sure.1 sure))
      exact ⟨_, List.mem_map_of_mem (List.mem_filter.2 ⟨wanted, decide_eq_true open_⟩),
        iff_of_false nofun absent⟩ }

/-- Follow `[literals, hints]` lines up to the empty clause. Clause 0 denies the goal, if there is
one. The premises come next, and then the lemmas. -/
def resolve (premises : List (Requirement layout)) : Check (Proof (Refuted goal placed)) := do
  let mut clauses := (Clause.denial facts :: premises.map (some <| .premise facts ·)).toArray
  for _ in [:enough] do
    let .list [literals, .list hints] ← next | throw "a lemma has the wrong shape"
    let literals ← literals.as_list_of (Literal.read layout)
    let ⟨test⟩ ← require
      (follows tables facts clauses hints ⟨tables.nothing, tables.nothing⟩ literals)
      s!"clause {clauses.size} does not follow from its hints"
    let clause : Clause goal placed := ⟨literals, fun bad =>
      holds_of_follows tables facts _ bad (fun _ => by simp [Denied.has]) test⟩
    if empty : clause.literals.isEmpty then
      return ⟨fun _ bad => by simpa [List.isEmpty_iff.1 empty] using clause.holds bad⟩
    clauses := clauses.push clause
  throw "the lemmas do not end"

end Sudoku.Finite
