import Sudoku.Checker.Strategies.Compiler
import Sudoku.Checker.Strategies.Requirements
import Sudoku.Checker.Strategies.Safety
/-! # States of a game that depend on the inputs of a circuit -/
namespace Sudoku.Finite
open Circuit Cases
variable {Input : Type} {layout : Layout} {inputs : Input → Bool} (tables : Tables layout)

/-- A position and a `Mind`. -/
structure Outline (Input : Type) (layout : Layout) where
  has : layout.Move → Gate Input
  filled : Thunk (Cases Input Nat)
  last_cell : Cases Input (Option layout.Cell)
  last_label : Cases Input (Option layout.Label)
  memory : String → Cases Input Value

structure Outline.Shows (inputs : Input → Bool) (outline : Outline Input layout)
    (state : State layout) : Prop where
  legal : layout.board.is_legal state.position
  has : ∀ move, (outline.has move).On inputs ↔ move ∈ state.position
  filled : Is inputs outline.filled.get (Finite.filled state.position)
  last_cell : Is inputs outline.last_cell (state.mind.last.map (·.cell))
  last_label : Is inputs outline.last_label (state.mind.last.map (·.label))
  memory : ∀ name, Is inputs (outline.memory name) (state.mind.memory.lookup name)

section
variable (has : layout.Move → Gate Input)

def is_empty_in (cell : layout.Cell) : Gate Input :=
  .all tables.board.labels fun label => (has ⟨cell, label⟩).negate

def count_in : Cases Input Nat :=
  tables.board.cells.foldr (init := known 0) fun cell later =>
    (pick (is_empty_in tables has cell) 0 1).bind fun more => later.apply (· + more)

def is_legal_in : Gate Input :=
  let exclusive (moves : layout.Position) :=
    Gate.at_most_one (moves.map fun move => (move, has move))
  let labels := tables.board.labels
  .both (.all tables.board.cells fun cell => exclusive (labels.map (⟨cell, ·⟩)))
    (.all tables.board.groups fun group => .all labels fun label =>
      exclusive (group.map (⟨·, label⟩)))

def is_solution_in : Gate Input :=
  (is_legal_in tables has).both (.all tables.requirements (.any · has))

variable {has} {position : layout.Position} (shows : ∀ move, (has move).On inputs ↔ move ∈ position)
include shows

theorem on_is_empty_in {cell} :
    (is_empty_in tables has cell).On inputs ↔ entry position cell = none := by
  simp [is_empty_in, shows, entry_eq_none]

theorem count_in_is : Is inputs (count_in tables has) (filled position) := by
  rw [count_in, filled, show tables.board.cells = .finRange _ by rw [tables.board_eq]; rfl]
  induction List.finRange layout.size with
  | nil => exact .known
  | cons cell cells shorter =>
    rw [List.countP_cons]
    refine Is.bind (Is.pick ?_ ?_) (shorter.apply _) <;> simp [on_is_empty_in tables shows]

theorem on_is_legal_in (legal : layout.board.is_legal position) :
    (is_legal_in tables has).On inputs := by
  simp only [is_legal_in, Gate.on_both, Gate.on_all, tables.board_eq]
  refine ⟨fun cell _ => ?_, fun group listed label _ => ?_⟩ <;> apply Gate.on_at_most_one <;>
    simp only [List.forall_mem_map, shows]
  · exact fun _ _ _ _ a b => legal _ a _ b (.inl rfl)
  · exact fun _ here _ there a b => legal _ a _ b (.inr ⟨rfl, group, listed, here, there⟩)

theorem on_is_solution_in (solved : layout.board.is_solution position) :
    (is_solution_in tables has).On inputs := by
  simpa [is_solution_in, on_is_legal_in tables shows solved.1, shows]
    using tables.meets_requirements solved

end

def Outline.named (outline : Outline Input layout) (name : String) : Cases Input Value :=
  if name = "filled" then outline.filled.get.apply fun count : Nat => some (count : Int)
  else (outline.memory name).bind fun
    | some value => known (some value)
    | none =>
      if name = "x" then outline.last_label.apply fun label => some (label_number label)
      else outline.last_cell.apply fun cell => (layout.names cell none).lookup name

theorem Outline.Shows.named {outline : Outline Input layout} {state}
    (shows : outline.Shows inputs state) (name) :
    Is inputs (outline.named name) (state.view.named name) := by
  simp only [Outline.named, Mind.view]
  split
  · exact shows.filled.apply fun count : Nat => some (count : Int)
  refine (shows.memory name).bind ?_
  cases state.mind.memory.lookup name with
  | some value => exact .known
  | none =>
    dsimp only
    split
    · next same => exact (shows.last_label.apply _).to (by simp [Layout.names, same])
    · next other =>
      exact (shows.last_cell.apply _).to
        (by simp [Layout.names, List.lookup_cons, beq_false_of_ne other])

/-- An outline, with the gates that follow from it. Each is built once, if it is asked for. -/
structure Sketch (Input : Type) (layout : Layout) extends Outline Input layout where
  is_empty : layout.Cell → Gate Input
  scene : Scene Input layout

