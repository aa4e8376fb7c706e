import Sudoku.Checker.Refute
import Sudoku.Checker.Solutions
import Sudoku.Checker.StandIns
import Std.Data.HashSet
/-!
# `minimum`: a position has no solution, and no smaller one is so

A position is *owed* if it must be shown to resist so many moves. Each owed position has a line,
level by level: its links to positions of the next level or, at the last, solutions for its moves.
-/
namespace Sudoku.Finite
open Check Board
variable {layout : Layout} (tables : Tables layout) (swaps : List (KnownSymmetry layout))

/-- Each legal move has the same stand-in as a move in one of these lists. -/
def require_stand_ins {clues : layout.Position} (first : StandIns clues)
    (lists : List layout.Position) :
    Check (Proof (∀ count, (∀ move ∈ lists.flatten, layout.board.Resists count (move :: clues)) →
      ∀ move, layout.board.allows clues move → layout.board.Resists count (move :: clues))) := do
  let covered := lists.foldl (List.foldl (·.insert <| first.of ·)) tables.nothing
  have mem_covered {move} :
      move ∈ covered ↔ (∃ other ∈ lists.flatten, move = first.of other) ∨ move ∈ tables.nothing :=
    (List.foldl_flatten ▸ MoveSet.mem_foldl (items := lists.flatten)
      fun some other => MoveSet.mem_insert (set := some) (move := first.of other) :)
  let ⟨all⟩ ← tables.require_of_legal clues (first.of · ∈ covered) "nothing stands for it"
  return ⟨fun count resist move allowed => by
    obtain ⟨other, listed, same⟩ :=
      (mem_covered.1 (of_decide_eq_true (all move allowed))).resolve_right tables.not_mem_nothing
    have resists : layout.board.Resists count (first.of move :: clues) :=
      same ▸ (first.alike other count).1 (resist other listed)
    exact (first.alike move count).2 resists⟩

/-- A next move, and a position that is as good as the one after it. -/
structure Link (clues : layout.Position) where
  move : layout.Move
  after : layout.Position
  alike : layout.board.Alike (move :: clues) after

/-- A position that resists one move more than all those that it leads to. -/
structure Linked (layout : Layout) where
  clues : layout.Position
  following : List layout.Position
  sound : ∀ count, (∀ next ∈ following, layout.board.Resists count next) →
    layout.board.Resists (count + 1) clues

/-- Keeps the symmetries that have been checked, since the same few serve many links. -/
abbrev Linking (layout : Layout) :=
  StateT (Std.HashMap (List (List Nat)) (KnownSymmetry layout)) Check

def read_shuffle (json : Json) : Linking layout (KnownSymmetry layout) := do
  let lines ← KnownSymmetry.read_lines layout json
  if let some known := (← get)[lines]? then return known
  let known ← KnownSymmetry.of_shuffle tables lines
  modify (·.insert lines known)
  return known

def read_linked : Linking layout (Linked layout) := do
  let line ← next
  let clues ← layout.read_moves (← line.field "class")
  let first := stand_ins tables swaps clues
  let blocked := tables.blocked clues
  let links : List (Link clues) ←
    (← (← line.field "links").as_list).mapM fun link => do
      let .list [move, lines] := link | throw "a link has the wrong shape"
      let move ← layout.read_move move
      insist (move ∉ blocked && first.of move = move) "a link's move is no legal stand-in"
      let known ← read_shuffle tables lines
      let after := (move :: clues).map known.apply
      have turned : layout.board.Alike (move :: clues) after :=
        .of_image known.keeps (known.apply_eq ▸ ⟨List.Subset.refl _, List.Subset.refl _⟩)
      return ⟨move, shape tables after, turned.trans (alike_shape tables after)⟩
  let ⟨linked⟩ ← require (links ≠ []) "a class has no link"
  let ⟨covered⟩ ← require_stand_ins tables first [links.map (·.move)]
  return ⟨clues, links.map (·.after), fun count later => by
    have each (link) (listed : link ∈ links) :=
      (link.alike count).2 (later _ (List.mem_map_of_mem listed))
    exact resists_succ ((each _ (List.head_mem linked)).extendable.mono (List.subset_cons_self _ _))
      (covered count (by simpa using each))⟩

