import Sudoku.Checker.Tables
import Sudoku.Definitions.Claims.Reader
import Sudoku.Proofs.Rules.Orbits
/-!
# Symmetries as evidence

A symmetry is a line `{"axes": [2, 1], "lines": [rows, columns], "labels": [...]}`. It reorders a
cell's coordinates by `axes`, and then looks each up in its table.
-/
namespace Sudoku.Finite
open Check
variable {layout : Layout} (tables : Tables layout)

/-- Whether the images of a group's cells are a group. -/
@[specialize] def Tables.keeps_group (image : layout.Cell → layout.Cell) : List layout.Cell → Bool
  | [] => true
  | group@(first :: _) => tables.groups_of[image first].any fun other =>
    other.length = group.length && group.all fun cell => other.any (· = image cell)

theorem Tables.share_of_keeps_group {image group a b} (keeps : tables.keeps_group image group)
    (has_a : a ∈ group) (has_b : b ∈ group) : layout.board.share_a_group (image a) (image b) := by
  cases group with
  | nil => cases has_a
  | cons first later =>
    simp only [keeps_group, List.any_eq_true, tables.mem_groups_of, Bool.and_eq_true,
      List.all_eq_true, decide_eq_true_eq, exists_eq_right] at keeps
    obtain ⟨other, ⟨listed, _⟩, _, into⟩ := keeps
    exact ⟨other, listed, into a has_a, into b has_b⟩

