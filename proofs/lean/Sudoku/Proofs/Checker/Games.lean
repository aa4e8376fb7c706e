import Sudoku.Statements.Games
import Sudoku.Proofs.Finite.Game
import Sudoku.Proofs.Finite.Grid
import Sudoku.Proofs.Finite.Turns
/-! # The boards and games of certificates are those of the other theorems -/
namespace Sudoku.Finite
variable {Cell Label : Type} [DecidableEq Cell] [DecidableEq Label] {board : Board Cell Label}

omit [DecidableEq Cell] [DecidableEq Label] in
theorem Game.sudoku_goes_on {turn position move} (allowed : board.allows position move) :
    ¬ Game.sudoku.is_over board turn position := fun ⟨_, stuck, _⟩ => stuck move allowed

/-- At its opponent's turn, a strategy that never loses wins before the free cells are used up. -/
theorem Strategy.wins_sudoku {strategy : Strategy Cell Label} {side : Side} {turn position}
    (free : List Cell) (covers : ∀ move, board.allows position move → move.cell ∈ free)
    (turns : (Game.sudoku.mover turn).other = side ∧ Game.sudoku.mover (turn + 1) = side)
    (safe : ∀ moves, strategy.answer board position moves ≠ .lost) :
    Game.sudoku.wins board side turn free.length position := by
  by_cases stuck : board.is_stuck position
  · exact .over ⟨stuck, turns.1.symm⟩
  have not_own : Game.sudoku.mover turn ≠ side := by
    rw [← turns.1]; cases Game.sudoku.mover turn <;> nofun
  refine .other_turn not_own (fun ⟨_, over, _⟩ => stuck over) fun move allowed => ?_
  have safe (later) := safe (move :: later)
  simp only [Strategy.answer, allowed, if_true] at safe
  split at safe
  · exact absurd rfl (safe [])
  next reply _ =>
  by_cases legal : board.allows (move :: position) reply
  · have := List.length_erase_of_mem (covers move allowed)
    have := List.length_pos_of_mem (covers move allowed)
    have again (turn) : Game.sudoku.mover (turn + 1 + 1) = Game.sudoku.mover turn := by
      simp [Game.mover, Game.sudoku, Nat.add_assoc]
    exact (Game.wins.own_turn reply turns.2 (Game.sudoku_goes_on legal) legal <|
      wins_sudoku (strategy := strategy) (free.erase move.cell) (covers_after covers)
        (by simpa only [again] using turns) (by simpa only [legal, if_true] using safe)).mono
          (by omega)
  · simp [legal] at safe
termination_by free.length

theorem Layout.share_groups_with {layout : Layout} {key} {a b : layout.Cell} :
    (∃ group ∈ layout.groups_with key, a ∈ group ∧ b ∈ group) ↔ key a = key b := by
  simp only [groups_with, share_groups_by List.mem_finRange, Fin.getElem_fin, Vector.getElem_ofFn]

theorem Layout.plain_share {n k} (a b : (plain n k).Cell) : (plain n k).board.share_a_group a b ↔
    let N := n * k
    a.val % N = b.val % N ∨ a.val / N % N = b.val / N % N ∨
      (a.val / N % N / n = b.val / N % N / n ∧ a.val % N / k = b.val % N / k) := by
  have groups : (plain n k).board.groups =
      (plain n k).lines 0 ++ ((plain n k).lines 1 ++ (plain n k).groups_with (plain n k).box) := by
    simp [Layout.board, families, List.range_succ]
  simp only [Board.share_a_group, groups, List.mem_append, or_and_right, exists_or, lines,
    share_groups_with]
  simp [coordinates, digits, box]

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

theorem game_solver_spoiler : Statement.game_solver_spoiler :=
  fun _ _ _ _ _ _ => Game.spoiler_wins_iff

theorem game_safe_strategy : Statement.game_safe_strategy := by
  intro Cell Label _ _ board strategy start safe
  have covers {position} (move : Move Cell Label) (_ : board.allows position move) :=
    board.mem_cells move.cell
  unfold Strategy.is_safe Strategy.play_against at safe
  cases opening : strategy.opening with
  | none => exact ⟨_, strategy.wins_sudoku _ covers ⟨rfl, rfl⟩ (by simpa [opening] using safe)⟩
  | some move =>
    by_cases allowed : board.allows start move
    · exact ⟨_, .own_turn move rfl (Game.sudoku_goes_on allowed) allowed
        (strategy.wins_sudoku _ covers ⟨rfl, rfl⟩ (by simpa [opening, allowed] using safe))⟩
    · simp [opening, allowed] at safe

theorem game_strategy_wins : Statement.game_strategy_wins := by
  intro _ _ _ board game side player turn moves memory position won
  induction won with
  | over won => exact .over won
  | own_turn own open_ some legal _ later =>
    obtain ⟨move, next, may⟩ := some
    exact .own_turn move own open_ (legal move next may) (later move next may)
  | other_turn other open_ _ later => exact .other_turn other open_ later

theorem game_one_winner : Statement.game_one_winner := by
  intro _ _ board game side turn a b position movers won lost
  have different : side ≠ side.other := by cases side <;> nofun
  induction won generalizing b with
  | @over _ _ position won =>
    cases lost with
    | over lost =>
      have : board.is_solution position → board.is_extendable position :=
        (⟨_, ·, List.Subset.refl _⟩)
      unfold Game.is_won_by at won lost
      split at won <;> simp only [*] at lost <;> grind
    | own_turn _ _ open_ | other_turn _ open_ => exact open_ ⟨_, won⟩
  | own_turn move own open_ allowed _ later =>
    cases lost with
    | over lost => exact open_ ⟨_, lost⟩
    | own_turn _ theirs => exact different (own.symm.trans theirs)
    | other_turn _ _ lost => exact later _ (lost move allowed)
  | other_turn other open_ _ later =>
    cases lost with
    | over lost => exact open_ ⟨_, lost⟩
    | own_turn move _ _ allowed lost => exact later move allowed _ lost
    | other_turn not_theirs => exact (movers _).elim other not_theirs

theorem layout_is_grid : Statement.layout_is_grid := by
  intro n k ⟨a, x⟩ ⟨b, y⟩ ⟨⟨r, c⟩, x'⟩ ⟨⟨r', c'⟩, y'⟩ _ ⟨at_a, is_x⟩ ⟨at_b, is_y⟩
  have row (r c : Fin (n * k)) : (r * (n * k) + c.val) / (n * k) % (n * k) = r := by
    rw [Nat.mul_comm, Nat.mul_add_div c.pos, Nat.div_eq_of_lt c.isLt]
    exact Nat.mod_eq_of_lt r.isLt
  have column (r c : Fin (n * k)) : (r * (n * k) + c.val) % (n * k) = c := by
    simp [Nat.mod_eq_of_lt]
  simp only [Move.row, Move.column] at at_a at_b is_x is_y
  have cells : a.val = b.val ↔ r.val = r'.val ∧ c.val = c'.val := by
    rw [at_a, at_b]
    exact ⟨fun same => ⟨by rw [← row r c, same, row], by rw [← column r c, same, column]⟩,
      fun same => by rw [same.1, same.2]⟩
  simp only [Board.conflict, flat_share, Layout.plain_share, Prod.mk.injEq, Fin.ext_iff, cells]
  simp only [at_a, at_b, is_x, is_y, row, column, or_left_comm]

end Sudoku.Theorem
