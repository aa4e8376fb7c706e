import Sudoku.Definitions.Claims.Json
/-!
# Following evidence

Each part of the checker returns a proof of what it has checked, or else fails. So its type is its
soundness theorem, and however it reads the evidence, that needs no trust. Proofs are erased when
the program is compiled.
-/
namespace Sudoku

/-- The lines that follow a claim. Each is parsed when it is reached. -/
abbrev Evidence := List (Thunk (Read Json))

/-- Uses up some evidence, and gives a value or the reason why the evidence is invalid. -/
abbrev Check := EStateM String Evidence

instance : MonadLift Read Check where
  monadLift
    | .ok value => pure value
    | .error reason => throw reason

-- To decide `∀ cell ∈ cells, ...`, Lean would otherwise try every cell, and search the list for it.
attribute [instance high] List.decidableBAll List.decidableBEx

/-- A proof, as a value that a check can return. -/
structure Proof (statement : Prop) : Type where
  holds : statement

namespace Check
variable {α : Type}

/-- Go on only if the statement is true, with its proof. -/
@[macro_inline] def require (statement : Prop) [Decidable statement] (reason : String) :
    Check (Proof statement) :=
  if holds : statement then pure ⟨holds⟩ else throw reason

/-- A test on which no proof rests. It refuses what the format refuses, true or not. -/
@[macro_inline] def insist (test : Bool) (reason : String) : Check Unit :=
  if test then pure () else throw reason

/-- The next line of evidence. -/
def next : Check Json := do
  let line :: later ← get | throw "the evidence ends too soon"
  set later
  line.get

/-- More rounds than a loop can take, if each uses up a line or a level of nesting. -/
def enough : Nat := 2 ^ 62

/-- Follow these values in place of the evidence. -/
def within (values : List Json) (check : Check α) : Check α := do
  let outer ← getModify fun _ => values.map fun value => .pure (.ok value)
  let result ← check
  set outer
  return result

/-- Check something of each item in turn. -/
@[specialize] def each {holds : α → Prop} (items : List α)
    (check : ∀ item, item ∈ items → Check (Proof (holds item))) :
    Check (Proof (∀ item ∈ items, holds item)) :=
  go items (fun _ => id) id
where
  @[specialize] go (left : List α) (part : left ⊆ items)
      (enough : (∀ item ∈ left, holds item) → ∀ item ∈ items, holds item) :
      Check (Proof (∀ item ∈ items, holds item)) :=
    match left with
    | [] => pure ⟨enough nofun⟩
    | item :: left => do
      let ⟨this⟩ ← check item (part (.head _))
      go left (fun _ later => part (.tail _ later))
        fun others => enough (List.forall_mem_cons.2 ⟨this, others⟩)

/-- Check a part of a claim that is only made if the condition holds. -/
@[inline] def only_if (condition : Prop) [Decidable condition] {statement : Prop}
    (check : condition → Check (Proof statement)) : Check (Proof (condition → statement)) :=
  if holds : condition then (fun proof => ⟨fun _ => proof.holds⟩) <$> check holds
  else pure ⟨(absurd · holds)⟩

/-- A case split on the first of some items that is chosen. Each case knows those before it. -/
@[specialize] def split {holds : α → List α → Prop} (items earlier : List α)
    (check : ∀ item earlier, Check (Proof (holds item earlier))) :
    Check (Proof (∀ chosen : α → Prop,
      (∀ item ∈ earlier, ¬ chosen item) → (∃ item ∈ items, chosen item) → ∃ item ∈ items,
        ∃ earlier, chosen item ∧ (∀ other ∈ earlier, ¬ chosen other) ∧ holds item earlier)) :=
  match items with
  | [] => pure ⟨fun _ _ ⟨_, listed, _⟩ => nomatch listed⟩
  | item :: later => do
    let ⟨this⟩ ← check item earlier
    let ⟨others⟩ ← split later (item :: earlier) check
    return ⟨fun chosen none some => by
      by_cases first : chosen item
      · exact ⟨item, .head _, earlier, first, none, this⟩
      · have none : ∀ other ∈ item :: earlier, ¬ chosen other := by simpa [first] using none
        exact (others chosen none (by simpa [first] using some)).imp fun _ =>
          And.imp_left (.tail _)⟩

/-- Take in each line that is left. -/
@[specialize] def fold (state : α) (step : α → Json → Check α) : Check α := do
  let mut state := state
  for _ in [:enough] do
    if (← get).isEmpty then break
    state ← step state (← next)
  return state

/-- The items of a list that may be left out. -/
def listed (key : String) (line : Json) : Check (List Json) := do
  return (← line.optional key Json.as_list).getD []

/-- The item with this number, counted from 0. -/
def item (items : Array α) (number : Json) : Check α := do
  items[← number.as_nat]?.elim (throw "a number cites nothing") pure

end Check
end Sudoku
