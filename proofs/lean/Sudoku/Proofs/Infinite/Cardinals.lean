import Sudoku.Proofs.Infinite.Arithmetic

/-! # Some cardinals: the naturals, power sets, successors, and a singular one -/

namespace Sudoku.Infinite
open Classical

variable {α L : Type}

/-! ## The naturals -/

theorem finite_before_nat (n : Nat) : IsFinite (WellOrder.nat.before n) :=
  IsFinite.of_atMost ⟨List.finRange n, List.mem_finRange⟩
    (.of_listing Fin.val fun m lt => ⟨⟨m, lt⟩, rfl⟩)

theorem nat_hasType : WellOrder.nat.HasType Nat :=
  ⟨.refl, fun n => (finite_before_nat n).smaller nat_infinite⟩

theorem Smaller.finite (small : α ≺ Nat) : IsFinite α :=
  let ⟨n, fits⟩ := WellOrder.nat.exists_before_of_smaller small
  (finite_before_nat n).of_atMost fits

theorem nat_regular : Regular Nat := fun ι α family few small => by
  obtain ⟨indices, allIndices⟩ := few.finite
  obtain ⟨members, allMembers⟩ := axiomOfChoice fun i => (small i).finite
  let insert (i : ι) (a : family i) : unionOf family := ⟨a, i, a.property⟩
  refine IsFinite.smaller ⟨indices.flatMap fun i => (members i).map (insert i), ?_⟩ nat_infinite
  rintro ⟨a, i, member⟩
  exact List.mem_flatMap.2 ⟨i, allIndices i, List.mem_map.2 ⟨⟨a, member⟩, allMembers i _, rfl⟩⟩

/-! ## Greater sizes -/

/-- Cantor's theorem. -/
theorem smaller_powerSet (α : Type) : α ≺ Set α := fun le => by
  have : Nonempty (Set α) := ⟨∅⟩
  obtain ⟨named, onto⟩ := le.exists_onto
  obtain ⟨a, diagonal⟩ := onto fun a => a ∉ named a
  exact iff_not_self (iff_of_eq (congrFun diagonal a))

/-- The next size after an infinite λ is regular, because λ·λ = λ. -/
theorem exists_regular_above (infinite : IsInfinite L) : ∃ K, L ≺ K ∧ Regular K := by
  obtain ⟨K, above, next⟩ := exists_smallest (P := (L ≺ ·)) (smaller_powerSet L)
  have within {β : Type} (small : β ≺ K) : β ≼ L := byContradiction (next β small)
  refine ⟨K, above, fun ι _ family few small => ?_⟩
  exact ((unionOf_atMost fun i => within (small i)).trans
    (infinite.prod_atMost (within few) .refl)).trans_smaller above

/-- The naturals, their power set, its power set, and so on. -/
def Beth : Nat → Type
  | 0 => Nat
  | n + 1 => Set (Beth n)

/-- Their sum is singular: it is the union of countably many smaller layers. -/
theorem exists_singular : ∃ K, IsInfinite K ∧ ¬ Regular K := by
  let K := (n : Nat) × Beth n
  have inside (n) : Beth n ≼ K := ⟨Sigma.mk n, fun _ _ same => eq_of_heq (Sigma.mk.inj same).2⟩
  have small (n) : Beth n ≺ K := (smaller_powerSet (Beth n)).trans_atMost (inside (n + 1))
  let layer (n : Nat) : Set K := fun k => ∃ b, ⟨n, b⟩ = k
  refine ⟨K, nat_infinite.of_atMost (inside 0), fun regular => ?_⟩
  refine regular Nat K layer (small 0)
    (fun n => (AtMost.of_listing (Sigma.mk n) fun _ member => member).trans_smaller (small n)) ?_
  exact .of_onto Subtype.val fun k => ⟨⟨k, k.1, k.2, rfl⟩, rfl⟩

end Sudoku.Infinite