/-- The solution, renamed to contain the clues. -/
def renamed (clues : layout.Position) (solution : Solution layout) :
    Check {moves // layout.board.is_solution moves ∧ clues ⊆ moves} := do
  let π := naming (clues.map fun clue => (solution.labels[clue.cell], clue.label))
  let names := Vector.ofFn π.apply
  let ⟨fits⟩ ← require (∀ clue ∈ clues, names[solution.labels[clue.cell]] = clue.label)
    s!"a solution that it uses does not complete {layout.spell clues}"
  return ⟨.ofFn fun cell => ⟨cell, names[solution.labels[cell]]⟩, by
      have := (renaming_preserves π).keeps_conflicts.is_solution solution.solved
      simpa [Solution.moves, names, Symmetry.of_move, Function.comp_def, Permutation.identity]
        using this,
    fun clue listed => List.mem_ofFn.2 ⟨clue.cell, by rw [fits clue listed]⟩⟩

/-- A line of the last level, with one move to come or none. -/
def read_completed (solutions : Array (Solution layout)) (count : Nat) (last : count ≤ 1)
    (line : Json) : Check {clues // layout.board.Resists count clues} := do
  let clues ← layout.read_moves (← line.field "class")
  let uses ← (← (← line.field "uses").as_list).mapM fun number =>
    item solutions number >>= renamed clues
  let some ⟨_, completes⟩ := uses.head? | throw s!"no solution completes {layout.spell clues}"
  match (dependent := true) count, last with
  | 0, _ => return ⟨clues, resists_zero ⟨_, completes⟩⟩
  | 1, _ =>
    let ⟨covered⟩ ← require_stand_ins tables (stand_ins tables swaps clues) (uses.map (·.val))
    return ⟨clues, resists_succ ⟨_, completes⟩ <| covered 0 fun _ listed =>
      have ⟨moves, is_used, played⟩ := List.mem_flatten.1 listed
      have ⟨⟨_, solved, within⟩, _, same⟩ := List.mem_map.1 is_used
      resists_zero ⟨_, solved, List.cons_subset.2 ⟨by rwa [← same] at played, within⟩⟩⟩

/-- The positions that are paid for have the shapes that are owed. -/
def require_paid (owed paid : List layout.Position) :
    Check (Proof (∀ count, (∀ clues ∈ paid, layout.board.Resists count clues) →
      ∀ clues ∈ owed, layout.board.Resists count clues)) := do
  let shapes := Std.HashSet.ofList (paid.map (shape tables))
  let ⟨all⟩ ← require (owed.all shapes.contains) "a class is still owed"
  return ⟨fun count resist clues listed => by
    obtain ⟨other, is_paid, rfl⟩ : ∃ other ∈ paid, shape tables other = clues := by
      simpa [shapes] using List.all_eq_true.1 all clues listed
    exact (alike_shape tables other count).1 (resist other is_paid)⟩

/-- Pay for the shapes that are owed with so many moves to come, and for the levels below. -/
def pay (count : Nat) (owed : List layout.Position) :
    Check (Proof (∀ clues ∈ owed, layout.board.Resists count clues)) := do
  let due := (Std.HashSet.ofList owed).size
  if last : count ≤ 1 then
    let mut solutions := #[]
    let mut paid : Array {clues // layout.board.Resists count clues} := #[]
    for _ in [:enough] do
      if paid.size = due then break
      let line ← next
      match ← line.optional "solutions" Json.as_list with
      | some lists => solutions ← lists.toArray.mapM (Solution.read tables)
      | none => paid := paid.push (← read_completed tables swaps solutions count last line)
    let ⟨settled⟩ ← require_paid tables owed (paid.toList.map (·.val))
    return ⟨settled count (List.forall_mem_map.2 fun entry _ => entry.property)⟩
  else
    let paid ← ((List.range due).mapM fun _ => read_linked tables swaps).run' {}
    let ⟨settled⟩ ← require_paid tables owed (paid.map (·.clues))
    let ⟨later⟩ ← pay (count - 1) (paid.flatMap (·.following))
    return ⟨settled count <| List.forall_mem_map.2 fun entry listed =>
      (by omega : count - 1 + 1 = count) ▸
        entry.sound _ fun next follows => later next (List.mem_flatMap.2 ⟨entry, listed, follows⟩)⟩

/-- First come a core of the position, and the steps that refute it. -/
def check_minimum (position start : layout.Position) :
    Check (Proof (Assertion.minimum position start).Holds) := do
  let ⟨legal, _⟩ ← tables.require_legal position
  let core ← layout.read_moves (← (← next).field "core")
  let ⟨has_start⟩ ← tables.require_part start position "the position must contain the start"
  let ⟨has_core⟩ ← tables.require_part core position "the position must contain the core"
  let ⟨_, distinct⟩ ← tables.require_legal start
  let ⟨refuted⟩ ← refute tables core
  let count := position.length - start.length - 1
  let ⟨resist⟩ ← only_if (start.length < position.length) fun _ => do
    insist (layout.size ≤ 4096) "the board has over 4096 cells"
    pay tables (if count = 0 then [] else Finite.swaps tables) count [shape tables start]
  return ⟨legal, has_start, mt (·.mono has_core) refuted, fun other legal within fewer => by
    obtain ⟨added, same⟩ := exists_added distinct within
    have := List.length_append ▸ same.length_eq
    have resists := (alike_shape tables start count).2 (resist (by omega) _ (.head _))
    exact (resists.later added (by omega) (legal.mono same.subset)).mono same.symm.subset⟩

end Sudoku.Finite
