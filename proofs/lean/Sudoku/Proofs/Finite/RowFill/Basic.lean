import Sudoku.Definitions.FiniteRowFill
import Sudoku.Proofs.Finite.Solutions
/-! # Row-fill: open columns, missing labels, and the invariant -/
namespace Sudoku.Finite
variable {N : Nat}

/-- A partial matching of a finite set with itself leaves as many unmatched on each side. -/
theorem unmatched_le (matched : Fin N → Fin N → Prop)
    (single : ∀ a b b', matched a b → matched a b' → b = b') {left : List (Fin N)}
    (distinct : left.Nodup) (unmatched : ∀ a ∈ left, ∀ b, ¬ matched a b)
    {right : List (Fin N)} (complete : ∀ b, (∀ a, ¬ matched a b) → b ∈ right) :
    left.length ≤ right.length := by
  -- Seat each item of `left` on itself, and each b outside `right` on its partner.
  let others := (List.finRange N).filter (· ∉ right)
  have seats : (left.map Sum.inl ++ others.map Sum.inr).length ≤ (List.finRange N).length := by
    refine pigeonhole (fun p a => Sum.elim (· = a ∧ ∀ b, ¬ matched a b) (matched a) p) ?_ ?_ ?_
    · have : others.Nodup := (List.nodup_finRange N).filter _
      simpa [List.nodup_append, List.Nodup, List.pairwise_append, List.pairwise_map]
        using ⟨distinct, this⟩
    · simp only [List.forall_mem_append, List.forall_mem_map, List.mem_finRange, true_and]
      refine ⟨fun a listed => ⟨a, rfl, unmatched a listed⟩, fun b other => ?_⟩
      simpa using mt (complete b) (by simpa [others] using other)
    · rintro (a | b) - (a' | b') - seat <;> simp only [Sum.elim_inl, Sum.elim_inr] <;> grind
  have all : (List.finRange N).length ≤ (right ++ others).length :=
    (List.nodup_finRange N).length_le_of_subset fun b _ => by
      by_cases b ∈ right <;> simp [others, *]
  simp only [List.length_append, List.length_map] at seats all
  omega

namespace Row
variable {row : Row N} {move : GridMove N} {r c x r' c' x' : Fin N}

@[simp] theorem after_first : (row.after move).first = row.first := rfl
@[simp] theorem after_board : (row.after move).board = row.board := rfl
@[simp] theorem after_band : (row.after move).band = row.band := rfl
@[simp] theorem after_position : (row.after move).position = move :: row.position := rfl

theorem mem_open : c ∈ row.open_columns ↔
    ∀ e ∈ row.position, e.row = row.first.row → e.column ≠ c := by
  simp [open_columns]

theorem mem_missing : x ∈ row.missing_labels ↔
    ∀ e ∈ row.position, e.row = row.first.row → e.label ≠ x := by
  simp [missing_labels]

theorem open_after : c ∈ (row.after move).open_columns ↔
    (move.row = row.first.row → move.column ≠ c) ∧ c ∈ row.open_columns := by
  simp only [mem_open, after_position, after_first, List.forall_mem_cons]

theorem missing_after : x ∈ (row.after move).missing_labels ↔
    (move.row = row.first.row → move.label ≠ x) ∧ x ∈ row.missing_labels := by
  simp only [mem_missing, after_position, after_first, List.forall_mem_cons]

theorem allows_after : (row.after move).allows r c x ↔
    ¬ row.board.conflict move (.of r c x) ∧ row.allows r c x := Board.allows_cons

theorem open_nodup : row.open_columns.Nodup := (List.nodup_finRange N).filter _

theorem missing_nodup : row.missing_labels.Nodup := (List.nodup_finRange N).filter _

/-- No move opens a column. -/
theorem open_count_le : (row.after move).open_columns.length ≤ row.open_columns.length :=
  open_nodup.length_le_of_subset fun _ still => (open_after.1 still).2

/-- A move closes one column at most, and none unless it is in the row. -/
theorem open_count_ge :
    row.open_columns.length ≤ (row.after move).open_columns.length + 1 ∧
    (move.row ≠ row.first.row →
      row.open_columns.length ≤ (row.after move).open_columns.length) := by
  refine ⟨open_nodup.length_le_of_subset (l₂ := move.column :: _) fun c was_open => ?_,
    fun off => open_nodup.length_le_of_subset fun _ was_open =>
      open_after.2 ⟨(absurd · off), was_open⟩⟩
  rw [List.mem_cons, open_after]
  grind

/-- A move in the row's cell of an open column closes it. -/
theorem open_count_lt (is_open : c ∈ row.open_columns) :
    (row.after (.of row.first.row c x)).open_columns.length < row.open_columns.length :=
  have distinct : (c :: (row.after (.of row.first.row c x)).open_columns).Nodup :=
    List.nodup_cons.2 ⟨fun still => (open_after.1 still).1 rfl rfl, open_nodup⟩
  distinct.length_le_of_subset (List.cons_subset.2 ⟨is_open, fun _ still => (open_after.1 still).2⟩)

/-- The row is one of a legal game on a board with boxes of this width. -/
structure InPlay (row : Row N) (width : Nat) : Prop where
  boxes : row.board = flat N row.height width
  legal : row.board.is_legal row.position
  began : row.position.getLast? = some row.first

namespace InPlay
variable {width : Nat} (play : row.InPlay width)
include play

theorem after (allowed : row.board.allows row.position move) : (row.after move).InPlay width :=
  ⟨play.boxes, play.legal.play allowed, by simp [List.getLast?_cons, play.began]⟩

theorem first_mem : row.first ∈ row.position := List.mem_of_getLast? play.began

/-- The same label twice in a row or a column is a conflict. -/
theorem conflict {a b : GridMove N} (label : a.label = b.label)
    (line : a.row = b.row ∨ a.column = b.column) : row.board.conflict a b := by
  rw [play.boxes]
  exact .inr ⟨label, (flat_share _ _).2 (line.imp_right .inl)⟩

/-- Moves in different cells do not conflict if their labels differ, or their columns and bands
do. This is all that the proof needs to know of boxes. -/
theorem apart (cells : r ≠ r' ∨ c ≠ c') (rest : x ≠ x' ∨ (c ≠ c' ∧ row.band r ≠ row.band r')) :
    ¬ row.board.conflict (.of r c x) (.of r' c' x') := by
  rw [play.boxes, flat_conflict]
  unfold band at rest
  rintro (⟨rfl, rfl⟩ | ⟨rfl, rfl | rfl | ⟨same_band, -⟩⟩) <;> simp_all

/-- Only a missing label fits, and only in an open column. -/
theorem of_fits (fits : row.fits c x) : c ∈ row.open_columns ∧ x ∈ row.missing_labels :=
  ⟨mem_open.2 fun e played in_row same => fits e played (.inl (Prod.ext in_row same)),
    mem_missing.2 fun e played in_row same => fits e played (play.conflict same (.inl in_row))⟩

/-- The row lacks as many labels as it has empty cells. -/
theorem missing_count : row.missing_labels.length = row.open_columns.length := by
  apply Nat.le_antisymm
  · refine unmatched_le (fun x c => .of row.first.row c x ∈ row.position) ?_ missing_nodup
      (fun x missing c played => mem_missing.1 missing _ played rfl rfl)
      (fun c empty => mem_open.2 ?_)
    · exact fun x c c' here there =>
        congrArg Move.column (play.legal _ here _ there (play.conflict rfl (.inl rfl)))
    · exact fun ⟨(_, _), x⟩ played in_row same => empty x (in_row ▸ same ▸ played)
  · refine unmatched_le (fun c x => .of row.first.row c x ∈ row.position) ?_ open_nodup
      (fun c is_open x played => mem_open.1 is_open _ played rfl rfl)
      (fun x absent => mem_missing.2 ?_)
    · exact fun c x x' here there => congrArg Move.label (play.legal _ here _ there (.inl rfl))
    · exact fun ⟨(_, c), _⟩ played in_row same => absent c (in_row ▸ same ▸ played)

/-- A solution's entry for an open column or a missing label would fit, so a blocked row
has none. -/
theorem unextendable (blocked : row.is_blocked) : ¬ row.board.is_extendable row.position := by
  intro ⟨solution, solved, within⟩
  rcases blocked with ⟨c, is_open, starved⟩ | ⟨x, missing, shut_out⟩
  · obtain ⟨x, played⟩ := solved.fills (row.first.row, c)
    have fits : row.fits c x :=
      solved.1.allows within played fun early => mem_open.1 is_open _ early rfl rfl
    exact starved x (play.of_fits fits).2 fits
  · obtain ⟨c, played⟩ := row_holds (play.boxes ▸ solved) row.first.row x
    have fits : row.fits c x :=
      solved.1.allows within played fun early => mem_missing.1 missing _ early rfl rfl
    exact shut_out c (play.of_fits fits).1 fits

end InPlay

theorem not_solved (is_open : c ∈ row.open_columns) : ¬ row.board.is_solution row.position :=
  fun solved => (solved.fills (row.first.row, c)).elim fun _ played =>
    mem_open.1 is_open _ played rfl rfl

/-- The invariant, which one move may break. After Spoiler's fill nothing breaks it, which is to
say that the exception is the first move. After Solver's turn, the exception is her move. -/
structure Tidy (row : Row N) (exception : GridMove N) : Prop where
  /-- No missing label stands anywhere on the board. -/
  unused : ∀ e ∈ row.position, e.label ∈ row.missing_labels → e = exception
  /-- No open column holds the first move's label. -/
  unmarked : ∀ e ∈ row.position, e.column ∈ row.open_columns → e.label = row.first.label →
    e = exception
  /-- At most one open column is dirty: it has an entry outside the row's band. -/
  clean : ∃ dirty, ∀ e ∈ row.position, e.column ∈ row.open_columns →
    row.band e.row ≠ row.band row.first.row → e = exception ∨ e.column = dirty

/-- The position after the first move is tidy. -/
theorem Tidy.at_first (alone : row.position = [row.first]) : row.Tidy row.first := by
  refine ⟨?_, ?_, row.first.column, ?_⟩ <;> simp [alone]

/-- The first move is no real exception, so Solver's move is the only one. -/
theorem Tidy.after {width : Nat} (play : row.InPlay width) (tidy : row.Tidy row.first)
    (move : GridMove N) : (row.after move).Tidy move := by
  have placed : row.first.label ∉ row.missing_labels :=
    fun missing => mem_missing.1 missing _ play.first_mem rfl rfl
  have closed : row.first.column ∉ row.open_columns :=
    fun is_open => mem_open.1 is_open _ play.first_mem rfl rfl
  obtain ⟨unused, unmarked, dirty, clean⟩ := tidy
  refine ⟨?_, ?_, dirty, ?_⟩ <;>
    simp only [after_position, after_first, after_band, List.mem_cons, open_after,
      missing_after] <;> grind

/-- A missing label is legal in any cell where at most Solver's move stands, unless hers bars it. -/
theorem Tidy.allows (tidy : row.Tidy move) (missing : x ∈ row.missing_labels)
    (empty : ∀ e ∈ row.position, e.cell = (r, c) → e = move)
    (apart : ¬ row.board.conflict move (.of r c x)) : row.allows r c x := by
  intro e played clash
  have hers : e = move :=
    clash.elim (empty e played) fun same => tidy.unused e played (same.1 ▸ missing)
  exact apart (hers ▸ clash)

end Row
end Sudoku.Finite
