import Sudoku.Checker.Tables
import Sudoku.Proofs.Finite.Symmetries
import Sudoku.Proofs.Rules.Hall
/-!
# What is known in the course of a refutation

A refutation shows that there is no *counterexample*: no solution that contains the placed moves
and, if there is a goal, misses one of its moves.
-/
namespace Sudoku.Finite
open Check
variable {layout : Layout} {goal : Option layout.Position} {placed solution : layout.Position}
variable {move : layout.Move}

structure Counterexample (goal : Option layout.Position) (placed solution : layout.Position) :
    Prop where
  solved : layout.board.is_solution solution
  within : placed ⊆ solution
  misses : ∀ moves ∈ goal, ¬ moves ⊆ solution

abbrev Refuted (goal : Option layout.Position) (placed : layout.Position) : Prop :=
  ∀ solution, ¬ Counterexample goal placed solution

theorem Counterexample.place (bad : Counterexample goal placed solution)
    (played : move ∈ solution) :
    Counterexample goal (move :: placed) solution :=
  ⟨bad.solved, List.cons_subset.2 ⟨played, bad.within⟩, bad.misses⟩

/-- Every counterexample has the `sure` moves, and no other move that is `out`. -/
structure Facts (goal : Option layout.Position) (placed : layout.Position) where
  sure : MoveSet layout
  out : MoveSet layout
  mem_sure : ∀ {move}, move ∈ sure ↔ move ∈ placed
  sound : ∀ {solution}, Counterexample goal placed solution →
    ∀ move ∈ solution, move ∈ out → move ∈ placed

namespace Facts
variable (tables : Tables layout) (facts : Facts goal placed)

def blank : Facts goal [] := ⟨tables.nothing, tables.nothing, by simp, by simp⟩

@[inline] def is_possible (move : layout.Move) : Bool := move ∈ facts.sure || move ∉ facts.out

theorem possible (bad : Counterexample goal placed solution) (played : move ∈ solution) :
    facts.is_possible move := by
  have := facts.sound bad move played
  simp only [is_possible, facts.mem_sure]
  grind

def place (move : layout.Move) : Facts goal (move :: placed) :=
  let ⟨sure, out, mem_sure, sound⟩ := facts
  { sure := sure.insert move
    out := tables.block out move
    mem_sure := by simp [mem_sure]
    sound := fun ⟨solved, within, misses⟩ other played out => by
      obtain ⟨has_move, within⟩ := List.cons_subset.1 within
      rcases tables.mem_block.1 out with clash | out
      · exact solved.1 _ has_move _ played clash ▸ .head _
      · exact .tail _ (sound ⟨solved, within, misses⟩ other played out) }

def bar (moves : layout.Position)
    (absent : ∀ solution, Counterexample goal placed solution → ∀ move ∈ solution, move ∉ moves) :
    Facts goal placed :=
  { facts with
    out := facts.out.insert_all moves
    sound := fun bad move played out => facts.sound bad move played
      ((MoveSet.mem_insert_all.1 out).resolve_left (absent _ bad move played)) }

end Facts

/-- A slot that every solution takes, with the moves that take it. -/
structure Requirement (layout : Layout) where
  slot : Slot layout.Cell layout.Label
  required : layout.board.is_requirement slot
  takers : layout.Position
  complete : ∀ move : layout.Move, move.takes slot → move ∈ takers

namespace Requirement
variable (tables : Tables layout)

def of_cell (cell : layout.Cell) : Requirement layout :=
  ⟨.filled cell, trivial, tables.board.labels.map (⟨cell, ·⟩), fun ⟨_, _⟩ => by
    simp +contextual [Move.takes]⟩

/-- `[-1, ...cell]` is a cell, and `[...name, label]` is a label in the unit of that name. -/
def read (json : Json) : Check (Requirement layout) := do
  match ← json.as_list with
  | .number (-1) :: cell => return of_cell tables (← layout.read_cell (.list cell))
  | numbers =>
    let label ← (numbers.getLastD .null).as_fin layout.side
    let name ← (Json.list numbers.dropLast).as_list_of Json.as_nat
    let some ⟨unit, is_unit⟩ := tables.units.get[name]? | throw "no such requirement"
    return ⟨.holds unit label, is_unit, unit.map (⟨·, label⟩), fun ⟨_, _⟩ => by
      simp +contextual [Move.takes]⟩

