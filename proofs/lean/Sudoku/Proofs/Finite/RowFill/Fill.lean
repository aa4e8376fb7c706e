import Sudoku.Proofs.Finite.RowFill.Basic
/-! # Row-fill: Spoiler has a fill, and every fill restores the invariant -/
namespace Sudoku.Finite

theorem mem_preferring {α : Type} {preferred : α → Bool} {choices : List α} {a : α} :
    a ∈ preferring preferred choices ↔
      a ∈ choices ∧ ∀ b ∈ choices, preferred b → preferred a := by
  unfold preferring
  split <;> grind

theorem exists_preferring {α : Type} (preferred : α → Bool) {choices : List α}
    (some : ∃ a, a ∈ choices) : ∃ a, a ∈ preferring preferred choices := by
  unfold preferring
  split
  next any => simpa using any
  next => exact some

namespace Row
variable {N width : Nat} {row : Row N} {hers fill : GridMove N}

theorem fills_ne_nil (unblocked : ¬ row.is_blocked) {c : Fin N} (is_open : c ∈ row.open_columns) :
    row.fills ≠ [] := by
  have labels : ∃ x, x ∈ row.missing_labels := Classical.byContradiction fun none =>
    unblocked (.inl ⟨c, is_open, fun x missing => absurd ⟨x, missing⟩ none⟩)
  obtain ⟨x, chosen⟩ := exists_preferring _ labels
  have columns : ∃ c, c ∈ row.open_columns.filter (row.fits · x) :=
    Classical.byContradiction fun none =>
      unblocked (.inr ⟨x, (mem_preferring.1 chosen).1, by simpa using none⟩)
  obtain ⟨c, column⟩ := exists_preferring _ (exists_preferring _ columns)
  exact List.ne_nil_of_mem (List.mem_flatMap.2 ⟨x, chosen, List.mem_map_of_mem column⟩)

/-- What Spoiler's preferences come to, when he fills column c with label x. -/
structure Prefers (row : Row N) (c x : Fin N) : Prop where
  fits : row.fits c x
  /-- If a missing label is on the board, so is x. -/
  used : ∀ e ∈ row.position, e.label ∈ row.missing_labels → ∃ e ∈ row.position, e.label = x
  /-- If x fits a column that holds the first move's label, then c holds that label. -/
  marked : ∀ e ∈ row.position, row.fits e.column x → e.label = row.first.label →
    ∃ e ∈ row.position, e.column = c ∧ e.label = row.first.label
  /-- If x fits a dirty column, then c is dirty or holds that label. -/
  dirty : ∀ e ∈ row.position, row.fits e.column x → row.band e.row ≠ row.band row.first.row →
    ∃ e ∈ row.position, e.column = c ∧
      (e.label = row.first.label ∨ row.band e.row ≠ row.band row.first.row)

theorem prefers_of_fill (play : row.InPlay width) (listed : fill ∈ row.fills) :
    ∃ c x, fill = .of row.first.row c x ∧ row.Prefers c x := by
  obtain ⟨x, label, listed⟩ := List.mem_flatMap.1 listed
  obtain ⟨c, column, rfl⟩ := List.mem_map.1 listed
  have fitting (j) : j ∈ row.open_columns.filter (row.fits · x) ↔ row.fits j x := by
    simpa using fun fits => (play.of_fits fits).1
  simp only [mem_preferring, fitting, List.any_eq_true, decide_eq_true_eq] at label column
  obtain ⟨⟨fits, marked⟩, dirty⟩ := column
  refine ⟨c, x, rfl, fits, fun e played missing => label.2 _ missing ⟨e, played, rfl⟩,
    fun e played fits first => marked _ fits ⟨e, played, rfl, first⟩,
    fun e played fits outside => ?_⟩
  by_cases is_marked : ∃ e ∈ row.position, e.column = c ∧ e.label = row.first.label
  · exact is_marked.imp fun _ => And.imp_right (And.imp_right .inl)
  · exact (dirty _ ⟨fits, fun j fits mark => absurd (marked j fits mark) is_marked⟩
      ⟨e, played, rfl, outside⟩).imp fun _ => And.imp_right (And.imp_right .inr)

