import Sudoku.Checker.Symmetries
import Sudoku.Proofs.Finite.Game
/-! # `pairing`: a strategy is safe, because its replies pair off the moves -/
namespace Sudoku.Finite
open Check

/-- Among the moves that are legal after the opening, let the reply to each be one of them, and not
conflict with it. If a pair rules out both moves of another or neither, that stays so. -/
theorem pairs_fall_together {Cell Label : Type} [DecidableEq Cell] [DecidableEq Label]
    {board : Board Cell Label} {cells labels opening start}
    (opens : ∀ move ∈ opening, board.allows start move)
    (swaps : is_involution cells ∧ is_involution labels) :
    let image (move : Move Cell Label) : Move Cell Label := ⟨cells move.cell, labels move.label⟩
    let legal := board.allows (opening.toList ++ start)
    (∀ move, legal move → legal (image move) ∧ ¬ board.conflict move (image move)) →
    (∀ a b, legal a → legal b → board.conflict a b →
      board.conflict a (image b) ∨ board.conflict (image a) (image b)) →
    (pairing cells labels opening).is_safe board start := by
  intro image legal replies together
  have twice (move) : image (image move) = move := by simp only [image, swaps.1 _, swaps.2 _]
  refine .of_invariant (fun position => opening.toList ++ start ⊆ position ∧
      ∀ move, board.allows position move → board.allows position (image move))
    opens ⟨List.Subset.refl _, fun move allowed => (replies move allowed).1⟩ ?_
  intro position move ⟨grown, paired⟩ allowed
  have ⟨reply_legal, apart⟩ := replies move (allowed.mono grown)
  refine ⟨image move, rfl, Board.allows_cons.2 ⟨apart, paired move allowed⟩,
    fun _ early => .tail _ (.tail _ (grown early)), fun other => ?_⟩
  simp only [Board.allows_cons]
  intro ⟨past_reply, past_move, still⟩
  have other_legal := (paired other still).mono grown
  have by_move := together move _ (allowed.mono grown) other_legal
  have by_reply := together _ _ reply_legal other_legal
  simp only [twice] at by_move by_reply
  exact ⟨fun clash => (by_reply clash).elim past_reply past_move,
    fun clash => (by_move clash).elim past_move past_reply, paired other still⟩

/-- The next line lists the pairs that the strategy swaps, with each item in one pair. -/
def require_swaps {size : Nat} (read : Json → Read (Fin size)) (image : Fin size → Fin size) :
    Check (Proof (is_involution image)) := do
  let pairs ← (← next).as_list_of (·.as_list_of read)
  let fits : List (Fin size) → Bool
    | [a, b] => image a = b && image b = a
    | _ => false
  let items := pairs.flatMap (·.eraseReps.map Fin.val)
  insist (pairs.all fits && items.mergeSort = List.range size) "the strategy pairs otherwise"
  let ⟨twice⟩ ← require (∀ item ∈ List.finRange size, image (image item) = item)
    "the strategy pairs otherwise"
  return ⟨fun item => twice item (List.mem_finRange item)⟩

variable {layout : Layout} (tables : Tables layout)

/-- Only complement opens, on an odd board, with the middle label in the centre. -/
def Replies.may_open : Replies layout → Option layout.Move → Bool
  | .tables .., _ => true
  | .complement, some move => move.cell.rev = move.cell && move.label.rev = move.label
  | .complement, none => layout.side % 2 = 0
  | .mirror, opening => opening.isNone

def check_pairing (position : layout.Position) (replies : Replies layout)
    (opening : Option layout.Move) :
    Check (Proof (Assertion.pairing position replies opening).Holds) := do
  let ⟨swaps_labels⟩ ← require_swaps (·.as_fin _) replies.label
  let ⟨swaps_cells⟩ ← require_swaps layout.read_cell replies.cell
  insist (replies.may_open opening) "the strategy opens otherwise"
  let ⟨legal, distinct⟩ ← tables.require_legal (opening.toList ++ position)
  let blocked := tables.blocked (opening.toList ++ position)
  let image (move : layout.Move) : layout.Move := ⟨replies.cell move.cell, replies.label move.label⟩
  let labels := tables.board.labels
  let ⟨replied⟩ ← require (∀ cell ∈ tables.board.cells, ∀ label ∈ labels,
    ⟨cell, label⟩ ∉ blocked → image ⟨cell, label⟩ ∉ blocked) "a move is legal, and its reply is not"
  let ⟨apart⟩ ← require (∀ cell ∈ tables.board.cells,
    cell = replies.cell cell ∨ tables.share cell (replies.cell cell) → ∀ label ∈ labels,
      ⟨cell, label⟩ ∉ blocked → ¬ tables.conflict ⟨cell, label⟩ (image ⟨cell, label⟩))
    "a legal move conflicts with its reply"
  let ⟨together⟩ ← require (∀ group ∈ tables.board.groups, ¬ tables.keeps_group replies.cell group →
    ∀ label ∈ labels, ∀ a ∈ group, ⟨a, label⟩ ∉ blocked → ∀ b ∈ group, ⟨b, label⟩ ∉ blocked →
      (tables.conflict ⟨a, label⟩ (image ⟨b, label⟩) ||
        tables.conflict (image ⟨a, label⟩) (image ⟨b, label⟩)))
    "a pair rules out just one move of another pair"
  return ⟨legal.mono (List.subset_append_right _ _), Strategy.is_safe.and_wins <| by
    simp only [blocked, labels, Tables.mem_blocked, Classical.not_not, Tables.mem_cells,
      Tables.mem_labels, Tables.conflict_iff, Tables.share_iff, Bool.or_eq_true, true_imp_iff]
      at replied apart together
    refine pairs_fall_together ?_ ⟨swaps_cells, swaps_labels⟩
      (fun move allowed => ⟨replied _ _ allowed, fun clash =>
        apart _ (clash.imp_right And.right) _ allowed clash⟩) ?_
    · rintro move ⟨⟩
      exact legal.allows (List.subset_cons_self _ _) (.head _) (List.nodup_cons.1 distinct).1
    · rintro ⟨a, label⟩ ⟨b, _⟩ legal_a legal_b (same | ⟨⟨⟩, group, listed, has_a, has_b⟩)
      · exact .inr (.inl (congrArg replies.cell same))
      · by_cases kept : tables.keeps_group replies.cell group
        · exact .inr (.inr ⟨rfl, tables.share_of_keeps_group kept has_a has_b⟩)
        · exact together group
            (tables.board_eq ▸ listed) kept label a has_a legal_a b has_b legal_b⟩

end Sudoku.Finite
