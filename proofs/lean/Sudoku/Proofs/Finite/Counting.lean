/-! # The pigeonhole principle, in the forms that finite boards need -/
namespace Sudoku.Finite
variable {α β : Type}

/-- Any list can be rid of its repeats. -/
theorem exists_nodup (items : List α) :
    ∃ once : List α, once.Nodup ∧ ∀ a, a ∈ once ↔ a ∈ items := by
  induction items with
  | nil => exact ⟨[], List.nodup_nil, fun _ => .rfl⟩
  | cons a items shorter =>
    obtain ⟨once, nodup, same⟩ := shorter
    by_cases repeated : a ∈ once
    · exact ⟨once, nodup, by grind⟩
    · exact ⟨a :: once, List.nodup_cons.2 ⟨repeated, nodup⟩, by simp [same]⟩

/-- If each pigeon sits in a hole, and no two share one, there are as many holes as pigeons. -/
theorem pigeonhole (sits : α → β → Prop) {pigeons : List α} {holes : List β}
    (distinct : pigeons.Nodup) (seated : ∀ a ∈ pigeons, ∃ b ∈ holes, sits a b)
    (alone : ∀ a ∈ pigeons, ∀ a' ∈ pigeons, ∀ b, sits a b → sits a' b → a = a') :
    pigeons.length ≤ holes.length := by
  classical
  induction pigeons generalizing holes with
  | nil => exact Nat.zero_le _
  | cons a others fewer =>
    obtain ⟨b, is_hole, a_in_b⟩ := seated a List.mem_cons_self
    obtain ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    have elsewhere : ∀ a' ∈ others, ∃ b' ∈ holes.erase b, sits a' b' := by
      intro a' other
      obtain ⟨b', is_hole', there⟩ := seated a' (.tail _ other)
      refine ⟨b', (List.mem_erase_of_ne ?_).2 is_hole', there⟩
      rintro rfl
      exact new (alone a (.head _) a' (.tail _ other) b' a_in_b there ▸ other)
    have := fewer distinct elsewhere fun x hx y hy => alone x (.tail _ hx) y (.tail _ hy)
    have := List.length_erase_of_mem is_hole
    have := List.length_pos_of_mem is_hole
    rw [List.length_cons]
    omega

/-- With no more holes than pigeons, every hole is taken. -/
theorem every_hole_taken (sits : α → β → Prop) {pigeons : List α} {holes : List β}
    (distinct : pigeons.Nodup) (seated : ∀ a ∈ pigeons, ∃ b ∈ holes, sits a b)
    (alone : ∀ a ∈ pigeons, ∀ a' ∈ pigeons, ∀ b, sits a b → sits a' b → a = a')
    (few : holes.length ≤ pigeons.length) {b : β} (is_hole : b ∈ holes) :
    ∃ a ∈ pigeons, sits a b := by
  classical
  refine Classical.byContradiction fun vacant => ?_
  have : pigeons.length ≤ (holes.erase b).length := by
    refine pigeonhole sits distinct (fun a pigeon => ?_) alone
    obtain ⟨b', is_hole', there⟩ := seated a pigeon
    exact ⟨b', (List.mem_erase_of_ne fun (e : b' = b) => vacant ⟨a, pigeon, e ▸ there⟩).2 is_hole',
      there⟩
  have := List.length_erase_of_mem is_hole
  have := List.length_pos_of_mem is_hole
  omega

/-- An injection of a finite set into itself is onto. -/
theorem onto_of_injective (items : List α) (f : α → α) (injective : ∀ a b, f a = f b → a = b)
    (into : ∀ a ∈ items, f a ∈ items) {b : α} (listed : b ∈ items) : ∃ a ∈ items, f a = b := by
  obtain ⟨once, nodup, same⟩ := exists_nodup items
  simp only [← same] at into listed ⊢
  exact every_hole_taken (f · = ·) nodup (fun a ha => ⟨f a, into a ha, rfl⟩)
    (fun a _ a' _ _ e e' => injective a a' (e.trans e'.symm)) (Nat.le_refl _) listed

end Sudoku.Finite
