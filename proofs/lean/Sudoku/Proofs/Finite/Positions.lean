import Sudoku.Definitions.Finite
import Sudoku.Proofs.Finite.Counting
/-! # Conflicts, legal positions and solutions, on any board -/
namespace Sudoku.Finite.Board
variable {Cell Label : Type} {board : Board Cell Label}
variable {a b move : Move Cell Label} {position part solution : Position Cell Label}

theorem share_a_group.symm {c d : Cell} : board.share_a_group c d → board.share_a_group d c :=
  fun ⟨group, listed, hc, hd⟩ => ⟨group, listed, hd, hc⟩

theorem conflict.symm : board.conflict a b → board.conflict b a :=
  Or.imp Eq.symm (And.imp Eq.symm share_a_group.symm)

theorem conflict_self (a : Move Cell Label) : board.conflict a a := .inl rfl

theorem allows_nil : board.allows [] move := nofun

theorem allows_cons :
    board.allows (a :: position) move ↔ ¬ board.conflict a move ∧ board.allows position move :=
  List.forall_mem_cons

theorem allows.mono (allowed : board.allows position move) (within : part ⊆ position) :
    board.allows part move :=
  fun earlier played => allowed earlier (within played)

theorem allows.not_mem (allowed : board.allows position move) : move ∉ position :=
  fun played => allowed move played (conflict_self move)

theorem is_legal_nil : board.is_legal [] := nofun

theorem is_legal.mono (legal : board.is_legal position) (within : part ⊆ position) :
    board.is_legal part :=
  fun a ha b hb => legal a (within ha) b (within hb)

/-- A legal move keeps a position legal. -/
theorem is_legal.play (legal : board.is_legal position) (allowed : board.allows position move) :
    board.is_legal (move :: position) := by
  intro a ha b hb clash
  rcases List.mem_cons.1 ha with rfl | old_a <;> rcases List.mem_cons.1 hb with rfl | old_b
  · rfl
  · exact absurd clash.symm (allowed b old_b)
  · exact absurd clash (allowed a old_a)
  · exact legal a old_a b old_b clash

/-- Each further move of a legal position is legal in a part of it. -/
theorem is_legal.allows (legal : board.is_legal position) (within : part ⊆ position)
    (played : move ∈ position) (new : move ∉ part) : board.allows part move :=
  fun earlier early clash => new (legal earlier (within early) move played clash ▸ early)

theorem is_solution.fills (solved : board.is_solution solution) (cell : Cell) :
    ∃ label, ⟨cell, label⟩ ∈ solution := by
  obtain ⟨move, played, rfl⟩ := solved.2 cell (board.mem_cells cell)
  exact ⟨move.label, played⟩

/-- As many cells as there are labels, if each two share a group, hold every label of a solution. -/
theorem is_solution.holds (solved : board.is_solution solution) {cells : List Cell}
    (shared : ∀ c ∈ cells, ∀ d ∈ cells, board.share_a_group c d) (distinct : cells.Nodup)
    (full : board.labels.length ≤ cells.length) (label : Label) :
    ∃ cell ∈ cells, ⟨cell, label⟩ ∈ solution :=
  every_hole_taken (fun cell label => ⟨cell, label⟩ ∈ solution) distinct
    (fun cell _ => (solved.fills cell).imp fun x played => ⟨board.mem_labels x, played⟩)
    (fun c hc d hd _ at_c at_d =>
      congrArg Move.cell (solved.1 _ at_c _ at_d (.inr ⟨rfl, shared c hc d hd⟩)))
    full (board.mem_labels label)

/-- A part of a solution, unless it is a solution itself, allows some further move of the whole. -/
theorem is_solution.next_move (solved : board.is_solution solution) (within : part ⊆ solution)
    (unsolved : ¬ board.is_solution part) : ∃ move ∈ solution, board.allows part move := by
  refine Classical.byContradiction fun none => unsolved ⟨solved.1.mono within, fun cell _ => ?_⟩
  obtain ⟨label, played⟩ := solved.fills cell
  exact ⟨⟨cell, label⟩, Classical.byContradiction fun new =>
    none ⟨_, played, solved.1.allows within played new⟩, rfl⟩

theorem is_extendable.mono (extendable : board.is_extendable position) (within : part ⊆ position) :
    board.is_extendable part :=
  extendable.imp fun _ => And.imp_right within.trans

end Sudoku.Finite.Board
