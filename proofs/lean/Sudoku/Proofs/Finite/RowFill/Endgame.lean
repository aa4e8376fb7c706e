import Sudoku.Proofs.Finite.RowFill.Blocks
import Sudoku.Proofs.Finite.RowFill.Room
/-! # Row-fill: with one column open Spoiler can block, and with two he can block or fork -/
namespace Sudoku.Finite.Row
variable {N width : Nat} {row : Row N} {hers : GridMove N} {c d a b : Fin N}

/-- A cell off the row in which nothing stands, unless it is Solver's last move. -/
def Hole (row : Row N) (hers : GridMove N) (r c : Fin N) : Prop :=
  r ≠ row.first.row ∧ ∀ e ∈ row.position, e.cell = (r, c) → e = hers

/-- But for her move, an open column lacks the first label and every missing one. So it has as many
holes as there are missing labels. -/
theorem holes (play : row.InPlay width) (tidy : row.Tidy hers) (is_open : d ∈ row.open_columns) :
    ∃ rows : List (Fin N), rows.Nodup ∧ row.missing_labels.length ≤ rows.length ∧
      ∀ r ∈ rows, row.Hole hers r d := by
  let empty := (List.finRange N).filter fun r => ∀ e ∈ row.position, e.cell = (r, d) → e = hers
  have distinct : empty.Nodup := (List.nodup_finRange N).filter _
  have enough : (row.first.label :: row.missing_labels).length ≤ empty.length := by
    refine unmatched_le (fun x r => .of r d x ∈ row.position ∧ .of r d x ≠ hers) ?_ ?_ ?_ ?_
    · exact fun x r r' here there =>
        congrArg Move.row (play.legal _ here.1 _ there.1 (play.conflict rfl (.inr rfl)))
    · exact List.nodup_cons.2
        ⟨fun missing => mem_missing.1 missing _ play.first_mem rfl rfl, missing_nodup⟩
    · exact List.forall_mem_cons.2 ⟨fun r there => there.2 (tidy.unmarked _ there.1 is_open rfl),
        fun x missing r there => there.2 (tidy.unused _ there.1 missing)⟩
    · refine fun r none => List.mem_filter.2 ⟨List.mem_finRange r, decide_eq_true ?_⟩
      rintro ⟨_, x⟩ played rfl
      exact Classical.byContradiction fun other => none x ⟨played, other⟩
  refine ⟨empty.erase row.first.row, distinct.erase _, ?_, fun r listed => ?_⟩
  · have := List.le_length_erase (a := row.first.row) (l := empty)
    rw [List.length_cons] at enough
    omega
  · obtain ⟨off, listed⟩ := distinct.mem_erase_iff.1 listed
    exact ⟨off, of_decide_eq_true (List.mem_filter.1 listed).2⟩

/-- She has just played in the row, so the last missing label is unused. It goes in a hole. -/
theorem one_open (play : row.InPlay width) (tidy : row.Tidy hers) (played : hers ∈ row.position)
    (in_row : hers.row = row.first.row) (one : row.open_columns.length = 1) : row.CanBlock := by
  obtain ⟨d, columns⟩ := List.length_eq_one_iff.1 one
  obtain ⟨a, labels⟩ := List.length_eq_one_iff.1 (play.missing_count.trans one)
  have is_open : d ∈ row.open_columns := by simp [columns]
  have missing : a ∈ row.missing_labels := by simp [labels]
  obtain ⟨rows, -, enough, are_holes⟩ := holes play tidy is_open
  obtain ⟨e, listed⟩ := List.exists_mem_of_length_pos (l := rows) (by rwa [labels] at enough)
  obtain ⟨off, empty⟩ := are_holes e listed
  refine play.starve_column is_open missing off (tidy.allows missing empty ?_) fun x fits => ?_
  · exact play.apart (.inr (mem_open.1 is_open _ played in_row))
      (.inl (mem_missing.1 missing _ played in_row))
  · simpa [labels] using (play.of_fits fits).2

/-- Of two different things in a list of two, the first can be chosen to differ from a third. -/
theorem pair_avoiding {items : List (Fin N)} (distinct : items.Nodup) (two : items.length = 2)
    (avoid : Fin N) : ∃ i j, i ≠ avoid ∧ i ≠ j ∧ ∀ x, x ∈ items ↔ x = i ∨ x = j := by
  match items, two with
  | [i, j], _ =>
    by_cases same : i = avoid
    · exact ⟨j, i, by grind⟩
    · exact ⟨i, j, by grind⟩

