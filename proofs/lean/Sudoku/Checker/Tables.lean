import Sudoku.Checker.Check
import Sudoku.Definitions.Claims.Layout
import Sudoku.Proofs.Finite.Positions
import Std.Data.HashMap
/-!
# Sets of moves, and what is worked out once for a board

`layout.board` lists its groups afresh whenever it is evaluated. So it appears only in types and
proofs, and the code that runs asks `Tables`.
-/
namespace Sudoku.Finite
variable {layout : Layout}

theorem Layout.number_lt (move : layout.Move) : layout.number move < layout.size * layout.side := by
  have := Nat.mul_le_mul_right layout.side (Nat.succ_le_of_lt move.cell.isLt)
  rw [Nat.succ_mul] at this
  unfold number
  omega

theorem Layout.number_inj {a b : layout.Move} : layout.number a = layout.number b ↔ a = b := by
  refine ⟨fun same => ?_, congrArg _⟩
  obtain ⟨c, x⟩ := a
  obtain ⟨d, y⟩ := b
  simp only [number] at same
  obtain rfl : x = y := Fin.ext (by simpa [Nat.mod_eq_of_lt] using congrArg (· % layout.side) same)
  obtain rfl : c = d := Fin.ext (Nat.eq_of_mul_eq_mul_right x.pos (by omega))
  rfl

/-- Read a move by its number, which counts from 1 in JSON. -/
def Layout.read_numbered (layout : Layout) (json : Json) : Read layout.Move := do
  let number ← json.as_fin (layout.size * layout.side)
  return ⟨⟨number / layout.side,
    Nat.div_lt_of_lt_mul (Nat.lt_of_lt_of_eq number.isLt (Nat.mul_comm ..))⟩,
    ⟨number % layout.side, Nat.mod_lt _ (Nat.pos_of_mul_pos_left number.pos)⟩⟩

instance : Hashable layout.Move := ⟨fun move => hash (layout.number move)⟩

def Layout.sorted (moves : layout.Position) : layout.Position :=
  moves.mergeSort (layout.number · ≤ layout.number ·)

@[simp] theorem Layout.mem_sorted {move} {moves : layout.Position} :
    move ∈ layout.sorted moves ↔ move ∈ moves := List.mem_mergeSort

/-- A set of moves, with one byte for each move of the board. -/
structure MoveSet (layout : Layout) where
  bytes : ByteArray
  size : bytes.size = layout.size * layout.side

namespace MoveSet
variable {set : MoveSet layout} {move other : layout.Move}

@[inline] def has (set : MoveSet layout) (move : layout.Move) : Bool :=
  set.bytes[layout.number move]'(set.size ▸ layout.number_lt move) != 0

instance : Membership layout.Move (MoveSet layout) := ⟨fun set move => set.has move⟩
@[inline] instance : Decidable (move ∈ set) := inferInstanceAs (Decidable (set.has move = true))

theorem mem_def : move ∈ set ↔ set.has move := .rfl

def empty (layout : Layout) : MoveSet layout :=
  ⟨⟨.replicate (layout.size * layout.side) 0⟩, Array.size_replicate⟩

@[inline] def insert (set : MoveSet layout) (move : layout.Move) : MoveSet layout :=
  ⟨set.bytes.set (layout.number move) 1 (set.size ▸ layout.number_lt move),
    (Array.size_set _).trans set.size⟩

theorem not_mem_empty : move ∉ empty layout := by
  simp [mem_def, has, empty, ByteArray.getElem_eq_getElem_data]

@[simp] theorem mem_insert : other ∈ set.insert move ↔ other = move ∨ other ∈ set := by
  simp only [mem_def, has, insert, ByteArray.getElem_eq_getElem_data, ByteArray.set,
    Array.getElem_set, Layout.number_inj]
  grind

/-- What a loop adds to a set is what its steps add. -/
theorem mem_foldl {α : Type} {step : MoveSet layout → α → MoveSet layout} {adds : α → Prop}
    (each : ∀ set item, other ∈ step set item ↔ adds item ∨ other ∈ set) {items : List α} :
    other ∈ items.foldl step set ↔ (∃ item ∈ items, adds item) ∨ other ∈ set := by
  induction items generalizing set with
  | nil => simp
  | cons item items shorter => rw [List.foldl_cons, shorter, each]; grind

def insert_all (set : MoveSet layout) (moves : layout.Position) : MoveSet layout :=
  moves.foldl (·.insert ·) set

@[simp] theorem mem_insert_all {moves} :
    other ∈ set.insert_all moves ↔ other ∈ moves ∨ other ∈ set :=
  (mem_foldl fun _ _ => mem_insert).trans (by simp)

end MoveSet

/-- For each cell, the groups that hold it. -/
def groups_of_cells {size : Nat} (groups : List (List (Fin size))) :
    Vector (List (List (Fin size))) size :=
  groups.foldr (init := .replicate size []) fun group table =>
    group.foldr (init := table) fun (cell : Fin size) table => table.set cell (group :: table[cell])

