import Sudoku.Checker.Tables
import Sudoku.Definitions.Claims.Claim
import Sudoku.Proofs.Rules.Minimum
/-! # `maximal`: no legal move is left, and perhaps no smaller position is so -/
namespace Sudoku.Finite
open Check
variable {layout : Layout} (tables : Tables layout)

theorem Board.is_maximal.perm {a b : layout.Position} (maximal : layout.board.is_maximal a)
    (same : a.Perm b) : layout.board.is_maximal b :=
  ⟨maximal.1.mono same.symm.subset,
    fun cell is_cell label is_label allowed =>
      maximal.2 cell is_cell label is_label (allowed.mono same.subset)⟩

/-- No `spare` or fewer further moves, none of them `banned`, leave the position with no legal move.
Some further move must conflict with the pivot that the next line names: split on the least. -/
def cannot_end (spare : Nat) (position banned legal : layout.Position)
    (mem_legal : ∀ move, move ∈ legal ↔ layout.board.allows position move) :
    Check (Proof (∀ added : layout.Position, added.length ≤ spare →
      (∀ move ∈ banned, move ∉ added) → ¬ layout.board.is_maximal (added ++ position))) := do
  let ⟨not_over⟩ ← require (legal ≠ []) "a smaller position is maximal"
  match (dependent := true) spare with
  | 0 => return ⟨fun added few _ ⟨_, stuck⟩ => by
      obtain rfl := List.eq_nil_of_length_eq_zero (Nat.le_zero.1 few)
      exact stuck _ (layout.board.mem_cells _) _ (layout.board.mem_labels _)
        ((mem_legal _).1 (List.head_mem not_over))⟩
  | spare + 1 =>
    let pivot ← layout.read_move (← next)
    let ⟨allowed⟩ ← require (pivot ∈ legal) s!"{layout.spell [pivot]} is not legal in its case"
    let rivals := legal.filter fun move => tables.conflict move pivot && move ∉ banned
    let ⟨cases⟩ ← split rivals banned fun move banned =>
      cannot_end spare (move :: position) banned (legal.filter (¬ tables.conflict move ·))
        fun _ => by simp [mem_legal, Board.allows_cons, and_comm]
    return ⟨fun added few spared ⟨is_legal, stuck⟩ => by
      have blocked :=
        stuck pivot.cell (layout.board.mem_cells _) pivot.label (layout.board.mem_labels _)
      obtain ⟨rival, played, clash⟩ :
          ∃ rival ∈ added ++ position, layout.board.conflict rival pivot := by
        simpa only [Board.allows, Classical.not_forall, Classical.not_not, exists_prop]
          using blocked
      have new : rival ∉ position := fun old => (mem_legal _).1 allowed rival old clash
      have is_added := (List.mem_append.1 played).resolve_right new
      have is_rival : rival ∈ rivals := List.mem_filter.2
        ⟨(mem_legal _).2 (is_legal.allows (List.subset_append_right _ _) played new),
          by simpa [clash] using (spared rival · is_added)⟩
      obtain ⟨move, _, banned, chosen, spared, none⟩ :=
        cases (· ∈ added) spared ⟨rival, is_rival, is_added⟩
      have same : (added ++ position).Perm (added.erase move ++ move :: position) :=
        ((List.perm_cons_erase chosen).append_right _).trans List.perm_middle.symm
      exact none (added.erase move) (by rw [List.length_erase_of_mem chosen]; omega)
        (fun _ listed => mt List.mem_of_mem_erase (spared _ listed))
        (Board.is_maximal.perm ⟨is_legal, stuck⟩ same)⟩

def check_maximal (position start : layout.Position) (is_least : Bool) :
    Check (Proof (Assertion.maximal position start is_least).Holds) := do
  let ⟨legal, _⟩ ← tables.require_legal position
  let ⟨part⟩ ← tables.require_part start position "it does not contain the start"
  let ⟨_, distinct⟩ ← tables.require_legal start
  let ⟨stuck⟩ ← tables.require_of_legal position (fun _ => false) "so the position is not maximal"
  let ⟨least⟩ ← only_if (is_least ∧ start.length < position.length) fun _ => do
    let moves := tables.legal_moves start
    insist (moves.length ≤ 1024) "the start has over 1024 legal moves, the limit"
    cannot_end tables (position.length - start.length - 1) start [] moves fun _ =>
      tables.mem_legal_moves
  return ⟨⟨legal, fun _ _ _ _ allowed => nomatch stuck _ allowed⟩, part,
    fun asked other maximal within => Nat.le_of_not_lt fun fewer => by
      obtain ⟨added, same⟩ := exists_added distinct within
      have := List.length_append ▸ same.length_eq
      exact least ⟨asked, by omega⟩ added (by omega) nofun (maximal.perm same.symm)⟩

end Sudoku.Finite
