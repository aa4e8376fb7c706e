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

namespace KnownSymmetry

@[inline] def apply (known : KnownSymmetry layout) (move : layout.Move) : layout.Move :=
  ⟨known.cells[move.cell], known.labels[move.label]⟩

theorem apply_eq (known : KnownSymmetry layout) : known.apply = known.symmetry.of_move :=
  funext fun move => (known.tabulated move).symm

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
    return ⟨symmetry, keeps, cells, labels,
      by simp [symmetry, Symmetry.of_move, cells_eq, labels_eq]⟩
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

/-- Find the images of this move under the symmetries that are `left`, then those of the moves that
are `due`, and so on. A move is `seen` from when it is first due. -/
def spread : (fuel : Nat) → (seen : MoveSet layout) → (move : layout.Move) →
    (left : List (KnownSymmetry layout)) → (due found : layout.Position) → layout.Position
  | fuel + 1, seen, move, known :: left, due, found =>
    if known.apply move ∈ seen then spread fuel seen move left due found
    else spread fuel (seen.insert (known.apply move)) move left (known.apply move :: due) found
  | fuel + 1, seen, move, [], next :: due, found =>
    spread fuel seen next symmetries due (move :: found)
  | _, _, move, _, _, found => move :: found

/-- The moves without their repeats. -/
def once (seen : MoveSet layout) (found : layout.Position) : layout.Position → layout.Position
  | [] => found
  | move :: later =>
    if move ∈ seen then once seen found later else once (seen.insert move) (move :: found) later

theorem mem_once {seen found moves} {move : layout.Move} :
    move ∈ once seen found moves → move ∈ found ∨ move ∈ moves := by
  fun_induction once seen found moves <;> grind

/-- The moves and all their images. -/
def orbits (moves : layout.Position) : layout.Position :=
  match once tables.nothing [] moves with
  | [] => []
  | first :: due =>
    spread symmetries enough (tables.set_of (first :: due)) first symmetries due []

theorem unfolded_of_mem_orbits {moves move} (listed : move ∈ orbits tables symmetries moves) :
    unfolded (symmetries.map (·.symmetry)) (· ∈ moves) move := by
  let Reached := unfolded (symmetries.map (·.symmetry)) (· ∈ moves)
  have grows (fuel seen current left due found) (known : left ⊆ symmetries)
      (reached : ∀ move, move = current ∨ move ∈ due ∨ move ∈ found → Reached move) :
      move ∈ spread symmetries fuel seen current left due found → Reached move := by
    fun_induction spread symmetries fuel seen current left due found with
    | case1 _ _ _ _ _ _ _ _ later => exact later (List.cons_subset.1 known).2 reached
    | case2 _ _ current turn _ _ _ _ later =>
      have : Reached (turn.apply current) :=
        turn.apply_eq ▸ .image (List.mem_map_of_mem (known (.head _))) (reached _ (.inl rfl))
      exact later (List.cons_subset.1 known).2 (by grind)
    | case3 _ _ _ _ _ _ later => exact later (List.Subset.refl _) (by grind)
    | case4 => grind
  unfold orbits at listed
  split at listed
  · cases listed
  · next first due distinct =>
    refine grows _ _ _ _ _ _ (List.Subset.refl _) (fun other due => .listed ?_) listed
    have := mem_once (seen := tables.nothing) (found := []) (moves := moves) (move := other)
    grind

/-- Up to symmetry, each legal move is one of these. -/
def require_covered (position moves : layout.Position) :
    Check (Proof (∀ move, layout.board.allows position move →
      unfolded (symmetries.map (·.symmetry)) (· ∈ moves) move)) := do
  let covered := tables.set_of (orbits tables symmetries moves)
  let ⟨all⟩ ← tables.require_of_legal position (· ∈ covered) "has no answer"
  return ⟨fun move allowed =>
    unfolded_of_mem_orbits tables symmetries (by simpa [covered] using all move allowed)⟩

/-- The claims about games are for boards with no more moves than this. -/
def require_small (layout : Layout) : Check Unit :=
  insist (layout.size * layout.side ≤ 2 ^ 15) "the board has too many moves"

end Sudoku.Finite
