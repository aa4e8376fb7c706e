import Sudoku.Proofs.Finite.RowFill.Endgame
import Sudoku.Proofs.Finite.RowFill.Fill
import Sudoku.Proofs.Finite.SolverSpoiler
/-! # Row-fill wins: the induction over a game, and the boards with tall boxes -/
namespace Sudoku.Finite
variable {N width : Nat}

namespace Row
variable {row : Row N} {hers : GridMove N} {moves : Nat}

/-- Row-fill wins from this row's position within so many moves. -/
abbrev Wins (row : Row N) (width : Nat) (to_move : Role) (moves : Nat) : Prop :=
  row.board.spoils (row_fill_wide N row.height width) to_move moves row.position

namespace InPlay
variable (play : row.InPlay width)
include play

/-- It is enough that, unless the row is blocked, he has options and each is legal and wins. -/
theorem his_turn
    (wins : ¬ row.is_blocked → row.options ≠ [] ∧ ∀ move ∈ row.options,
      row.board.allows row.position move ∧ (row.after move).Wins width .solver moves) :
    row.Wins width .spoiler (moves + 1) := by
  by_cases blocked : row.is_blocked
  · exact .spoiled (play.unextendable blocked)
  have follows : row_fill_wide N row.height width row.position = row.options := by
    simp only [row_fill_wide, play.began, ← play.boxes]
  obtain ⟨some, each⟩ := wins blocked
  rw [← follows] at some each
  exact .his_turn some (fun move option => (each move option).1) fun move option =>
    (each move option).2

/-- A block wins at once. -/
theorem wins_by_block (few : row.open_columns.length ≤ 2) (can : row.CanBlock) :
    row.Wins width .spoiler (moves + 1) := by
  refine play.his_turn fun unblocked => ?_
  have some := can.resolve_left unblocked
  rw [options, if_neg unblocked, if_neg (by omega), if_pos some]
  refine ⟨some, fun move option => ?_⟩
  obtain ⟨attack, blocked⟩ := List.mem_filter.1 option
  have allowed := (mem_attacks.1 attack).2.2
  exact ⟨allowed, .spoiled ((play.after allowed).unextendable (of_decide_eq_true blocked))⟩

/-- A fork wins with one more move. -/
theorem wins_after_fork (forked : row.is_forked) : row.Wins width .solver (moves + 1) := by
  have ⟨two, _, _, is_open, _⟩ := forked
  exact .her_turn (not_solved is_open) fun move allowed =>
    (play.after allowed).wins_by_block (two ▸ open_count_le) (fork_holds play forked allowed)

/-- If he can block or fork, he wins within two moves. -/
theorem wins_by_fork (few : row.open_columns.length ≤ 2) (can : row.CanBlock ∨ row.forks ≠ []) :
    row.Wins width .spoiler (moves + 2) := by
  by_cases can_block : row.CanBlock
  · exact play.wins_by_block few can_block
  refine play.his_turn fun unblocked => ?_
  rw [options, if_neg unblocked, if_neg (by omega), if_neg (mt .inr can_block)]
  refine ⟨can.resolve_left can_block, fun move option => ?_⟩
  obtain ⟨attack, forked⟩ := List.mem_filter.1 option
  have allowed := (mem_attacks.1 attack).2.2
  exact ⟨allowed, (play.after allowed).wins_after_fork (of_decide_eq_true forked)⟩

/-- With three columns open he fills, which closes one and restores the invariant. -/
theorem wins_by_fill (tidy : row.Tidy hers) (many : 3 ≤ row.open_columns.length)
    (later : ∀ fill, (row.after fill).InPlay width → (row.after fill).Tidy row.first →
      2 ≤ (row.after fill).open_columns.length →
      (row.after fill).open_columns.length < row.open_columns.length →
      (row.after fill).Wins width .solver moves) :
    row.Wins width .spoiler (moves + 1) := by
  refine play.his_turn fun unblocked => ?_
  obtain ⟨c, is_open⟩ := List.exists_mem_of_length_pos (l := row.open_columns) (by omega)
  rw [options, if_neg unblocked, if_pos many]
  refine ⟨fills_ne_nil unblocked is_open, fun move option => ?_⟩
  obtain ⟨c, x, rfl, prefers⟩ := prefers_of_fill play option
  have := (open_count_ge (row := row) (move := .of row.first.row c x)).1
  exact ⟨prefers.fits, later _ (play.after prefers.fits) (prefers.tidy play tidy) (by omega)
    (open_count_lt (play.of_fits prefers.fits).1)⟩

end InPlay

