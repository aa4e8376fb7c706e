import Sudoku.Proofs.Finite.RowFill.Basic
/-! # Row-fill: three ways to block, and why one of them outlives any answer to a fork -/
namespace Sudoku.Finite
variable {N width : Nat}

theorem pair_of_length_two {α : Type} {items : List α} {a b : α} (two : items.length = 2)
    (has_a : a ∈ items) (has_b : b ∈ items) (different : a ≠ b) (x : α) :
    x ∈ items ↔ x = a ∨ x = b := by
  match items, two with
  | [_, _], _ => grind

namespace Row
variable {row : Row N} {move : GridMove N} {r c d a b : Fin N}

theorem mem_attacks : move ∈ row.attacks ↔ move.column ∈ row.open_columns ∧
    move.label ∈ row.missing_labels ∧ row.board.allows row.position move := by
  simp only [attacks, List.mem_flatMap, List.mem_map, List.mem_filter, decide_eq_true_eq]
  exact ⟨fun ⟨_, hc, _, hx, _, ⟨_, allowed⟩, same⟩ => same ▸ ⟨hc, hx, allowed⟩,
    fun ⟨hc, hx, allowed⟩ => ⟨_, hc, _, hx, move.row, ⟨List.mem_finRange _, allowed⟩, rfl⟩⟩

/-- Whether the row is blocked already, or Spoiler has a move that blocks it. -/
def CanBlock (row : Row N) : Prop := row.is_blocked ∨ row.blocks ≠ []

theorem CanBlock.by_move (is_open : c ∈ row.open_columns) (missing : a ∈ row.missing_labels)
    (allowed : row.allows r c a) (blocked : (row.after (.of r c a)).is_blocked) : row.CanBlock :=
  .inr (List.ne_nil_of_mem (a := .of r c a)
    (List.mem_filter.2 ⟨mem_attacks.2 ⟨is_open, missing, allowed⟩, decide_eq_true blocked⟩))

/-- If only one label can fit a column, he plays it elsewhere in that column. -/
theorem InPlay.starve_column (play : row.InPlay width) (is_open : c ∈ row.open_columns)
    (missing : a ∈ row.missing_labels) (off : r ≠ row.first.row) (allowed : row.allows r c a)
    (only : ∀ x, row.fits c x → x = a) : row.CanBlock := by
  refine .by_move is_open missing allowed
    (.inl ⟨c, open_after.2 ⟨(absurd · off), is_open⟩, fun x _ fits => ?_⟩)
  obtain ⟨no_clash, fitted⟩ := allows_after.1 fits
  exact no_clash (play.conflict (only x fitted).symm (.inr rfl))

/-- If a label can fit only one column, he plays it elsewhere in that column. -/
theorem InPlay.shut_out_label (play : row.InPlay width) (is_open : c ∈ row.open_columns)
    (missing : a ∈ row.missing_labels) (off : r ≠ row.first.row) (allowed : row.allows r c a)
    (only : ∀ j, row.fits j a → j = c) : row.CanBlock := by
  refine .by_move is_open missing allowed
    (.inr ⟨a, missing_after.2 ⟨(absurd · off), missing⟩, fun j _ fits => ?_⟩)
  obtain ⟨no_clash, fitted⟩ := allows_after.1 fits
  exact no_clash (play.conflict rfl (.inr (only j fitted).symm))

/-- If only one label can fit a column, he uses it up in another cell of the row. -/
theorem InPlay.use_up_label (play : row.InPlay width) (is_open : c ∈ row.open_columns)
    (other : d ≠ c) (allowed : row.fits d a) (only : ∀ x, row.fits c x → x = a) : row.CanBlock := by
  refine .by_move (play.of_fits allowed).1 (play.of_fits allowed).2 allowed
    (.inl ⟨c, open_after.2 ⟨fun _ => other, is_open⟩, fun x _ fits => ?_⟩)
  obtain ⟨no_clash, fitted⟩ := allows_after.1 fits
  exact no_clash (play.conflict (only x fitted).symm (.inl rfl))

/-- Just the columns c and d are open, and just the labels a and b are missing. -/
structure TwoLeft (row : Row N) (c d a b : Fin N) : Prop where
  two_columns : c ≠ d
  two_labels : a ≠ b
  columns : ∀ j, j ∈ row.open_columns ↔ j = c ∨ j = d
  labels : ∀ x, x ∈ row.missing_labels ↔ x = a ∨ x = b

/-- A move off the row leaves the same two of each. -/
theorem TwoLeft.after (two : row.TwoLeft c d a b) (off : move.row ≠ row.first.row) :
    (row.after move).TwoLeft c d a b :=
  ⟨two.two_columns, two.two_labels, by simp [open_after, off, two.columns],
    by simp [missing_after, off, two.labels]⟩

