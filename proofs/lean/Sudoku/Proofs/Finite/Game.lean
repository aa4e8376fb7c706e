import Sudoku.Statements.Finite
import Sudoku.Proofs.Finite.Symmetries
/-! # The Sudoku game on any board: safe strategies win, pairings are safe, disguises do no harm -/
namespace Sudoku.Finite
variable {Cell Label : Type} [DecidableEq Cell] [DecidableEq Label]
variable {board : Board Cell Label} {strategy : Strategy Cell Label}
variable {start position final : Position Cell Label}

omit [DecidableEq Label] in
/-- If a list has the cell of every legal move, a round strikes the opponent's cell off it. -/
theorem covers_after {free : List Cell} {move reply : Move Cell Label}
    (covers : ∀ next, board.allows position next → next.cell ∈ free) (next : Move Cell Label)
    (still : board.allows (reply :: move :: position) next) : next.cell ∈ free.erase move.cell :=
  have ⟨no_clash, before⟩ := Board.allows_cons.1 (Board.allows_cons.1 still).2
  (List.mem_erase_of_ne fun same => no_clash (.inl same.symm)).2 (covers next before)

namespace Strategy

/-- Each of the opponent's moves uses up one of the cells that were free. -/
theorem length_le_of_going {moves : List (Move Cell Label)} (free : List Cell)
    (covers : ∀ move, board.allows position move → move.cell ∈ free)
    (going : strategy.answer board position moves = .going final) : moves.length ≤ free.length := by
  fun_induction answer strategy board position moves generalizing free with
  | case1 => exact Nat.zero_le _
  | case3 position move later allowed reply _ _ shorter =>
    have was_free := covers move allowed
    have := shorter (free.erase move.cell) (covers_after covers) going
    have := List.length_erase_of_mem was_free
    have := List.length_pos_of_mem was_free
    rw [List.length_cons]
    omega
  | _ => cases going

/-- A game cannot last more turns than there are cells, and a safe strategy has not lost it. -/
theorem is_safe.and_wins (safe : strategy.is_safe board start) :
    strategy.is_safe board start ∧ strategy.wins board start := by
  refine ⟨safe, fun opponent => ⟨board.cells.length + 1, ?_⟩⟩
  match outcome : strategy.play_against board _ start with
  | .won => rfl
  | .lost => exact absurd outcome (safe _)
  | .going final =>
    unfold play_against at outcome
    split at outcome
    · have := length_le_of_going board.cells (fun _ _ => board.mem_cells _) outcome
      rw [List.length_map, List.length_range] at this
      omega
    · cases outcome

/-- A strategy is safe if it can always answer so as to restore an invariant. -/
theorem is_safe.of_invariant (invariant : Position Cell Label → Prop)
    (opens : ∀ opening ∈ strategy.opening, board.allows start opening)
    (at_first : invariant (strategy.opening.toList ++ start))
    (restores : ∀ position move, invariant position → board.allows position move →
      ∃ reply, strategy.reply move = some reply ∧ board.allows (move :: position) reply ∧
        invariant (reply :: move :: position)) :
    strategy.is_safe board start := by
  intro moves
  rw [play_against, if_pos opens]
  generalize strategy.opening.toList ++ start = position at at_first
  induction moves generalizing position with
  | nil => nofun
  | cons move later shorter =>
    by_cases allowed : board.allows position move
    · obtain ⟨reply, given, legal, again⟩ := restores position move at_first allowed
      simpa only [answer, allowed, given, legal, if_true] using shorter _ again
    · simp [answer, allowed]

end Strategy

/-- The pairing theorem. The position is its own image at each of the opponent's turns. So if an
earlier move conflicted with the reply, its image would have barred the opponent's move. -/
theorem pairing_is_safe {cells : Cell → Cell} {labels : Label → Label}
    {opening : Option (Move Cell Label)}
    (swaps_cells : is_involution cells) (swaps_labels : is_involution labels)
    (keeps_groups : ∀ c d, board.share_a_group c d → board.share_a_group (cells c) (cells d))
    (opens : ∀ move ∈ opening, board.allows start move)
    (symmetric : ∀ move ∈ opening.toList ++ start,
      ⟨cells move.cell, labels move.label⟩ ∈ opening.toList ++ start)
    (apart : ∀ move, board.allows (opening.toList ++ start) move →
      ¬ board.conflict move ⟨cells move.cell, labels move.label⟩) :
    (pairing cells labels opening).is_safe board start := by
  let image (move : Move Cell Label) : Move Cell Label := ⟨cells move.cell, labels move.label⟩
  have twice (move) : image (image move) = move := by
    simp only [image, swaps_cells _, swaps_labels _]
  have keeps {a b} : board.conflict a b → board.conflict (image a) (image b) :=
    Or.imp (congrArg cells) (And.imp (congrArg labels) (keeps_groups _ _))
  refine .of_invariant (fun p => opening.toList ++ start ⊆ p ∧ ∀ move ∈ p, image move ∈ p)
    opens ⟨List.Subset.refl _, symmetric⟩ ?_
  intro position move ⟨grown, own_image⟩ allowed
  refine ⟨image move, rfl, Board.allows_cons.2 ⟨apart move (allowed.mono grown), ?_⟩, ?_, ?_⟩
  · exact fun earlier played clash => allowed _ (own_image _ played) (twice move ▸ keeps clash)
  · exact fun _ early => .tail _ (.tail _ (grown early))
  · simp only [List.forall_mem_cons, twice]
    exact ⟨.tail _ (.head _), .head _, fun _ played => .tail _ (.tail _ (own_image _ played))⟩

/-- The disguise loses the image of a game only if the strategy loses that game. -/
theorem conjugate_lost {symmetry : Symmetry Cell Label}
    (keeps : symmetry.keeps_conflicts board board) (moves : List (Move Cell Label)) :
    (conjugate strategy symmetry).answer board (position.map symmetry.of_move)
      (moves.map symmetry.of_move) = .lost → strategy.answer board position moves = .lost := by
  have replies (move) : (conjugate strategy symmetry).reply (symmetry.of_move move) =
      (strategy.reply move).map symmetry.of_move := by simp [conjugate]
  induction moves generalizing position with
  | nil => nofun
  | cons move later shorter =>
    rw [List.map_cons, Strategy.answer, Strategy.answer, replies]
    by_cases allowed : board.allows position move
    · rw [if_pos allowed, if_pos (keeps.allows_iff.2 allowed)]
      cases strategy.reply move with
      | none => exact id
      | some reply =>
        simp only [Option.map_some, ← List.map_cons, keeps.allows_iff]
        split
        · exact shorter
        · exact id
    · simp [allowed, keeps.allows_iff]

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

theorem safe_wins : Statement.safe_wins := fun _ _ _ _ _ _ _ safe => safe.and_wins.2

theorem disguised_mirror : Statement.disguised_mirror := by
  intro Cell Label _ _ board strategy symmetry safe preserves
  refine Strategy.is_safe.and_wins fun moves lost => safe (moves.map symmetry.inverse.of_move) ?_
  rw [Strategy.play_against, if_pos fun _ _ => Board.allows_nil] at lost ⊢
  apply conjugate_lost preserves.keeps_conflicts
  simpa [conjugate, Option.toList_map] using lost

end Sudoku.Theorem