def read_all (json : Json) : Check (List (Requirement layout)) := do
  (← json.as_list).mapM (read tables)

theorem is_slot (requirement : Requirement layout) : layout.board.is_slot requirement.slot := by
  obtain ⟨_ | _, required, _⟩ := requirement
  · trivial
  · exact required.1

end Requirement

namespace Facts
variable (tables : Tables layout) (facts : Facts goal placed)

/-- The possible moves that meet a requirement. -/
def ways (requirement : Requirement layout) : layout.Position :=
  requirement.takers.filter facts.is_possible

theorem mem_ways {requirement : Requirement layout} (bad : Counterexample goal placed solution)
    (played : move ∈ solution) (takes : move.takes requirement.slot) :
    move ∈ facts.ways requirement :=
  List.mem_filter.2 ⟨requirement.complete move takes, facts.possible bad played⟩

theorem exists_way (bad : Counterexample goal placed solution) (requirement : Requirement layout) :
    ∃ way ∈ facts.ways requirement, way ∈ solution :=
  have ⟨way, played, takes⟩ := bad.solved.meets requirement.required
  ⟨way, facts.mem_ways bad played takes, played⟩

/-- A solution has an unused label in the move's cell. Swap it with the move's own. -/
theorem relabel {facts : Facts none placed}
    (unused : ∀ used ∈ placed, used.label ≠ move.label ∧
      ¬ facts.is_possible ⟨move.cell, used.label⟩)
    (refuted : Refuted none (move :: placed)) : Refuted none placed := by
  intro solution bad
  obtain ⟨label, played⟩ := bad.solved.fills move.cell
  have keeps := (renaming_preserves (board := layout.board)
    (.swap label move.label)).keeps_conflicts
  refine refuted _ ⟨keeps.is_solution bad.solved, List.cons_subset.2 ⟨?_, fun used old => ?_⟩,
    nofun⟩
  · exact List.mem_map.2 ⟨_, played, congrArg (Move.mk _) Permutation.swap_left⟩
  · obtain ⟨not_new, impossible⟩ := unused used old
    have not_old : used.label ≠ label := fun same => impossible (same ▸ facts.possible bad played)
    exact List.mem_map.2
      ⟨used, bad.within old, congrArg (Move.mk _) (Permutation.swap_other not_old not_new)⟩

/-- A Hall step: the moves that meet the needs use up as many covers. With too few covers that is
the end, and otherwise it bars the moves that waste more covers than are spare. -/
def count (needs covers : List (Requirement layout)) :
    Check (Proof (Refuted goal placed) ⊕ Facts goal placed) := do
  let hall : Hall layout.Cell layout.Label := ⟨needs.map (·.slot), covers.map (·.slot)⟩
  let ⟨inside⟩ ← require (∀ move ∈ needs.flatMap facts.ways, 0 ≤ hall.waste move)
    "a move escapes the Hall set"
  have bounds {solution} (bad : Counterexample goal placed solution) :
      0 ≤ hall.spare ∧ ∀ move ∈ solution, hall.waste move ≤ hall.spare := by
    refine hall.bounds bad.solved (List.forall_mem_map.2 fun need _ => need.required)
      (List.forall_mem_map.2 fun cover _ => cover.is_slot) fun move played => ?_
    by_cases meets : ∃ need ∈ needs, move.takes need.slot
    · obtain ⟨need, listed, takes⟩ := meets
      exact inside move (List.mem_flatMap.2 ⟨need, listed, facts.mem_ways bad played takes⟩)
    · have : hall.needs.countP move.takes = 0 := by simpa [hall] using meets
      simp [Hall.waste, this]
  if too_few : hall.spare < 0 then return .inl ⟨fun _ bad => Int.not_lt.2 (bounds bad).1 too_few⟩
  let wasteful := (covers.flatMap facts.ways).filter (hall.spare < hall.waste ·)
  return .inr <| facts.bar wasteful fun _ bad move played listed =>
    Int.not_lt.2 ((bounds bad).2 move played) (of_decide_eq_true (List.mem_filter.1 listed).2)

end Facts
end Sudoku.Finite