theorem mem_groups_of_cells {size : Nat} {groups group} {cell : Fin size} :
    group ∈ (groups_of_cells groups)[cell] ↔ group ∈ groups ∧ cell ∈ group := by
  have add (new) (cells : List (Fin size)) (table : Vector (List (List (Fin size))) size) :
      group ∈ (cells.foldr
        (fun (c : Fin size) table => table.set c (new :: table[c])) table)[cell] ↔
        (group = new ∧ cell ∈ cells) ∨ group ∈ table[cell] := by
    induction cells with
    | nil => simp
    | cons c cells shorter =>
      by_cases same : c = cell
      · subst same; simp only [Fin.getElem_fin] at shorter; simp [shorter]; grind
      · simpa [Vector.getElem_set, Fin.val_inj, same, Ne.symm same] using shorter
  unfold groups_of_cells
  induction groups with
  | nil => simp
  | cons new groups shorter =>
    exact (add new new _).trans ((or_congr_right shorter).trans (by grind))

/-- A group with as many cells as there are labels. -/
abbrev Layout.Unit (layout : Layout) := {group // group ∈ layout.board.groups ∧ group.Nodup ∧
  group.length = layout.board.labels.length}

/-- What evidence calls a group: its family, and then the coordinates that a line's cells share,
the place of a box from 0, or else a number from 1. -/
def Layout.name (layout : Layout) (family index : Nat) (cell : layout.Cell) : List Nat :=
  family ::
    if family < layout.dimensions then ((layout.coordinates cell).eraseIdx family).map (· + 1)
    else if family = layout.dimensions then layout.box cell
    else [index + 1]

def Layout.units (layout : Layout) (families : List (List (List layout.Cell)))
    (same : families = layout.families) : Std.HashMap (List Nat) layout.Unit := Id.run do
  let mut units := {}
  for (⟨groups, is_family⟩, family) in families.attach.zipIdx do
    for (⟨group, listed⟩, index) in groups.attach.zipIdx do
      if is_unit : group.length = layout.side ∧ group.Nodup then
        if let some cell := group.head? then
          units := units.insert (layout.name family index cell)
            ⟨group, List.mem_flatten_of_mem (same ▸ is_family) listed, is_unit.2,
              is_unit.1.trans List.length_finRange.symm⟩
  return units

/-- The board of a layout, in the forms that are quick to use. -/
structure Tables (layout : Layout) where
  board : Board layout.Cell layout.Label
  board_eq : board = layout.board
  groups_of : Vector (List (List layout.Cell)) layout.size
  mem_groups_of : ∀ {group} {cell : layout.Cell},
    group ∈ groups_of[cell] ↔ group ∈ layout.board.groups ∧ cell ∈ group
  units : Thunk (Std.HashMap (List Nat) layout.Unit)
  nothing : MoveSet layout
  not_mem_nothing : ∀ {move}, move ∉ nothing
  /-- Every move, in order. Most claims about a large board never ask for them. -/
  moves : Thunk layout.Position
  mem_moves : ∀ move, move ∈ moves.get

def Layout.tables (layout : Layout) : Tables layout :=
  let families := layout.families
  { board := ⟨.finRange _, .finRange _, families.flatten, List.mem_finRange, List.mem_finRange⟩
    board_eq := rfl
    groups_of := groups_of_cells families.flatten
    mem_groups_of := mem_groups_of_cells
    units := .mk fun _ => layout.units families rfl
    nothing := .empty layout
    not_mem_nothing := MoveSet.not_mem_empty
    moves := .mk fun _ => (List.finRange _).flatMap fun cell => (List.finRange _).map (⟨cell, ·⟩)
    mem_moves := fun ⟨cell, label⟩ => by simp [Thunk.get] }

namespace Tables
variable (tables : Tables layout) {set : MoveSet layout} {move other : layout.Move}
variable {moves position : layout.Position}

@[simp] theorem mem_labels (label) : label ∈ tables.board.labels := tables.board.mem_labels label
@[simp] theorem mem_cells (cell) : cell ∈ tables.board.cells := tables.board.mem_cells cell
attribute [simp] not_mem_nothing mem_moves

def set_of (moves : layout.Position) : MoveSet layout := tables.nothing.insert_all moves

@[simp] theorem mem_set_of : move ∈ tables.set_of moves ↔ move ∈ moves := by simp [set_of]

def share (a b : layout.Cell) : Bool := tables.groups_of[a].any (·.any (· = b))

@[simp] theorem share_iff {a b} : tables.share a b ↔ layout.board.share_a_group a b := by
  simp only [share, List.any_eq_true, tables.mem_groups_of, decide_eq_true_eq, Board.share_a_group]
  grind

@[inline] def conflict (a b : layout.Move) : Bool :=
  a.cell = b.cell || (a.label = b.label && tables.share a.cell b.cell)

@[simp] theorem conflict_iff : tables.conflict move other ↔ layout.board.conflict move other := by
  simp [conflict, Board.conflict]