/-- From the invariant, with Solver to move, he needs no more moves than there are open columns. -/
theorem wins_when_tidy (room : Roomy row.band) (play : row.InPlay width) (tidy : row.Tidy row.first)
    (two : 2 ≤ row.open_columns.length) (enough : row.open_columns.length ≤ moves) :
    row.Wins width .solver moves := by
  induction moves generalizing row with
  | zero => omega
  | succ moves fewer =>
    obtain ⟨c, is_open⟩ := List.exists_mem_of_length_pos (l := row.open_columns) (by omega)
    refine .her_turn (not_solved is_open) fun hers allowed => ?_
    have next := play.after allowed
    have nearly := tidy.after play hers
    have no_more := open_count_le (row := row) (move := hers)
    obtain ⟨one_fewer, as_many⟩ := open_count_ge (row := row) (move := hers)
    rcases Nat.lt_trichotomy (row.after hers).open_columns.length 2 with one | two | many
    · have in_row := Classical.byContradiction fun off => absurd (as_many off) (by omega)
      exact next.wins_by_block (by omega) (one_open next nearly (.head _) in_row (by omega))
    · obtain ⟨moves, rfl⟩ : ∃ rest, moves = rest + 1 := ⟨moves - 1, by omega⟩
      exact next.wins_by_fork (by omega) (two_open next room nearly (.head _) two)
    · exact next.wins_by_fill nearly many fun fill play tidy two closed =>
        fewer room play tidy two (by omega)

end Row

/-- The row just after the first move of a game. -/
abbrev first_row (n k : Nat) (first : GridMove N) : Row N := ⟨flat N n k, n, [first], first⟩

theorem first_row_in_play (n k : Nat) (first : GridMove N) : (first_row n k first).InPlay k :=
  ⟨rfl, Board.is_legal_nil.play Board.allows_nil, rfl⟩

theorem first_row_open (n k : Nat) (first : GridMove N) :
    (first_row n k first).open_columns.length = N - 1 := by
  have : (first_row n k first).open_columns = (List.finRange N).erase first.column := by
    rw [(List.nodup_finRange N).erase_eq_filter]
    exact List.filter_congr fun c _ => by simp [bne, Bool.beq_eq_decide_eq, eq_comm]
  simp [this]

theorem row_fill_wide_wins {n k : Nat} (side : N = n * k) (large : 5 ≤ N) (wide : n ≤ k) :
    (flat N n k).spoils (row_fill_wide N n k) .solver (N - 1) [] ∧
    (flat N n k).spoils (row_fill_wide N n k) .spoiler N [] := by
  have room := roomy side large wide
  obtain ⟨M, rfl⟩ : ∃ M, N = M + 2 := ⟨N - 2, by omega⟩
  constructor
  · refine .her_turn (fun solved => (solved.fills (0, 0)).elim nofun) fun first _ => ?_
    have count := first_row_open n k first
    exact (first_row_in_play n k first).wins_by_fill (.at_first rfl) (by omega)
      fun fill play tidy two closed => Row.wins_when_tidy room play tidy two (by omega)
  · refine .his_turn (by simp [row_fill_wide, List.finRange_succ]) (fun _ _ => Board.allows_nil)
      fun first _ => ?_
    have count := first_row_open n k first
    exact Row.wins_when_tidy (row := first_row n k first) room (first_row_in_play n k first)
      (.at_first rfl) (by omega) (by omega)

/-- Swapping rows with columns. -/
def transposition : Symmetry (Square N) (Fin N) :=
  ⟨is_involution.permutation (swap := Prod.swap) fun _ => rfl, .identity⟩

theorem transposition_keeps (n k : Nat) :
    transposition.keeps_conflicts (flat N k n) (flat N n k) := by
  intro ⟨(r, c), x⟩ ⟨(r', c'), x'⟩
  refine (flat_conflict c r x c' r' x').trans (Iff.trans ?_ (flat_conflict r c x r' c' x').symm)
  grind

end Sudoku.Finite

namespace Sudoku.Theorem
open Sudoku.Finite

theorem spoiler_finite : Statement.spoiler_finite := by
  intro n k large
  unfold row_fill
  by_cases wide : n ≤ k
  · simpa only [wide, if_true] using row_fill_wide_wins rfl large wide
  · obtain ⟨solver_first, spoiler_first⟩ := row_fill_wide_wins (Nat.mul_comm n k) large (by omega)
    simp only [wide, if_false]
    exact ⟨solver_first.map (transposition_keeps n k), spoiler_first.map (transposition_keeps n k)⟩

end Sudoku.Theorem
