import Sudoku.Checker.Tables
import Sudoku.Definitions.Claims.Reader
/-! # Solutions as evidence -/
namespace Sudoku.Finite
open Check
variable {layout : Layout}

/-- A label for each cell, and none twice in a group. -/
structure Solution (layout : Layout) where
  labels : Vector layout.Label layout.size
  apart : ∀ group ∈ layout.board.groups, ∀ a ∈ group, ∀ b ∈ group, labels[a] = labels[b] → a = b

namespace Solution
variable (solution : Solution layout) {position : layout.Position} {move : layout.Move}

def moves : layout.Position := .ofFn fun cell => ⟨cell, solution.labels[cell]⟩

@[inline] def has (move : layout.Move) : Bool := solution.labels[move.cell] = move.label

@[simp] theorem has_iff : solution.has move ↔ move ∈ solution.moves := by
  obtain ⟨cell, label⟩ := move
  simp [moves, has]

theorem solved : layout.board.is_solution solution.moves := by
  refine ⟨?_, fun cell _ => ⟨_, List.mem_ofFn.2 ⟨cell, rfl⟩, rfl⟩⟩
  simp only [Board.is_legal, moves, List.mem_ofFn]
  rintro _ ⟨a, rfl⟩ _ ⟨b, rfl⟩ (same | ⟨same, group, listed, has_a, has_b⟩)
  · obtain rfl : a = b := same; rfl
  · obtain rfl := solution.apart group listed a has_a b has_b same; rfl

theorem extendable (within : position ⊆ solution.moves) : layout.board.is_extendable position :=
  ⟨_, solution.solved, within⟩

/-- Whether no two of these cells have the same label. -/
def are_apart (labels : Vector layout.Label layout.size) : List layout.Cell → Bool
  | [] => true
  | cell :: later =>
    let label := labels[cell]
    later.all (labels[·] ≠ label) && are_apart labels later

theorem of_are_apart {labels : Vector layout.Label layout.size} {group} :
    are_apart labels group → ∀ a ∈ group, ∀ b ∈ group, labels[a] = labels[b] → a = b := by
  induction group with
  | nil => simp
  | cons cell later shorter =>
    simp only [are_apart, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq]
    grind

def require_holds (position : layout.Position) : Check (Proof (position ⊆ solution.moves)) := do
  let ⟨all⟩ ← require (position.all solution.has) "a solution does not contain its position"
  return ⟨fun move listed => solution.has_iff.1 (List.all_eq_true.1 all move listed)⟩

variable (tables : Tables layout)

/-- Read a solution that is one list of labels. -/
def read (json : Json) : Check (Solution layout) := do
  let labels ← read_table layout.size (·.as_fin layout.side) json
  let ⟨apart⟩ ← require (tables.board.groups.all (are_apart labels)) "a solution repeats a label"
  return ⟨labels, fun group listed =>
    of_are_apart (List.all_eq_true.1 apart group (tables.board_eq ▸ listed))⟩

/-- The next line: a solution, row by row, that contains the position. -/
def next (position : layout.Position) :
    Check {solution : Solution layout // position ⊆ solution.moves} := do
  let rows ← (← Check.next).as_list_of Json.as_list
  insist (rows.all (·.length = layout.side)) "the solution has the wrong shape"
  let solution ← read tables (.list rows.flatten)
  let ⟨within⟩ ← solution.require_holds position
  return ⟨solution, within⟩

end Solution

@[simp] theorem mem_without {Move : Type} [DecidableEq Move] {position moves : List Move} {move} :
    move ∈ without position moves ↔ move ∈ position ∧ move ∉ moves := by simp [without]

/-- For each clue in turn, a solution that contains all the others but not that one. -/
def require_no_spare_clue (tables : Tables layout) (clues : layout.Position) :
    Check (Proof (∀ clue ∈ clues, ∃ solution,
      layout.board.is_solution solution ∧ without clues [clue] ⊆ solution ∧ clue ∉ solution)) :=
  each clues fun clue _ => do
    let ⟨solution, within⟩ ← Solution.next tables (without clues [clue])
    let ⟨lacks⟩ ← require (¬ solution.has clue)
      s!"nothing shows that {layout.spell [clue]} is needed"
    return ⟨_, solution.solved, within, by simpa using lacks⟩

end Sudoku.Finite