/-- Add the moves that conflict with this one and pass the test. -/
@[inline] def add_rivals (test : layout.Move → Bool) (set : MoveSet layout) (move : layout.Move) :
    MoveSet layout :=
  let add (set : MoveSet layout) (rival) := if test rival then set.insert rival else set
  tables.groups_of[move.cell].foldl
    (fun set group => group.foldl (fun set cell => add set ⟨cell, move.label⟩) set)
    (tables.board.labels.foldl (fun set label => add set ⟨move.cell, label⟩) set)

theorem mem_add_rivals {test} : other ∈ tables.add_rivals test set move ↔
    (layout.board.conflict move other ∧ test other) ∨ other ∈ set := by
  have add (set : MoveSet layout) (rival) : other ∈ (if test rival then set.insert rival else set) ↔
      (other = rival ∧ test other) ∨ other ∈ set := by
    split <;> grind [MoveSet.mem_insert]
  simp only [add_rivals]
  rw [MoveSet.mem_foldl fun _ group =>
      MoveSet.mem_foldl (items := group) fun set cell => add set ⟨cell, move.label⟩,
    MoveSet.mem_foldl fun set label => add set ⟨move.cell, label⟩]
  obtain ⟨cell, label⟩ := other
  simp only [tables.mem_groups_of, Board.conflict, Board.share_a_group, Move.mk.injEq, mem_labels]
  grind

/-- Add the moves that conflict with this one, which is among them. -/
def block (set : MoveSet layout) (move : layout.Move) : MoveSet layout :=
  tables.add_rivals (fun _ => true) set move

@[simp] theorem mem_block :
    other ∈ tables.block set move ↔ layout.board.conflict move other ∨ other ∈ set := by
  simp [block, mem_add_rivals]

/-- The moves that are not legal in a position. -/
def blocked (position : layout.Position) : MoveSet layout :=
  position.foldl tables.block tables.nothing

@[simp] theorem mem_blocked :
    move ∈ tables.blocked position ↔ ¬ layout.board.allows position move := by
  rw [blocked, MoveSet.mem_foldl fun set move => tables.mem_block (set := set) (move := move)]
  simp [Board.allows]

def legal_moves (position : layout.Position) : layout.Position :=
  let blocked := tables.blocked position
  tables.moves.get.filter (· ∉ blocked)

@[simp] theorem mem_legal_moves :
    move ∈ tables.legal_moves position ↔ layout.board.allows position move := by
  simp [legal_moves]

/-- Whether each move in turn is legal, where these are blocked at first. -/
def can_play (blocked : MoveSet layout) : layout.Position → Bool
  | [] => true
  | move :: later => move ∉ blocked && can_play (tables.block blocked move) later

theorem legal_of_can_play (played : tables.can_play set moves) :
    layout.board.is_legal moves ∧ moves.Nodup ∧ ∀ move ∈ moves, move ∉ set := by
  induction moves generalizing set with
  | nil => exact ⟨nofun, .nil, nofun⟩
  | cons move later shorter =>
    simp only [can_play, Bool.and_eq_true, decide_eq_true_eq] at played
    obtain ⟨legal, distinct, free⟩ := shorter played.2
    simp only [mem_block, not_or] at free
    have allowed : layout.board.allows later move := fun _ listed => ((free _ listed).1 ·.symm)
    exact ⟨legal.play allowed, List.nodup_cons.2 ⟨allowed.not_mem, distinct⟩,
      List.forall_mem_cons.2 ⟨played.1, fun _ listed => (free _ listed).2⟩⟩

def require_legal (position : layout.Position) :
    Check (Proof (layout.board.is_legal position ∧ position.Nodup)) := do
  let ⟨played⟩ ← Check.require (tables.can_play tables.nothing position) "a position is illegal"
  return ⟨(tables.legal_of_can_play played).imp_right (·.1)⟩

def require_part (part whole : layout.Position) (reason : String) :
    Check (Proof (part ⊆ whole)) := do
  let set := tables.set_of whole
  let ⟨inside⟩ ← Check.require (∀ move ∈ part, move ∈ set) reason
  return ⟨fun _ listed => tables.mem_set_of.1 (inside _ listed)⟩

/-- Whether the position has a move in every cell. -/
def is_full (position : layout.Position) : Bool :=
  tables.board.cells.all fun cell => position.any (·.cell = cell)

theorem is_full_iff : tables.is_full position ↔ ∀ cell, ∃ move ∈ position, move.cell = cell := by
  simp [is_full]

/-- Every move that is legal in the position passes the test. -/
@[inline] def require_of_legal (position : layout.Position) (test : layout.Move → Bool)
    (reason : String) : Check (Proof (∀ move, layout.board.allows position move → test move)) := do
  let blocked := tables.blocked position
  let fails (move : layout.Move) := move ∉ blocked && !test move
  match found : tables.moves.get.find? fails with
  | some move => throw s!"{layout.spell [move]} is legal, and {reason}"
  | none => return ⟨fun move allowed => by
    simpa [fails, blocked, allowed] using List.find?_eq_none.1 found move (tables.mem_moves move)⟩

end Tables
end Sudoku.Finite
