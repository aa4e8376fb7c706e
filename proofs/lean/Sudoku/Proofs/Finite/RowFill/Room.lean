import Sudoku.Proofs.Finite.Solutions
/-! # Row-fill: a board of side 5 or more has enough bands for a fork -/
namespace Sudoku.Finite
variable {N n k : Nat}

/-- Given three rows, either two more rows lie outside their bands, or else the three lie in
different bands, and the band of the second has another row. -/
def Roomy (band : Fin N → Nat) : Prop :=
  ∀ a b c : Fin N,
    (∃ r g, r ≠ g ∧ band r ∉ [band a, band b, band c] ∧ band g ∉ [band a, band b, band c]) ∨
    ([band a, band b, band c].Nodup ∧ ∃ r, r ≠ b ∧ band r = band b)

theorem exists_not_mem (taken : List Nat) {count : Nat} (few : taken.length < count) :
    ∃ i : Fin count, i.val ∉ taken := by
  refine Classical.byContradiction fun none => Nat.not_le.2 few ?_
  simpa using (List.nodup_range (n := count)).length_le_of_subset (l₂ := taken) fun i below =>
    Classical.byContradiction fun free => none ⟨⟨i, List.mem_range.1 below⟩, free⟩

/-- There are five bands of one row each, or else three bands or more of two rows or more. -/
theorem roomy (side : N = n * k) (large : 5 ≤ N) (wide : n ≤ k) :
    Roomy fun r : Fin N => r.val / n := by
  intro a b c
  have some : 0 < n := Nat.pos_of_mul_pos_right (side ▸ a.pos)
  by_cases thin : n = 1
  · subst thin
    obtain ⟨r, r_free⟩ := exists_not_mem [a.val, b.val, c.val] (count := N) (by simp; omega)
    obtain ⟨g, g_free⟩ := exists_not_mem [r.val, a.val, b.val, c.val] (count := N) large
    rw [List.mem_cons, not_or] at g_free
    simp only [Nat.div_one]
    exact .inl ⟨r, g, fun same => g_free.1 (same ▸ rfl), r_free, g_free.2⟩
  have two_rows (band : Fin k) : ∃ r g : Fin N, r ≠ g ∧ r.val / n = band ∧ g.val / n = band :=
    ⟨line_at side band ⟨0, by omega⟩, line_at side band ⟨1, by omega⟩, by simp [line_at_inj]⟩
  by_cases spare : ∃ band : Fin k, band.val ∉ [a.val / n, b.val / n, c.val / n]
  · obtain ⟨band, free⟩ := spare
    obtain ⟨r, g, different, r_in, g_in⟩ := two_rows band
    exact .inl ⟨r, g, different, by simpa only [r_in] using free, by simpa only [g_in] using free⟩
  have three : 3 ≤ k := Nat.le_of_not_lt fun few => by
    have : n * k ≤ 2 * 2 := Nat.mul_le_mul (by omega) (by omega)
    omega
  have taken (band) (below : band < k) : band ∈ [a.val / n, b.val / n, c.val / n] :=
    Classical.byContradiction fun free => spare ⟨⟨band, below⟩, free⟩
  refine .inr ⟨?_, ?_⟩
  · have := And.intro (taken 0 (by omega)) (And.intro (taken 1 (by omega)) (taken 2 three))
    simp at this ⊢
    omega
  · obtain ⟨r, g, different, r_in, g_in⟩ := two_rows (band_of side b)
    by_cases same : r = b
    · exact ⟨g, same ▸ different.symm, g_in⟩
    · exact ⟨r, same, r_in⟩

namespace Roomy
variable {band : Fin N → Nat} (room : Roomy band)
include room

/-- Two rows lie outside the bands of any two rows. -/
theorem outside_two (a b : Fin N) :
    ∃ r g, r ≠ g ∧ band r ≠ band a ∧ band r ≠ band b ∧ band g ≠ band a ∧ band g ≠ band b := by
  rcases room a b b with ⟨r, g, free⟩ | ⟨distinct, -⟩
  · exact ⟨r, g, by grind⟩
  · simp at distinct

/-- The rows of a fork in the row `top`, if Solver last played in row s, outside the column whose
holes are e and f. Spoiler plays in row r, and threatens in row g and in a hole. -/
theorem fork_rows (top s e f : Fin N) :
    ∃ r g, r ≠ g ∧ r ≠ s ∧ band r ≠ band top ∧ band g ≠ band top ∧ band g ≠ band s ∧
      ((band r ≠ band e ∧ band g ≠ band e) ∨ (band r ≠ band f ∧ band g ≠ band f) ∨
        (band r ≠ band e ∧ band r ≠ band f)) := by
  rcases room top s e with ⟨r, g, free⟩ | ⟨e_apart, r, beside⟩
  · exact ⟨r, g, by clear room; grind⟩
  rcases room top s f with ⟨r, g, free⟩ | ⟨f_apart, -⟩
  · exact ⟨r, g, by clear room e_apart beside; grind⟩
  · exact ⟨r, e, by clear room; grind⟩

end Roomy
end Sudoku.Finite