/-- Two columns are left, where c was clean before Solver's move, and she did not play b. -/
structure Ending (row : Row N) (hers : GridMove N) (c d a b : Fin N) : Prop
    extends row.TwoLeft c d a b where
  tidy : row.Tidy hers
  not_b : hers.label ≠ b
  clean : ∀ r, row.band r ≠ row.band row.first.row → row.Hole hers r c

theorem exists_ending (play : row.InPlay width) (tidy : row.Tidy hers)
    (two : row.open_columns.length = 2) : ∃ c d a b, row.Ending hers c d a b := by
  obtain ⟨dirty, clean⟩ := tidy.clean
  obtain ⟨c, d, not_dirty, cd, columns⟩ := pair_avoiding open_nodup two dirty
  obtain ⟨b, a, not_hers, ba, labels⟩ :=
    pair_avoiding missing_nodup (play.missing_count.trans two) hers.label
  refine ⟨c, d, a, b, ⟨cd, ba.symm, columns, fun x => (labels x).trans or_comm⟩, tidy,
    not_hers.symm, fun r outside => ⟨mt (congrArg _) outside, ?_⟩⟩
  rintro ⟨_, x⟩ played rfl
  exact (clean _ played ((columns c).2 (.inl rfl)) outside).resolve_right not_dirty

namespace Ending
variable (ending : row.Ending hers c d a b) (play : row.InPlay width)
include ending play

/-- Label b is legal in every hole that she did not just fill. -/
theorem allows_b {r j : Fin N} (hole : row.Hole hers r j) (free : hers.row ≠ r ∨ hers.column ≠ j) :
    row.allows r j b :=
  ending.tidy.allows ((ending.labels b).2 (.inr rfl)) hole.2 (play.apart free (.inl ending.not_b))

/-- If a fits c, then it is legal in c outside the row's band and hers. -/
theorem allows_a {g : Fin N} (played : hers ∈ row.position) (fits : row.fits c a)
    (outside : row.band g ≠ row.band row.first.row)
    (away : row.band hers.row ≠ row.band g ∨ (hers.column ≠ c ∧ hers.label ≠ a)) :
    row.allows g c a := by
  have : ¬ (hers.label = a ∧ hers.column = c) :=
    fun same => fits _ played (play.conflict same.1 (.inr same.2))
  refine ending.tidy.allows ((ending.labels a).2 (.inl rfl)) (ending.clean g outside).2
    (play.apart (r := hers.row) (c := hers.column) (x := hers.label) ?_ ?_) <;>
    clear ending play played fits <;> grind

/-- Label b in row r of column c forks, given the three threats and a spare. -/
theorem forks {r e g : Fin N} (outside : row.band r ≠ row.band row.first.row)
    (allowed : row.allows r c b) (first_threat : row.fits d a)
    (second_threat : e ≠ row.first.row ∧ row.allows e d b ∧ row.band r ≠ row.band e)
    (third_threat : row.band g ≠ row.band row.first.row ∧ row.allows g c a ∧ r ≠ g)
    (spare : row.band g ≠ row.band e ∨
      ∃ f, f ≠ e ∧ f ≠ row.first.row ∧ row.allows f d b ∧ row.band r ≠ row.band f) :
    row.forks ≠ [] := by
  have cd := ending.two_columns
  have ba := ending.two_labels.symm
  have still_b {f} (threat : row.allows f d b ∧ row.band r ≠ row.band f) :
      (row.after (.of r c b)).allows f d b :=
    allows_after.2 ⟨play.apart (.inr cd) (.inr ⟨cd, threat.2⟩), threat.1⟩
  have threats : (row.after (.of r c b)).has_threats c d a b :=
    ⟨⟨r, .head _⟩, allows_after.2 ⟨play.apart (.inr cd) (.inl ba), first_threat⟩,
      e, second_threat.1, still_b second_threat.2,
      g, mt (congrArg _) third_threat.1,
      allows_after.2 ⟨play.apart (.inl third_threat.2.2) (.inl ba), third_threat.2.1⟩,
      spare.imp (fun bands => play.apart (.inr cd.symm) (.inr ⟨cd.symm, bands.symm⟩))
        fun ⟨f, other, off, threat⟩ => ⟨f, off, other, still_b threat⟩⟩
  refine List.ne_nil_of_mem (a := .of r c b) (List.mem_filter.2 ⟨?_, decide_eq_true ?_⟩)
  · exact mem_attacks.2 ⟨(ending.columns c).2 (.inl rfl), (ending.labels b).2 (.inr rfl), allowed⟩
  · exact is_forked_iff.2 ⟨c, d, a, b, ending.after (mt (congrArg _) outside), threats⟩

