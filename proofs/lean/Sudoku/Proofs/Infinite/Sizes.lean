import Sudoku.Definitions.InfiniteSizes

/-! # Comparing sizes, and finite sizes -/

namespace Sudoku.Infinite
open Function Classical

variable {α β γ δ ι K : Type} {S T : Set α}

theorem Set.ext (same : ∀ a, a ∈ S ↔ a ∈ T) : S = T := funext fun a => propext (same a)

/-- The values that `f` takes on `S`. -/
def Set.image (S : Set α) (f : α → β) : Set β := fun b => ∃ a ∈ S, f a = b

/-! ## One-to-one maps -/

theorem AtMost.refl : α ≼ α := ⟨id, fun _ _ same => same⟩

theorem AtMost.trans : α ≼ β → β ≼ γ → α ≼ γ := fun ⟨f, hf⟩ ⟨g, hg⟩ => ⟨g ∘ f, hg.comp hf⟩

theorem AtMost.trans_smaller (le : α ≼ β) (lt : β ≺ γ) : α ≺ γ := fun ge => lt (ge.trans le)

theorem Smaller.trans_atMost (lt : α ≺ β) (le : β ≼ γ) : α ≺ γ := fun ge => lt (le.trans ge)

theorem SameSize.refl : SameSize α α := ⟨.refl, .refl⟩

