import Sudoku.Checker.Strategies.Cases
import Sudoku.Definitions.Strategies.Formulas
/-!
# From a formula to a circuit

`Formula.compile` follows `Formula.value` line by line, with cases in place of values.
-/
namespace Sudoku.Finite
open Circuit Cases
variable {Input α : Type} {layout : Layout} {inputs : Input → Bool}

/-- A `View` that depends on the inputs of a circuit. -/
structure Scene (Input : Type) (layout : Layout) where
  named : String → Cases Input Value
  entry : layout.Cell → Cases Input Value
  box : layout.Cell → Int
  allows : layout.Move → Gate Input

structure Scene.Shows (inputs : Input → Bool) (scene : Scene Input layout) (view : View layout) :
    Prop where
  named : ∀ name, Is inputs (scene.named name) (view.named name)
  entry : ∀ cell, Is inputs (scene.entry cell) (some (label_number (view.entry cell)))
  box : scene.box = view.box
  allows : ∀ move, (scene.allows move).On inputs ↔ view.allows move

/-- What a `for` gives at one number: `none` where its test is false. -/
abbrev Item (Input : Type) := Cases Input (Option Value)

def Item.passes (truth : Bool) (item : Item Input) : Gate Input :=
  item.meets (·.all (·.truth = some truth))

/-- That the first item not to pass has no value. For most formulas this folds to `never`. -/
def fails (truth : Bool) : List (Item Input) → Gate Input
  | [] => .never
  | item :: later => (item.meets (· = some none)).either
    ((item.passes truth).both (fails truth later))

/-- One wide gate says that every item has this truth. -/
def compile_while (truth : Bool) (items : List (Item Input)) : Cases Input Value :=
  (pick (fails truth items) none (some ())).and_then fun _ =>
    pick (.all items (·.passes truth)) (some (bit truth)) (some (bit !truth))

/-- What `join` makes of the items, from the last to the first, if all of them have values. -/
def compile_total [DecidableEq α] [Hashable α] (join : Int → α → α) (start : α)
    (items : List (Item Input)) : Cases Input (Option α) :=
  items.foldr (init := known (some start)) fun item later => item.bind fun
    | none => later
    | some value => later.apply fun total => do join (← value) (← total)

def Fold.compile (items : List (Item Input)) : Fold → Cases Input Value
  | .all => compile_while true items
  | .any => compile_while false items
  | .sum => compile_total (· + ·) 0 items
  | .min => (compile_total (fun a rest => some (rest.elim a (Min.min a))) none items).apply .join
  | .max => (compile_total (fun a rest => some (rest.elim a (Max.max a))) none items).apply .join

section
variable {range : List Int} {item : Int → Item Input} {value : Int → Option Value}
variable (each : ∀ number, Is inputs (item number) (value number))
include each

open Classical in
theorem truth_while_eq (truth) : truth_while truth (range.filterMap value) =
    (if (fails truth (range.map item)).On inputs then none else some ()).bind fun _ =>
      if (Gate.all (range.map item) (·.passes truth)).On inputs then some (bit truth)
      else some (bit !truth) := by
  induction range with
  | nil => simp [truth_while, fails]
  | cons number later shorter =>
    simp only [List.map_cons, fails, Item.passes, Gate.on_either, Gate.on_both, Gate.on_all,
      List.forall_mem_cons, (each number).meets, List.filterMap_cons] at shorter ⊢
    rcases value number with _ | _ | found
    · simpa using shorter
    · simp [truth_while, Value.truth]
    · by_cases same : Value.truth (some found) = some truth
      · simpa [truth_while, same] using shorter
      · simp [truth_while, same]

theorem compile_while_is (truth) :
    Is inputs (compile_while truth (range.map item))
      (truth_while truth (range.filterMap value)) := by
  rw [truth_while_eq each]
  exact (Is.pick (if_pos ·) (if_neg ·)).and_then fun _ => Is.pick (if_pos ·) (if_neg ·)

theorem compile_total_is [DecidableEq α] [Hashable α] {join start} (total : List Int → α)
    (nil : total [] = start) (cons : ∀ a rest, total (a :: rest) = join a (total rest)) :
    Is inputs (compile_total join start (range.map item))
      (((range.filterMap value).mapM id).map total) := by
  induction range with
  | nil => exact Is.known.to (by simp [nil])
  | cons number later shorter =>
    refine (each number).bind ?_
    rw [List.filterMap_cons]
    cases value number with
    | none => exact shorter
    | some found =>
      refine (shorter.apply _).to ?_
      rw [List.mapM_cons]
      cases found <;> cases (later.filterMap value).mapM id <;> simp [cons]