/-- Whichever part of the invariant Solver's move broke, the fill mends it. -/
theorem Prefers.tidy {c x : Fin N} (play : row.InPlay width) (tidy : row.Tidy hers)
    (prefers : row.Prefers c x) : (row.after (.of row.first.row c x)).Tidy row.first := by
  obtain ⟨is_open, missing⟩ := play.of_fits prefers.fits
  have fits_elsewhere (j) (j_open : j ∈ row.open_columns)
      (apart : ¬ row.board.conflict hers (.of row.first.row j x)) : row.fits j x :=
    tidy.allows missing (fun e played cell =>
      absurd (Prod.mk.inj cell).2 (mem_open.1 j_open e played (Prod.mk.inj cell).1)) apart
  refine ⟨?unused, ?unmarked, ?clean⟩
  case unused =>
    -- If she played a missing label, he has brought it into the row.
    intro e latest still
    obtain ⟨not_x, was_missing⟩ := missing_after.1 still
    refine absurd ?_ (not_x rfl)
    rcases List.mem_cons.1 latest with rfl | played
    · rfl
    · obtain ⟨e', played', rfl⟩ := prefers.used e played was_missing
      rw [tidy.unused e played was_missing, tidy.unused e' played' missing]
  case unmarked =>
    -- If she put the first label in an open column, his label fits there, and he has closed it.
    intro e latest still first
    obtain ⟨not_c, was_open⟩ := open_after.1 still
    refine absurd ?_ (not_c rfl)
    rcases List.mem_cons.1 latest with rfl | played
    · rfl
    · obtain rfl := tidy.unmarked e played was_open first
      have fits := fits_elsewhere _ was_open <| play.apart
        (.inl fun in_row => mem_open.1 was_open e played in_row rfl)
        (.inl fun same => mem_missing.1 missing _ play.first_mem rfl (first.symm.trans same))
      obtain ⟨e', played', rfl, first'⟩ := prefers.marked e played fits first
      rw [tidy.unmarked e' played' is_open first']
  case clean =>
    -- If she dirtied a second open column, his label fits the first, and he has closed one of them.
    obtain ⟨dirty, clean⟩ := tidy.clean
    have earlier (e) (played : e ∈ .of row.first.row c x :: row.position)
        (still : e.column ∈ (row.after (.of row.first.row c x)).open_columns)
        (outside : row.band e.row ≠ row.band row.first.row) :
        e ∈ row.position ∧ c ≠ e.column ∧ e.column ∈ row.open_columns :=
      ⟨(List.mem_cons.1 played).resolve_left fun his => outside (his ▸ rfl),
        (open_after.1 still).1 rfl, (open_after.1 still).2⟩
    by_cases dirtied : c ≠ hers.column ∧ row.band hers.row ≠ row.band row.first.row
    case neg =>
      refine ⟨dirty, fun e played still outside => .inr ?_⟩
      obtain ⟨played, not_c, was_open⟩ := earlier e played still outside
      exact (clean e played was_open outside).resolve_left
        fun same => dirtied (same ▸ ⟨not_c, outside⟩)
    refine ⟨hers.column, fun e played still outside =>
      .inr (Classical.byContradiction fun other => ?_)⟩
    obtain ⟨played, not_c, was_open⟩ := earlier e played still outside
    have is_dirty := (clean e played was_open outside).resolve_left (mt (congrArg _) other)
    have fits := fits_elsewhere _ was_open
      (play.apart (.inr (Ne.symm other)) (.inr ⟨Ne.symm other, dirtied.2⟩))
    obtain ⟨e', played', rfl, why⟩ := prefers.dirty e played fits outside
    have not_hers : e' ≠ hers := mt (congrArg _) dirtied.1
    rcases why with first | outside'
    · exact not_hers (tidy.unmarked e' played' is_open first)
    · exact not_c (((clean e' played' is_open outside').resolve_left not_hers).trans is_dirty.symm)

end Row
end Sudoku.Finite