/-- Every member of `α` has a code in `β`, and no two share one. -/
theorem AtMost.of_codes (Code : α → β → Prop) (coded : ∀ a, ∃ b, Code a b)
    (unshared : ∀ a a' b, Code a b → Code a' b → a = a') : α ≼ β := by
  obtain ⟨code, isCode⟩ := axiomOfChoice coded
  exact ⟨code, fun a a' same => unshared a a' _ (isCode a) (same ▸ isCode a')⟩

theorem AtMost.of_onto (f : β → α) (onto : ∀ a, ∃ b, f b = a) : α ≼ β :=
  .of_codes (fun a b => f b = a) onto fun _ _ _ h h' => h.symm.trans h'

theorem AtMost.of_listing (f : β → α) (lists : ∀ a ∈ S, ∃ b, f b = a) : S ≼ β :=
  .of_codes (fun a b => f b = a.val) (fun a => lists a a.property)
    fun _ _ _ h h' => Subtype.ext (h.symm.trans h')

theorem AtMost.exists_listing [Nonempty α] (le : S ≼ β) : ∃ f : β → α, ∀ a ∈ S, ∃ b, f b = a := by
  obtain ⟨code, oneToOne⟩ := le
  let Decodes (b : β) (a : α) := ∃ member : a ∈ S, code ⟨a, member⟩ = b
  refine ⟨fun b => epsilon (Decodes b), fun a member => ⟨code ⟨a, member⟩, ?_⟩⟩
  obtain ⟨_, same⟩ := epsilon_spec (p := Decodes (code ⟨a, member⟩)) ⟨a, member, rfl⟩
  exact congrArg Subtype.val (oneToOne same)

theorem AtMost.members (S : Set α) : S ≼ α := ⟨Subtype.val, fun _ _ => Subtype.ext⟩

theorem AtMost.exists_onto [Nonempty α] (le : α ≼ β) : ∃ f : β → α, ∀ a, ∃ b, f b = a := by
  obtain ⟨f, lists⟩ := ((AtMost.members fun _ : α => True).trans le).exists_listing
  exact ⟨f, fun a => lists a trivial⟩

theorem AtMost.of_subset_image {T : Set β} (f : β → α) (subset : S ⊆ T.image f) : S ≼ T :=
  .of_listing (fun b => f b.val) fun a member =>
    let ⟨b, inT, same⟩ := subset a member
    ⟨⟨b, inT⟩, same⟩

theorem AtMost.of_subset (subset : S ⊆ T) : S ≼ T :=
  .of_subset_image id fun a member => ⟨a, subset a member, rfl⟩

theorem AtMost.of_empty (empty : ¬ Nonempty α) : α ≼ β :=
  ⟨fun a => (empty ⟨a⟩).elim, fun a => (empty ⟨a⟩).elim⟩

theorem AtMost.empty : (∅ : Set α) ≼ β := .of_empty fun ⟨a⟩ => a.property

theorem sameSize_singleton (a : α) : SameSize ({a} : Set α) Unit :=
  ⟨.of_listing (fun _ => a) fun _ same => ⟨(), same.symm⟩, fun _ => ⟨a, rfl⟩, fun _ _ _ => rfl⟩

theorem AtMost.prod : α ≼ β → γ ≼ δ → (α × γ) ≼ (β × δ) := fun ⟨f, hf⟩ ⟨g, hg⟩ =>
  ⟨Prod.map f g, fun _ _ same => Prod.ext (hf (Prod.mk.inj same).1) (hg (Prod.mk.inj same).2)⟩

theorem AtMost.option : α ≼ β → Option α ≼ Option β := fun ⟨f, hf⟩ =>
  ⟨Option.map f, Option.map_injective hf⟩

theorem sum_atMost_options : (α ⊕ β) ≼ (Option α × Option β) :=
  ⟨fun x => (x.getLeft?, x.getRight?), by rintro (_ | _) (_ | _) <;> simp⟩

theorem union_atMost_sum : (S ∪ T : Set α) ≼ (S ⊕ T) :=
  .of_listing (Sum.elim Subtype.val Subtype.val) fun
    | a, .inl inS => ⟨.inl ⟨a, inS⟩, rfl⟩
    | a, .inr inT => ⟨.inr ⟨a, inT⟩, rfl⟩

theorem unionOf_atMost {family : ι → Set α} (each : ∀ i, family i ≼ β) :
    unionOf family ≼ (ι × β) := by
  by_cases inhabited : Nonempty α
  · obtain ⟨listing, lists⟩ := axiomOfChoice fun i => (each i).exists_listing
    refine .of_listing (fun (i, b) => listing i b) fun a ⟨i, member⟩ => ?_
    obtain ⟨b, listed⟩ := lists i a member
    exact ⟨(i, b), listed⟩
  · exact (AtMost.members _).trans (.of_empty inhabited)

theorem Smaller.subset (small : T ≺ K) (subset : S ⊆ T) : S ≺ K :=
  (AtMost.of_subset subset).trans_smaller small

/-- On a set smaller than `K`, any map to `K` leaves a spare value. -/
theorem Smaller.exists_spare (small : S ≺ K) (f : α → K) : ∃ k, ∀ a ∈ S, f a ≠ k :=
  byContradiction fun noSpare => small <| .of_onto (fun a => f a.val) fun k =>
    byContradiction fun missed => noSpare ⟨k, fun a member same => missed ⟨⟨a, member⟩, same⟩⟩

/-! ## Finite and infinite types -/

theorem IsInfinite.nonempty (infinite : IsInfinite α) : Nonempty α :=
  byContradiction fun empty => infinite ⟨[], fun a => (empty ⟨a⟩).elim⟩

theorem IsFinite.of_atMost (finite : IsFinite β) (le : α ≼ β) : IsFinite α :=
  byContradiction fun infinite => by
    have := IsInfinite.nonempty infinite
    obtain ⟨list, complete⟩ := finite
    obtain ⟨f, onto⟩ := le.exists_onto
    exact infinite ⟨list.map f, fun a => List.mem_map.2 ((onto a).imp fun b h => ⟨complete b, h⟩)⟩

theorem IsInfinite.of_atMost (infinite : IsInfinite α) (le : α ≼ β) : IsInfinite β :=
  fun finite => infinite (finite.of_atMost le)

theorem IsFinite.smaller (finite : IsFinite α) (infinite : IsInfinite K) : α ≺ K :=
  fun le => infinite (finite.of_atMost le)

theorem IsFinite.unit : IsFinite Unit := ⟨[()], by simp⟩

theorem IsFinite.empty : IsFinite (∅ : Set α) := IsFinite.unit.of_atMost .empty

theorem IsFinite.singleton (a : α) : IsFinite ({a} : Set α) :=
  IsFinite.unit.of_atMost (sameSize_singleton a).1

theorem IsFinite.option : IsFinite α → IsFinite (Option α) := fun ⟨list, complete⟩ =>
  ⟨none :: list.map some, by rintro (_ | a) <;> simp [complete]⟩

theorem IsFinite.prod : IsFinite α → IsFinite β → IsFinite (α × β) := fun ⟨as, allA⟩ ⟨bs, allB⟩ =>
  ⟨as.flatMap fun a => bs.map (Prod.mk a), fun (a, b) => by simp [allA, allB]⟩

theorem IsFinite.union (finiteS : IsFinite S) (finiteT : IsFinite T) : IsFinite (S ∪ T : Set α) :=
  (finiteS.option.prod finiteT.option).of_atMost (union_atMost_sum.trans sum_atMost_options)

theorem IsInfinite.option_atMost_square (infinite : IsInfinite α) : Option α ≼ (α × α) := by
  obtain ⟨a⟩ := infinite.nonempty
  obtain ⟨b, other⟩ := ((IsFinite.singleton a).smaller infinite).exists_spare id
  have different : a ≠ b := other a rfl
  refine ⟨fun | none => (a, a) | some x => (b, x), ?_⟩
  rintro (_ | x) (_ | y) <;> simp [different, different.symm]

theorem nat_infinite : IsInfinite Nat := fun ⟨list, complete⟩ => by
  have bounded : ∀ n ∈ list, n ≤ list.sum := by
    clear complete
    induction list with
    | nil => simp
    | cons first rest ih =>
      intro n member
      rcases List.mem_cons.1 member with rfl | later
      · simp
      · exact Nat.le_trans (ih n later) (by simp)
  exact Nat.not_succ_le_self _ (bounded _ (complete (list.sum + 1)))

/-- The pigeonhole principle. If `f` missed `a`, then `a, f a, f (f a), …` would all differ. -/
theorem IsFinite.onto (finite : IsFinite α) {f : α → α} (oneToOne : Injective f) (a : α) :
    ∃ b, f b = a := byContradiction fun missed => by
  refine nat_infinite (finite.of_atMost ⟨fun n => n.repeat f a, fun m => ?_⟩)
  induction m with
  | zero => exact fun | 0, _ => rfl | _ + 1, same => (missed ⟨_, same.symm⟩).elim
  | succ m ih =>
    exact fun
      | 0, same => (missed ⟨_, same⟩).elim
      | _ + 1, same => congrArg (· + 1) (ih (oneToOne same))

/-- The pigeonhole principle for a relation: if every pigeon has a hole of its own, and there are
as many holes as pigeons, then every hole has a pigeon. -/
theorem IsFinite.pigeonhole (finite : IsFinite α) {In : α → α → Prop} (housed : ∀ a, ∃ b, In a b)
    (alone : ∀ a a' b, In a b → In a' b → a = a') (b : α) : ∃ a, In a b := by
  obtain ⟨hole, inHole⟩ := axiomOfChoice housed
  have oneToOne : Injective hole := fun a a' same => alone a a' _ (inHole a) (same ▸ inHole a')
  obtain ⟨a, rfl⟩ := finite.onto oneToOne b
  exact ⟨a, inHole a⟩

end Sudoku.Infinite