theorem Fold.compile_is (fold : Fold) :
    Is inputs (fold.compile (range.map item)) (fold.apply (range.filterMap value)) := by
  have join (items : Option (List Int)) (f : List Int → Value) :
    (items.map f).join = items.bind f := by
    cases items <;> rfl
  cases fold
  · exact compile_while_is each true
  · exact compile_while_is each false
  · exact compile_total_is each List.sum rfl fun _ _ => rfl
  · exact ((compile_total_is each List.min? rfl fun _ _ => List.min?_cons).apply _).to (join ..)
  · exact ((compile_total_is each List.max? rfl fun _ _ => List.max?_cons).apply _).to (join ..)

end

/-- A part that does not depend on a case is compiled before the cases are taken apart. -/
def Formula.compile (scene : Scene Input layout) (bound : Names) : Formula → Cases Input Value
  | .number value => known value
  | .name text => (bound.lookup text).elim (scene.named text) (known <| some ·)
  | .side => known (some layout.side)
  | .operation operator a b =>
    let b := b.compile scene bound
    (a.compile scene bound).and_then fun a => b.apply (·.bind (operator.apply a))
  | .or a b =>
    (a.compile scene bound).and_then fun a => if a = 0 then b.compile scene bound else known a
  | .conditional test yes no =>
    ((test.compile scene bound).apply Value.truth).and_then fun truth =>
      if truth then yes.compile scene bound else no.compile scene bound
  | .entry row column =>
    let column := column.compile scene bound
    (row.compile scene bound).and_then fun row => column.and_then fun column =>
      (layout.cell_at [row, column]).elim (known (some 0)) scene.entry
  | .box row column =>
    let column := column.compile scene bound
    (row.compile scene bound).and_then fun row => column.and_then fun column =>
      known (some ((layout.cell_at [row, column]).elim 0 scene.box))
  | .legal row column label =>
    let column := column.compile scene bound
    let label := label.compile scene bound
    (row.compile scene bound).and_then fun row => column.and_then fun column =>
      label.and_then fun label =>
        pick ((layout.move_at [row, column] label).elim .never scene.allows) (some 1) (some 0)
  | .aggregate fold text start stop test item =>
    let stop := stop.compile scene bound
    (start.compile scene bound).and_then fun start => stop.and_then fun stop =>
      fold.compile <| (numbers_from start stop).map fun number =>
        ((test.compile scene ((text, number) :: bound)).apply Value.truth).bind fun
          | some true => (item.compile scene ((text, number) :: bound)).apply some
          | some false => known none
          | none => known (some none)

theorem Scene.Shows.compile {scene : Scene Input layout} {view} (shows : scene.Shows inputs view)
    (formula : Formula) (bound : Names) :
    Is inputs (formula.compile scene bound) (formula.value view bound) := by
  induction formula generalizing bound with
  | number | side => exact .known
  | name text =>
    rw [Formula.compile, Formula.value]
    cases bound.lookup text
    · exact shows.named text
    · exact .known
  | operation _ _ _ a b => exact (a _).and_then fun _ => (b _).apply _
  | or _ _ a b => exact (a _).and_then fun _ => by split; exact b _; exact .known
  | conditional _ _ _ test yes no =>
    exact ((test _).apply _).and_then fun | true => yes _ | false => no _
  | entry _ _ row column =>
    refine (row _).and_then fun row => (column _).and_then fun column => ?_
    cases layout.cell_at [row, column]
    · exact .known
    · exact shows.entry _
  | box _ _ row column =>
    exact (row _).and_then fun _ => (column _).and_then fun _ => shows.box ▸ .known
  | legal _ _ _ row column label =>
    refine (row _).and_then fun row => (column _).and_then fun column =>
      (label _).and_then fun label => ?_
    cases layout.move_at [row, column] label <;> apply Is.pick <;> simp [bit, shows.allows]
  | aggregate fold text _ _ condition _ start stop test item =>
    refine (start _).and_then fun _ => (stop _).and_then fun _ =>
      fold.compile_is fun number => ((test _).apply _).bind ?_
    rcases (condition.value view ((text, number) :: bound)).truth with _ | _ | _
    · exact .known
    · exact .known
    · exact (item _).apply some

end Sudoku.Finite