/-- `remembered` has the names of the memory. -/
def Outline.sketch (remembered : List String) (outline : Outline Input layout) :
    Sketch Input layout :=
  let ⟨cells, labels, groups, _, _⟩ := tables.board
  let has := Memo.of tables.moves.get outline.has
  let memory := Memo.of remembered outline.memory
  let outline := { outline with has := has.get, memory := memory.get }
  let is_empty := Memo.of cells (is_empty_in tables has.get)
  let lacks := Memo.of (groups.flatMap fun group => labels.map (group, ·)) fun (group, label) =>
    Gate.all group fun cell => (has.get ⟨cell, label⟩).negate
  let allows := Memo.of tables.moves.get fun move => Gate.conjoin <|
    is_empty.get move.cell :: tables.groups_of[move.cell].map fun group =>
      lacks.get (group, move.label)
  let entry := Memo.of cells fun cell =>
    (among (none :: labels.map some) (·.elim (is_empty.get cell) (has.get ⟨cell, ·⟩))).apply
      fun label => some (label_number label)
  let named := Memo.of (["filled", "r", "c", "x", "n", "k", "N"] ++ remembered) outline.named
  let boxes := layout.box_numbers
  { outline with
    is_empty := is_empty.get
    scene := ⟨named.get, entry.get, (boxes.get[·]), allows.get⟩ }

structure Sketch.Shows (inputs : Input → Bool) (sketch : Sketch Input layout)
    (state : State layout) : Prop extends sketch.toOutline.Shows inputs state where
  is_empty : ∀ cell, (sketch.is_empty cell).On inputs ↔ entry state.position cell = none
  scene : sketch.scene.Shows inputs state.view

theorem Outline.Shows.sketch {outline : Outline Input layout} {state remembered}
    (shows : outline.Shows inputs state) :
    (outline.sketch tables remembered).Shows inputs state := by
  have empty {cell} := on_is_empty_in tables shows.has (cell := cell)
  simp only [Outline.sketch, Memo.get_of]
  refine ⟨shows, fun _ => empty, shows.named, fun cell => ?_, Layout.box_numbers_eq, fun move => ?_⟩
  · refine Is.apply (value := entry state.position cell) (Is.among ?_ ?_) _
    · cases entry state.position cell <;> simp
    · rintro (_ | label) - <;> rw [eq_comm]
      · exact empty
      · exact (shows.has _).trans (entry_eq_some shows.legal).symm
  · simp only [Gate.on_conjoin, List.forall_mem_cons, List.forall_mem_map, Gate.on_all, empty,
      Gate.on_negate, shows.has, tables.mem_groups_of, entry_eq_none, Mind.view, decide_eq_true_eq]
    constructor
    · rintro ⟨empty, free⟩ ⟨cell, label⟩ played (same | ⟨same, group, listed, here, there⟩)
      · exact empty label (same ▸ played)
      · exact free group ⟨listed, there⟩ cell here (same ▸ played)
    · exact fun allowed => ⟨fun _ played => allowed _ played (.inl rfl),
        fun group ⟨listed, there⟩ _ here played =>
          allowed _ played (.inr ⟨rfl, group, listed, here, there⟩)⟩

namespace Sketch
variable (sketch : Sketch Input layout)

def is_stuck : Gate Input := .all tables.moves.get fun move => (sketch.scene.allows move).negate

def is_lost (claim : StrategyClaim layout) (turn : Nat) : Gate Input :=
  match claim.aim with
  | .last_move => .never
  | .no_move => if claim.is_own turn then .never else sketch.is_stuck tables
  | .solution => .any tables.board.cells fun cell => (sketch.is_empty cell).both <|
    .all tables.board.labels fun label => (sketch.scene.allows ⟨cell, label⟩).negate
  | .no_solution => .all tables.board.cells fun cell => (sketch.is_empty cell).negate

/-- The position after the one move that `plays` is on for. -/
def after (plays : layout.Move → Gate Input) : Outline Input layout :=
  { sketch.toOutline with
    has := fun move => (plays move).either (sketch.has move)
    filled := sketch.filled.map (·.apply (· + 1)) }

variable {sketch} {state : State layout} (shows : sketch.Shows inputs state)
include shows

theorem Shows.allows {move} :
    (sketch.scene.allows move).On inputs ↔ layout.board.allows state.position move :=
  (shows.scene.allows move).trans decide_eq_true_iff

theorem Shows.is_stuck :
    (sketch.is_stuck tables).On inputs ↔ layout.board.is_stuck state.position := by
  simp [Sketch.is_stuck, shows.allows, Board.is_stuck]

theorem Shows.is_lost {claim : StrategyClaim layout} {turn}
    (same : claim.is_own turn = claim.is_own state.turn) :
    (sketch.is_lost tables claim turn).On inputs ↔ claim.IsLost state := by
  unfold Sketch.is_lost StrategyClaim.IsLost
  cases claim.aim <;> dsimp only
  · simp
  · rw [same]; split <;> simp [shows.is_stuck, *]
  · simp [has_dead_cell, shows.is_empty, shows.allows]
  · simp [is_filled_in, shows.is_empty]

theorem Shows.after {plays move turn} (allowed : layout.board.allows state.position move)
    (only : ∀ other, (plays other).On inputs ↔ other = move) :
    (sketch.after plays).Shows inputs ⟨turn, move :: state.position, state.mind⟩ :=
  { shows.toShows with
    legal := shows.legal.play allowed
    has := by simp [Sketch.after, only, shows.has]
    filled := (shows.filled.apply _).to (filled_cons allowed).symm }

end Sketch
end Sudoku.Finite