/-- If a fits both open columns, Spoiler has a fork. -/
theorem can_fork (room : Roomy row.band) (played : hers ∈ row.position) (fits_c : row.fits c a)
    (fits_d : row.fits d a) {e f : Fin N} (ef : e ≠ f) (hole_e : row.Hole hers e d)
    (hole_f : row.Hole hers f d) : row.forks ≠ [] := by
  by_cases in_d : hers.column = d
  · -- She filled one hole at most, and left column c alone.
    obtain ⟨e, hole, free⟩ : ∃ e, row.Hole hers e d ∧ hers.row ≠ e := by
      by_cases filled : hers.row = e
      · exact ⟨f, hole_f, filled ▸ ef⟩
      · exact ⟨e, hole_e, filled⟩
    obtain ⟨r, g, rg, r_outside, re, g_outside, ge⟩ := room.outside_two row.first.row e
    have not_c : hers.column ≠ c := in_d ▸ ending.two_columns.symm
    have not_a : hers.label ≠ a := fun same => fits_d _ played (play.conflict same (.inr in_d))
    exact ending.forks play r_outside (ending.allows_b play (ending.clean r r_outside) (.inr not_c))
      fits_d ⟨hole.1, ending.allows_b play hole (.inl free), re⟩
      ⟨g_outside, ending.allows_a play played fits_c g_outside (.inr ⟨not_c, not_a⟩), rg⟩ (.inl ge)
  · -- Both holes are left. With only three bands, the second of them is the spare.
    obtain ⟨r, g, rg, not_hers, r_outside, g_outside, g_away, bands⟩ :=
      room.fork_rows row.first.row hers.row e f
    have move := ending.allows_b play (ending.clean r r_outside) (.inl not_hers.symm)
    have at_e := ending.allows_b play hole_e (.inr in_d)
    have at_f := ending.allows_b play hole_f (.inr in_d)
    have third := And.intro g_outside
      (And.intro (ending.allows_a play played fits_c g_outside (.inl g_away.symm)) rg)
    rcases bands with ⟨re, ge⟩ | ⟨rf, gf⟩ | ⟨re, rf⟩
    · exact ending.forks play r_outside move fits_d ⟨hole_e.1, at_e, re⟩ third (.inl ge)
    · exact ending.forks play r_outside move fits_d ⟨hole_f.1, at_f, rf⟩ third (.inl gf)
    · exact ending.forks play r_outside move fits_d ⟨hole_e.1, at_e, re⟩ third
        (.inr ⟨f, ef.symm, hole_f.1, at_f, rf⟩)

end Ending

/-- With two columns open, Spoiler blocks unless a fits both, and then he forks. -/
theorem two_open (play : row.InPlay width) (room : Roomy row.band) (tidy : row.Tidy hers)
    (played : hers ∈ row.position) (two : row.open_columns.length = 2) :
    row.CanBlock ∨ row.forks ≠ [] := by
  obtain ⟨c, d, a, b, ending⟩ := exists_ending play tidy two
  obtain ⟨r, -, -, outside, away, -⟩ := room.outside_two row.first.row hers.row
  have hole := ending.clean r outside
  have c_open := (ending.columns c).2 (.inl rfl)
  by_cases fits_c : row.fits c a
  case neg =>
    exact .inl <| play.starve_column c_open ((ending.labels b).2 (.inr rfl)) hole.1
      (ending.allows_b play hole (.inl (mt (congrArg _) away.symm))) fun x fits =>
        ((ending.labels x).1 (play.of_fits fits).2).resolve_left fun same => fits_c (same ▸ fits)
  by_cases fits_d : row.fits d a
  case neg =>
    exact .inl <| play.shut_out_label c_open ((ending.labels a).2 (.inl rfl)) hole.1
      (ending.allows_a play played fits_c outside (.inl away.symm)) fun j fits =>
        ((ending.columns j).1 (play.of_fits fits).1).resolve_right fun same => fits_d (same ▸ fits)
  obtain ⟨rows, distinct, enough, are_holes⟩ := holes play tidy (play.of_fits fits_d).1
  rw [play.missing_count, two] at enough
  match rows, enough with
  | e :: f :: _, _ =>
    exact .inr <| ending.can_fork play room played fits_c fits_d
      (List.rel_of_pairwise_cons distinct (.head _))
      (are_holes e (.head _)) (are_holes f (.tail _ (.head _)))

end Sudoku.Finite.Row