def Permutation.of_table {size : Nat} (table : Vector (Fin size) size) :
    Read {π : Permutation (Fin size) // π.apply = (table[·])} :=
  let all := List.finRange size
  let back := all.foldl (init := table) fun back (i : Fin size) => back.set (table.get i) i
  if inverse : ∀ i ∈ all, back[table[i]] = i ∧ table[back[i]] = i then
    pure ⟨⟨(table[·]), (back[·]), fun i => (inverse i (List.mem_finRange i)).1,
      fun i => (inverse i (List.mem_finRange i)).2⟩, rfl⟩
  else throw "a symmetry's table is no permutation"

/-- A symmetry of the board, with the tables that apply it quickly. -/
structure KnownSymmetry (layout : Layout) where
  symmetry : Symmetry layout.Cell layout.Label
  keeps : symmetry.keeps_conflicts layout.board layout.board
  cells : Vector layout.Cell layout.size
  labels : Vector layout.Label layout.side
  tabulated : ∀ move, symmetry.of_move move = ⟨cells[move.cell], labels[move.label]⟩
  cells_back : Vector layout.Cell layout.size
  labels_back : Vector layout.Label layout.side
  back : ∀ move, symmetry.inverse.of_move move = ⟨cells_back[move.cell], labels_back[move.label]⟩

namespace KnownSymmetry

@[inline] def apply (known : KnownSymmetry layout) (move : layout.Move) : layout.Move :=
  ⟨known.cells[move.cell], known.labels[move.label]⟩

theorem apply_eq (known : KnownSymmetry layout) : known.apply = known.symmetry.of_move :=
  funext fun move => (known.tabulated move).symm

@[inline] def undo (known : KnownSymmetry layout) (move : layout.Move) : layout.Move :=
  ⟨known.cells_back[move.cell], known.labels_back[move.label]⟩

theorem undo_eq (known : KnownSymmetry layout) : known.undo = known.symmetry.inverse.of_move :=
  funext fun move => (known.back move).symm

/-- Check a symmetry. Axes and lines count from 0 here. -/
def of_lines (axes : List Nat) (lines : List (List Nat))
    (labels : Vector layout.Label layout.side) :
    Read (KnownSymmetry layout) := do
  let D := layout.dimensions
  Read.insist (axes.mergeSort = List.range D && lines.length = D &&
    lines.all (·.length = layout.side))
    "a symmetry's table has the wrong shape"
  -- Each coordinate of a cell adds its own term to the number of the image.
  let numbers := (List.range D).foldl (init := [0]) fun sums axis =>
    let place := axes.idxOf axis
    let stride := layout.side ^ (D - 1 - place)
    let terms := (lines.getD place []).map (· * stride)
    sums.flatMap fun sum => terms.map (sum + ·)
  let cells ← read_table layout.size (·.as_fin _) (.list (numbers.map (.number <| .ofNat <| · + 1)))
  let ⟨of_cells, cells_eq⟩ ← Permutation.of_table cells
  let ⟨of_labels, labels_eq⟩ ← Permutation.of_table labels
  if kept : tables.board.groups.all (tables.keeps_group (cells[·])) then
    let symmetry : Symmetry _ _ := ⟨of_cells, of_labels⟩
    have keeps : symmetry.keeps_conflicts layout.board layout.board :=
      .of_groups fun _ _ ⟨group, listed, has_a, has_b⟩ => cells_eq ▸
        tables.share_of_keeps_group
          (List.all_eq_true.1 kept group (tables.board_eq ▸ listed)) has_a has_b
    return {
      symmetry, keeps, cells, labels
      tabulated := by simp [symmetry, Symmetry.of_move, cells_eq, labels_eq]
      cells_back := .ofFn of_cells.undo
      labels_back := .ofFn of_labels.undo
      back := by simp [symmetry, Symmetry.of_move, Symmetry.inverse, Permutation.inverse] }
  else throw "a symmetry does not take groups to groups"

def read_lines (layout : Layout) (json : Json) : Read (List (List Nat)) :=
  json.as_list_of (·.as_list_of (Fin.val <$> ·.as_fin layout.side))

def read (line : Json) : Read (KnownSymmetry layout) := do
  let axes ← (← line.field "axes").as_list_of (Fin.val <$> ·.as_fin layout.dimensions)
  of_lines tables axes (← read_lines layout (← line.field "lines"))
    (← read_table _ (·.as_fin _) (← line.field "labels"))

end KnownSymmetry

/-- The symmetries so far. Each is checked when it is first used. -/
abbrev Symmetries (layout : Layout) := Array (Thunk (Read (KnownSymmetry layout)))

def Symmetries.cited (known : Symmetries layout) (number : Json) :
    Check (KnownSymmetry layout) := do
  (← item known number).get

/-- The symmetry that ends a list, if one does. -/
def Symmetries.optional (known : Symmetries layout) :
    List Json → Check (Option (KnownSymmetry layout))
  | [] => pure none
  | [number] => some <$> known.cited number
  | _ => throw "one symmetry at most is expected"

/-- Take in each line that is left. Those with `labels` are symmetries, for the others to cite. -/
@[specialize] def with_symmetries {α : Type} (state : α)
    (step : Symmetries layout → α → Json → Check α) : Check α :=
  Prod.snd <$> fold (#[], state) fun (known, state) line =>
    if (line.field? "labels").isSome then
      pure (known.push (.mk fun _ => KnownSymmetry.read tables line), state)
    else (known, ·) <$> step known state line

def require_same (a b : layout.Position) (reason : String) : Check (Proof (same_moves a b)) := do
  let ⟨into⟩ ← tables.require_part a b reason
  let ⟨onto⟩ ← tables.require_part b a reason
  return ⟨into, onto⟩

/-- That one position is the image of another, under this symmetry or none. -/
def require_image (position image : layout.Position) (reason : String) :
    Option (KnownSymmetry layout) → Check (Proof (∃ symmetry : Symmetry _ _,
      symmetry.keeps_conflicts layout.board layout.board ∧
        same_moves (position.map symmetry.of_move) image))
  | none => do
    let ⟨same⟩ ← require_same tables position image reason
    return ⟨_, Symmetry.identity_keeps, by simpa using same⟩
  | some known => do
    let ⟨same⟩ ← require_same tables (position.map known.apply) image reason
    return ⟨_, known.keeps, known.apply_eq ▸ same⟩

variable (symmetries : List (KnownSymmetry layout))

def require_fixed (position : layout.Position) :
    Check (Proof (layout.board.all_fix (symmetries.map (·.symmetry)) position)) := do
  let ⟨fixed⟩ ← each symmetries fun known _ =>
    require_same tables (position.map known.apply) position "a symmetry changes the position"
  return ⟨List.forall_mem_map.2 fun known listed =>
    ⟨known.keeps, known.apply_eq ▸ fixed known listed⟩⟩

/-- Visit the moves that are due and all their images, each once. -/
def spread : (fuel : Nat) → (seen : MoveSet layout) → (due found : layout.Position) →
    layout.Position
  | fuel + 1, seen, move :: due, found =>
    if move ∈ seen then spread fuel seen due found
    else
      let new := symmetries.filterMap fun known =>
        if known.apply move ∈ seen then none else some (known.apply move)
      spread fuel (seen.insert move) (new ++ due) (move :: found)
  | _, _, _, found => found

/-- Whether the symmetries take one of the moves to this one, in any number of steps. -/
abbrev Reaches (moves : layout.Position) : layout.Move → Prop :=
  unfolded (symmetries.map (·.symmetry)) (· ∈ moves)

theorem reaches_of_mem_spread {moves fuel seen due found move}
    (reached : ∀ move, move ∈ due ∨ move ∈ found → Reaches symmetries moves move) :
    move ∈ spread symmetries fuel seen due found → Reaches symmetries moves move := by
  fun_induction spread symmetries fuel seen due found with
  | case1 _ _ _ _ _ _ later => exact later (by grind)
  | case2 _ _ first due found _ new later =>
    refine later fun other listed => ?_
    by_cases is_new : other ∈ new
    · obtain ⟨known, is_known, same⟩ := List.mem_filterMap.1 is_new
      obtain rfl : known.apply first = other := by grind
      exact known.apply_eq ▸ .image (List.mem_map_of_mem is_known) (reached first (by simp))
    · exact reached other (by grind)
  | case3 => exact fun listed => reached _ (.inr listed)

/-- Exactly the moves and all their images. -/
def orbits (moves : layout.Position) :
    Check {all : layout.Position // ∀ move, move ∈ all ↔ Reaches symmetries moves move} := do
  let all := spread symmetries enough tables.nothing moves []
  let set := tables.set_of all
  let ⟨first, closed⟩ ← require ((∀ move ∈ moves, move ∈ set) ∧
    ∀ known ∈ symmetries, ∀ move ∈ all, known.apply move ∈ set) "an orbit is not closed"
  return ⟨all, fun _ =>
    ⟨reaches_of_mem_spread symmetries fun _ listed => .listed (by simpa using listed),
      fun reached => reached.within (by simpa [set] using first)
        (List.forall_mem_map.2 (by simpa [set, KnownSymmetry.apply_eq] using closed))⟩⟩

/-- Sweep to and fro over the moves that are `left`, covering each that is the image of a covered
one, until a sweep gains nothing. That asks much less than to spread all the covered moves. -/
def uncovered : (fuel : Nat) → (covered : MoveSet layout) → (left missed : layout.Position) →
    (has_gained : Bool) → layout.Position
  | fuel + 1, covered, move :: left, missed, has_gained =>
    if move ∈ covered || symmetries.any (·.undo move ∈ covered) then
      uncovered fuel (covered.insert move) left missed true
    else uncovered fuel covered left (move :: missed) has_gained
  | fuel + 1, covered, [], missed, true => uncovered fuel covered missed [] false
  | _, _, left, missed, _ => left ++ missed

theorem reaches_of_covered {moves fuel covered left missed has_gained move}
    (reached : ∀ move ∈ covered, Reaches symmetries moves move)
    (none : uncovered symmetries fuel covered left missed has_gained = []) :
    move ∈ left ∨ move ∈ missed → Reaches symmetries moves move := by
  fun_induction uncovered symmetries fuel covered left missed has_gained with
  | case1 _ covered first _ _ _ gained later =>
    have : Reaches symmetries moves first := by
      simp only [Bool.or_eq_true, List.any_eq_true, decide_eq_true_eq] at gained
      obtain old | ⟨known, is_known, old⟩ := gained
      · exact reached _ old
      · simpa [known.undo_eq] using
          (reached _ old).image (symmetry := known.symmetry) (List.mem_map_of_mem is_known)
    have := later (by grind [MoveSet.mem_insert]) none
    grind
  | case2 _ _ _ _ _ _ _ later | case3 _ _ _ later => have := later reached none; grind
  | case4 => simp_all

/-- Up to symmetry, each legal move is one of these. -/
def require_covered (position moves : layout.Position) :
    Check (Proof (∀ move, layout.board.allows position move → Reaches symmetries moves move)) :=
  match missed : uncovered symmetries enough (tables.set_of moves) (tables.legal_moves position)
    [] false with
  | move :: _ => throw s!"{layout.spell [move]} is legal, and has no answer"
  | [] => pure ⟨fun _ allowed => reaches_of_covered symmetries
      (fun _ listed => .listed (tables.mem_set_of.1 listed)) missed
      (.inl (tables.mem_legal_moves.2 allowed))⟩

/-- The claims about games are for boards with no more moves than this. -/
def require_small (layout : Layout) : Check Unit :=
  insist (layout.size * layout.side ≤ 2 ^ 15) "the board has too many moves"

end Sudoku.Finite