theorem is_forked_iff :
    row.is_forked ↔ ∃ c d a b, row.TwoLeft c d a b ∧ row.has_threats c d a b := by
  constructor
  · intro ⟨columns, labels, c, hc, d, hd, cd, a, ha, b, hb, ab, threats⟩
    exact ⟨c, d, a, b, ⟨cd, ab, pair_of_length_two columns hc hd cd,
      pair_of_length_two labels ha hb ab⟩, threats⟩
  · intro ⟨c, d, a, b, ⟨cd, ab, columns, labels⟩, threats⟩
    have length {items : List (Fin N)} {i j} (distinct : items.Nodup) (ij : i ≠ j)
        (pair : ∀ x, x ∈ items ↔ x = i ∨ x = j) : items.length = 2 :=
      ((List.perm_ext_iff_of_nodup distinct (l₂ := [i, j]) (by simpa)).2 (by simpa)).length_eq
    exact ⟨length open_nodup cd columns, length missing_nodup ab labels,
      c, by simp [columns], d, by simp [columns], cd,
      a, by simp [labels], b, by simp [labels], ab, threats⟩

/-- After a fork, whatever Solver plays, Spoiler can block. -/
theorem fork_holds (play : row.InPlay width) (forked : row.is_forked)
    (allowed : row.board.allows row.position move) : (row.after move).CanBlock := by
  obtain ⟨c, d, a, b, ⟨cd, ab, columns, labels⟩, ⟨r, b_in_c⟩, first_threat,
    e, e_off, second_threat, g, g_off, third_threat, spare⟩ := is_forked_iff.1 forked
  obtain ⟨⟨s, j⟩, x⟩ := move
  have next := play.after allowed
  -- As b stands in c, the row needs a in c and b in d.
  have fitting {i y} (fits : row.fits i y) : (i = c ∧ y = a) ∨ (i = d ∧ (y = a ∨ y = b)) := by
    have column := (columns i).1 (play.of_fits fits).1
    have label := (labels y).1 (play.of_fits fits).2
    have : ¬ (i = c ∧ y = b) := fun same =>
      fits _ b_in_c (play.conflict same.2.symm (.inr same.1.symm))
    omega
  have only_a (y) (fits : (row.after (.of s j x)).fits c y) : y = a := by
    have := fitting (allows_after.1 fits).2
    omega
  have only_d (i) (fits : (row.after (.of s j x)).fits i b) : i = d := by
    have := fitting (allows_after.1 fits).2
    omega
  have still_open {i} (is_open : i = c ∨ i = d) (kept : s = row.first.row → j ≠ i) :=
    open_after (move := .of s j x).2 ⟨kept, (columns i).2 is_open⟩
  have still_missing {y} (missing : y = a ∨ y = b) (kept : s = row.first.row → x ≠ y) :=
    missing_after (move := .of s j x).2 ⟨kept, (labels y).2 missing⟩
  by_cases in_row : s = row.first.row
  · subst in_row
    rcases fitting allowed with ⟨rfl, rfl⟩ | ⟨rfl, rfl | rfl⟩
    · -- Her a in c leaves the second threat.
      exact next.shut_out_label (still_open (.inr rfl) fun _ => cd)
        (still_missing (.inr rfl) fun _ => ab) e_off
        (allows_after.2 ⟨play.apart (.inr cd) (.inl ab), second_threat⟩) only_d
    · -- Her a in d blocks the row.
      exact .inl (.inl ⟨c, still_open (.inl rfl) fun _ => cd.symm, fun y _ fits =>
        (allows_after.1 fits).1 (play.conflict (only_a y fits).symm (.inl rfl))⟩)
    · -- Her b in d leaves the third threat.
      exact next.starve_column (still_open (.inl rfl) fun _ => cd.symm)
        (still_missing (.inl rfl) fun _ => ab.symm) g_off
        (allows_after.2 ⟨play.apart (.inr cd.symm) (.inl ab.symm), third_threat⟩) only_a
  have c_open := still_open (.inl rfl) (absurd · in_row)
  by_cases plays_a : x = a
  case neg =>
    -- Off the row, only an a stops the first threat.
    exact next.use_up_label c_open cd.symm
      (allows_after.2 ⟨play.apart (.inl in_row) (.inl plays_a), first_threat⟩) only_a
  subst plays_a
  have b_in_d {f} (off : f ≠ row.first.row) (threat : row.allows f d b) (free : s ≠ f ∨ j ≠ d) :=
    next.shut_out_label (still_open (.inr rfl) (absurd · in_row))
      (still_missing (.inr rfl) (absurd · in_row)) off
      (allows_after.2 ⟨play.apart free (.inl ab), threat⟩) only_d
  -- Her a stops the second threat only by taking its cell, and the fork provides for that.
  by_cases taken : s = e ∧ j = d
  case neg => exact b_in_d e_off second_threat (by omega)
  obtain ⟨rfl, rfl⟩ := taken
  rcases spare with no_clash | ⟨f, f_off, other, threat⟩
  · exact next.starve_column c_open (still_missing (.inl rfl) (absurd · in_row)) g_off
      (allows_after.2 ⟨no_clash, third_threat⟩) only_a
  · exact b_in_d f_off threat (.inl other.symm)

end Row
end Sudoku.Finite
