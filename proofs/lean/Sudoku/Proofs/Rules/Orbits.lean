import Sudoku.Proofs.Finite.Symmetries
/-! # What the symmetries that fix a position make of some moves -/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- Whether two positions have the same moves. -/
def same_moves (a b : Position Cell Label) : Prop := a ⊆ b ∧ b ⊆ a

/-- Whether the position has a move in every cell. -/
def is_full (position : Position Cell Label) : Prop := ∀ cell, ∃ move ∈ position, move.cell = cell

/-- Whether these are symmetries of the board that take the position to itself. -/
def Board.all_fix (board : Board Cell Label) (symmetries : List (Symmetry Cell Label))
    (position : Position Cell Label) : Prop :=
  ∀ symmetry ∈ symmetries,
    symmetry.keeps_conflicts board board ∧ same_moves (position.map symmetry.of_move) position

/-- Some moves, their images under the symmetries, the images of those, and so on. -/
inductive unfolded (symmetries : List (Symmetry Cell Label)) (moves : Move Cell Label → Prop) :
    Move Cell Label → Prop
  | listed {move} : moves move → unfolded symmetries moves move
  | image {move symmetry} : symmetry ∈ symmetries → unfolded symmetries moves move →
    unfolded symmetries moves (symmetry.of_move move)

variable {board : Board Cell Label} {symmetries : List (Symmetry Cell Label)}
variable {position : Position Cell Label} {moves others : Move Cell Label → Prop}
variable {move : Move Cell Label}

/-- What holds of the moves, and passes from any move to its images, holds of all they reach. -/
theorem unfolded.within (reached : unfolded symmetries moves move)
    (first : ∀ move, moves move → others move)
    (closed : ∀ symmetry ∈ symmetries, ∀ move, others move → others (symmetry.of_move move)) :
    others move := by
  induction reached with
  | listed listed => exact first _ listed
  | image listed _ earlier => exact closed _ listed _ earlier

theorem unfolded.mono (reached : unfolded symmetries moves move)
    (more : ∀ move, moves move → others move) : unfolded symmetries others move :=
  reached.within (fun move listed => .listed (more move listed)) fun _ listed _ => .image listed

/-- Symmetries that fix a position take its legal moves to legal moves. -/
theorem unfolded.allowed (reached : unfolded symmetries moves move)
    (fix : board.all_fix symmetries position)
    (legal : ∀ move, moves move → board.allows position move) : board.allows position move :=
  reached.within legal fun _ listed _ allowed =>
    have ⟨keeps, _, onto⟩ := fix _ listed
    (keeps.allows_iff.2 allowed).mono onto

theorem same_moves.cons {a b : Position Cell Label} (same : same_moves a b) :
    same_moves (move :: a) (move :: b) :=
  ⟨List.cons_subset_cons _ same.1, List.cons_subset_cons _ same.2⟩

theorem same_moves.inverse {symmetry : Symmetry Cell Label} {image : Position Cell Label}
    (same : same_moves (position.map symmetry.of_move) image) :
    same_moves (image.map symmetry.inverse.of_move) position :=
  ⟨by simpa using List.map_subset symmetry.inverse.of_move same.2,
    by simpa using List.map_subset symmetry.inverse.of_move same.1⟩

theorem Board.is_extendable.is_legal (extendable : board.is_extendable position) :
    board.is_legal position :=
  have ⟨_, solved, within⟩ := extendable
  solved.1.mono within

theorem Symmetry.identity_keeps : keeps_conflicts ⟨.identity, .identity⟩ board board :=
  fun _ _ => .rfl

@[simp] theorem Symmetry.identity_of_move :
    of_move (⟨.identity, .identity⟩ : Symmetry Cell Label) = id := rfl

end Sudoku.Finite
