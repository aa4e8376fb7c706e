import Sudoku.Proofs.Infinite.Sizes

/-! # Well-orders: induction, Zermelo's theorem, and the order whose type is a given size -/

namespace Sudoku.Infinite
open Function Classical

variable {α β γ K : Type}

namespace WellOrder
variable (order : WellOrder α)

theorem wellFounded : WellFounded order.lt := .intro fun a => byContradiction fun bad => by
  obtain ⟨first, isBad, least⟩ := order.least (fun a => ¬ Acc order.lt a) ⟨a, bad⟩
  exact isBad (.intro first fun b lt => byContradiction fun bad => least b bad lt)

theorem irrefl (a : α) : ¬ order.lt a a := by
  obtain ⟨_, rfl, least⟩ := order.least {a} ⟨a, rfl⟩
  exact least _ rfl

theorem trans {a b c : α} (ab : order.lt a b) (bc : order.lt b c) : order.lt a c := by
  obtain ⟨first, member, least⟩ := order.least (fun x => x = a ∨ x = b ∨ x = c) ⟨a, .inl rfl⟩
  rcases member with rfl | rfl | rfl
  · rcases order.compare first c with lt | rfl | gt
    · exact lt
    · exact (least b (.inr (.inl rfl)) bc).elim
    · exact (least c (.inr (.inr rfl)) gt).elim
  · exact (least a (.inl rfl) ab).elim
  · exact (least b (.inr (.inl rfl)) bc).elim

/-- `a` and the members before it. -/
def upTo (a : α) : Set α := order.before a ∪ {a}

theorem upTo_trans {a b c : α} (ab : a ∈ order.upTo b) (bc : b ∈ order.upTo c) :
    a ∈ order.upTo c := by
  rcases ab with ab | rfl
  · rcases bc with bc | rfl
    · exact .inl (order.trans ab bc)
    · exact .inl ab
  · exact bc

theorem upTo_or_lt (a b : α) : a ∈ order.upTo b ∨ order.lt b a := or_assoc.2 (order.compare a b)

/-- A finite set with a member has a greatest one. -/
theorem exists_greatest {S : Set α} (finite : IsFinite S) (inhabited : ∃ a, a ∈ S) :
    ∃ last ∈ S, S ⊆ order.upTo last := by
  have bound (list : List S) : ∃ last ∈ S, ∀ a ∈ list, a.val ∈ order.upTo last := by
    induction list with
    | nil => exact inhabited.imp fun _ member => ⟨member, nofun⟩
    | cons a rest ih =>
      obtain ⟨last, member, above⟩ := ih
      rcases order.upTo_or_lt a last with le | gt
      · exact ⟨last, member, List.forall_mem_cons.2 ⟨le, above⟩⟩
      · exact ⟨a, a.property, List.forall_mem_cons.2
          ⟨.inr rfl, fun b h => order.upTo_trans (above b h) (.inl gt)⟩⟩
  obtain ⟨list, complete⟩ := finite
  obtain ⟨last, member, above⟩ := bound list
  exact ⟨last, member, fun a inS => above ⟨a, inS⟩ (complete _)⟩

/-- Definition by recursion, of a sequence of any length. -/
theorem exists_recursive (next : (a : α) → ((b : α) → order.lt b a → β) → β) :
    ∃ f : α → β, ∀ a, f a = next a fun b _ => f b :=
  ⟨order.wellFounded.fix next, order.wellFounded.fix_eq next⟩

/-- The order that a one-to-one map brings back. -/
def along (f : β → α) (oneToOne : Injective f) : WellOrder β where
  lt a b := order.lt (f a) (f b)
  compare a b := (order.compare (f a) (f b)).imp_right (.imp_left (oneToOne ·))
  least S := fun ⟨a, member⟩ => by
    obtain ⟨_, ⟨first, inS, rfl⟩, least⟩ := order.least (S.image f) ⟨f a, a, member, rfl⟩
    exact ⟨first, inS, fun b inS => least (f b) ⟨b, inS, rfl⟩⟩

theorem before_along (f : β → α) (oneToOne : Injective f) (b : β) :
    (order.along f oneToOne).before b ≼ order.before (f b) :=
  ⟨fun a => ⟨f a, a.property⟩, fun _ _ same => Subtype.ext (oneToOne (Subtype.mk.inj same))⟩

/-- The dictionary order on pairs. -/
def lex (inner : WellOrder β) : WellOrder (α × β) where
  lt p q := order.lt p.1 q.1 ∨ p.1 = q.1 ∧ inner.lt p.2 q.2
  compare := fun (a, b) (a', b') => by
    rcases order.compare a a' with lt | rfl | gt
    · exact .inl (.inl lt)
    · rcases inner.compare b b' with lt | rfl | gt
      · exact .inl (.inr ⟨rfl, lt⟩)
      · exact .inr (.inl rfl)
      · exact .inr (.inr (.inr ⟨rfl, gt⟩))
    · exact .inr (.inr (.inl gt))
  least S := fun ⟨p, member⟩ => by
    obtain ⟨a, paired, leastA⟩ := order.least (fun a => ∃ b, (a, b) ∈ S) ⟨p.1, p.2, member⟩
    obtain ⟨b, inS, leastB⟩ := inner.least (fun b => (a, b) ∈ S) paired
    refine ⟨(a, b), inS, ?_⟩
    rintro ⟨a', b'⟩ other (lt | ⟨rfl, lt⟩)
    · exact leastA a' ⟨b', other⟩ lt
    · exact leastB b' other lt

theorem lex_upTo {inner : WellOrder β} {p q : α × β} : p ∈ (order.lex inner).upTo q →
    p.1 ∈ order.upTo q.1
  | .inl (.inl lt) => .inl lt
  | .inl (.inr ⟨same, _⟩) => .inr same
  | .inr same => .inr (congrArg Prod.fst same)

/-- The usual order of the natural numbers. -/
def nat : WellOrder Nat where
  lt m n := m < n
  compare := Nat.lt_trichotomy
  least S := fun ⟨n, member⟩ => by
    induction n using Nat.strongRecOn with | _ n ih =>
    by_cases lower : ∃ m ∈ S, m < n
    · obtain ⟨m, inS, lt⟩ := lower
      exact ih m lt inS
    · exact ⟨n, member, fun m inS lt => lower ⟨m, inS, lt⟩⟩

end WellOrder

/-! ## Zermelo's theorem

Start from nothing, keep adding a chosen outsider, and take unions at limits. The sets so reached
form a chain, and the order in which members enter it is a well-order. -/

namespace Zermelo
variable [Nonempty α] {S T : Set α}

/-- A chosen member outside `S`, if there is one. -/
noncomputable def outsider (S : Set α) : α := epsilon (· ∉ S)

/-- `S` with its outsider. -/
def grow (S : Set α) : Set α := S ∪ {outsider S}

/-- The sets that are reached. -/
inductive Stage : Set α → Prop
  | grow {S : Set α} : Stage S → Stage (grow S)
  | limit (sets : Set (Set α)) : (∀ S ∈ sets, Stage S) → Stage fun a => ∃ S ∈ sets, a ∈ S

/-- Nothing lies strictly between `S` and `grow S`, so `grow S ⊆ grow T` for any `T` between. -/
theorem grow_subset (lower : S ⊆ T) (upper : T ⊆ grow S) : grow S ⊆ grow T := by
  by_cases added : outsider S ∈ T
  · exact fun a member => .inl (member.elim (lower a) fun (same : a = _) => same ▸ added)
  · obtain rfl : S = T := Set.ext fun a =>
      ⟨lower a, fun inT => (upper a inT).resolve_right fun (same : a = _) => added (same ▸ inT)⟩
    exact fun _ member => member

omit [Nonempty α] in
theorem limit_compares {sets : Set (Set α)} (each : ∀ S ∈ sets, S ⊆ T ∨ T ⊆ S) :
    let limit : Set α := fun a => ∃ S ∈ sets, a ∈ S
    limit ⊆ T ∨ T ⊆ limit := by
  by_cases above : ∃ S ∈ sets, T ⊆ S
  · obtain ⟨S, member, subset⟩ := above
    exact .inr fun a inT => ⟨S, member, subset a inT⟩
  · exact .inl fun a ⟨S, member, inS⟩ =>
      (each S member).resolve_right (fun subset => above ⟨S, member, subset⟩) a inS

theorem Stage.chain (stageS : Stage S) (stageT : Stage T) : S ⊆ T ∨ T ⊆ S := by
  induction stageS generalizing T with
  | limit sets _ ih => exact limit_compares fun S member => ih S member stageT
  | @grow S _ comparesS =>
    induction stageT with
    | limit sets _ ih => exact (limit_compares fun T member => (ih T member).symm).symm
    | @grow T stageT ih =>
      rcases ih with below | upperT
      · exact .inl fun a member => .inl (below a member)
      rcases comparesS stageT.grow with upperS | below
      · exact (comparesS stageT).imp (grow_subset · upperT) (grow_subset · upperS)
      · exact .inr fun a member => .inl (below a member)

/-- The last stage that has no member of `A`. -/
def avoiding (A : Set α) : Set α := fun a => ∃ S, (Stage S ∧ ∀ b ∈ A, b ∉ S) ∧ a ∈ S

theorem stage_avoiding (A : Set α) : Stage (avoiding A) := .limit _ fun _ => And.left

theorem avoids {A : Set α} {a : α} (member : a ∈ A) : a ∉ avoiding A :=
  fun ⟨_, ⟨_, avoids⟩, inS⟩ => avoids a member inS

/-- The next member to enter is in `A`, or else the next stage would avoid `A` too. -/
theorem outsider_avoiding {A : Set α} {a : α} (member : a ∈ A) : outsider (avoiding A) ∈ A :=
  byContradiction fun outside => by
    have stillAvoids : ∀ b ∈ A, b ∉ grow (avoiding A) := fun b inA inNext =>
      inNext.elim (avoids inA) fun (same : b = _) => outside (same ▸ inA)
    exact epsilon_spec (p := (· ∉ avoiding A)) ⟨a, avoids member⟩
      ⟨_, ⟨(stage_avoiding A).grow, stillAvoids⟩, .inr rfl⟩

/-- `a` comes before `b` if it enters while `b` is still outside. -/
def order : WellOrder α where
  lt a b := a ∈ avoiding {b}
  compare a b := by
    have within {a b : α} (later : a ∉ avoiding {b}) : avoiding {b} ⊆ avoiding {a} :=
      fun _ member => ⟨_, ⟨stage_avoiding {b}, fun _ (same : _ = a) => same ▸ later⟩, member⟩
    refine or_iff_not_imp_left.2 fun notAB => or_iff_not_imp_right.2 fun notBA => ?_
    have same : avoiding {a} = avoiding {b} := Set.ext fun c => ⟨within notBA c, within notAB c⟩
    calc a = outsider (avoiding {a}) := (outsider_avoiding (A := {a}) rfl).symm
      _ = b := same ▸ outsider_avoiding (A := {b}) rfl
  least A := fun ⟨_, member⟩ => by
    refine ⟨_, outsider_avoiding member, fun b inA ⟨S, ⟨stage, lacksFirst⟩, inS⟩ => ?_⟩
    rcases stage.chain (stage_avoiding A).grow with subset | superset
    · exact (subset b inS).elim (avoids inA) (lacksFirst b · inS)
    · exact lacksFirst _ rfl (superset _ (.inr rfl))

end Zermelo

/-- Zermelo's theorem: every type has a well-order. -/
theorem exists_wellOrder (α : Type) : Nonempty (WellOrder α) := by
  by_cases inhabited : Nonempty α
  · exact ⟨Zermelo.order⟩
  · obtain ⟨f, oneToOne⟩ : α ≼ Nat := .of_empty inhabited
    exact ⟨WellOrder.nat.along f oneToOne⟩

/-! ## Comparing well-orders, and so sizes -/

namespace WellOrder
variable (order : WellOrder α)

theorem injective_of_increasing {target : WellOrder β} {f : α → β}
    (increasing : ∀ a b, order.lt a b → target.lt (f a) (f b)) : Injective f := fun a b same => by
  rcases order.compare a b with lt | equal | gt
  · exact (target.irrefl (f b) (same ▸ increasing a b lt)).elim
  · exact equal
  · exact (target.irrefl (f b) (same ▸ increasing b a gt)).elim

/-- Send each member to the least value not yet used. If values never run out, this copies the
order onto an initial part of the target. -/
theorem exists_copy (target : WellOrder β) (short : ∀ a, order.before a ≺ β) :
    ∃ f : α → β, (∀ a b, order.lt a b → target.lt (f a) (f b)) ∧
      ∀ a y, target.lt y (f a) → ∃ b, f b = y := by
  have next (a) (used : (b : α) → order.lt b a → β) :=
    target.least (fun y => ∀ b lt, used b lt ≠ y) <| byContradiction fun allUsed =>
      short a <| .of_onto (fun b => used b.val b.property) fun y => byContradiction fun unused =>
        allUsed ⟨y, fun b lt same => unused ⟨⟨b, lt⟩, same⟩⟩
  obtain ⟨f, recursion⟩ := order.exists_recursive fun a used => choose (next a used)
  have unused (a) : ∀ b, order.lt b a → f b ≠ f a :=
    recursion a ▸ (choose_spec (next a fun b _ => f b)).1
  have least (a) : ∀ y, (∀ b, order.lt b a → f b ≠ y) → ¬ target.lt y (f a) :=
    recursion a ▸ (choose_spec (next a fun b _ => f b)).2
  refine ⟨f, fun a b lt => ?_, fun a y lt => ?_⟩
  · rcases target.compare (f a) (f b) with increases | same | decreases
    · exact increases
    · exact (unused b a lt same).elim
    · exact (least a (f b) (fun c earlier => unused b c (order.trans earlier lt)) decreases).elim
  · exact byContradiction fun missed => least a y (fun b _ same => missed ⟨b, same⟩) lt

theorem atMost_of_short (short : ∀ a, order.before a ≺ β) : α ≼ β := by
  obtain ⟨target⟩ := exists_wellOrder β
  obtain ⟨f, increasing, -⟩ := order.exists_copy target short
  exact ⟨f, order.injective_of_increasing increasing⟩

theorem exists_before_of_smaller (small : β ≺ α) : ∃ a, β ≼ order.before a :=
  byContradiction fun none => small (order.atMost_of_short (not_exists.1 none))

/-- Two well-orders of type κ are isomorphic. -/
theorem HasType.isomorphic {order : WellOrder α} {target : WellOrder β} (typeA : order.HasType K)
    (typeB : target.HasType K) :
    ∃ f : α → β, Bijective f ∧ ∀ a b, target.lt (f a) (f b) ↔ order.lt a b := by
  obtain ⟨f, increasing, initial⟩ :=
    order.exists_copy target fun a => (typeA.2 a).trans_atMost typeB.1.2
  have oneToOne := order.injective_of_increasing increasing
  have onto (y) : ∃ a, f a = y := byContradiction fun missed => by
    have below (a) : target.lt (f a) y := by
      rcases target.compare (f a) y with lt | same | gt
      · exact lt
      · exact (missed ⟨a, same⟩).elim
      · exact (missed (initial a y gt)).elim
    exact typeB.2 y <| typeA.1.2.trans
      ⟨fun a => ⟨f a, below a⟩, fun _ _ same => oneToOne (Subtype.mk.inj same)⟩
  refine ⟨f, ⟨oneToOne, onto⟩, fun a b => ⟨fun lt => ?_, increasing a b⟩⟩
  rcases order.compare a b with earlier | rfl | later
  · exact earlier
  · exact (target.irrefl _ lt).elim
  · exact (target.irrefl _ (target.trans lt (increasing b a later))).elim

/-- Whatever is smaller than a part of `order.before a` fits before some earlier member. -/
theorem exists_earlier {a : α} (fits : β ≼ order.before a) :
    ∃ inner : WellOrder β, ∀ b, ∃ earlier, order.lt earlier a ∧
      inner.before b ≼ order.before earlier := by
  obtain ⟨f, oneToOne⟩ := fits
  have placed : Injective fun b => (f b).val := fun _ _ same => oneToOne (Subtype.ext same)
  exact ⟨order.along _ placed, fun b => ⟨f b, (f b).property, order.before_along _ placed b⟩⟩

end WellOrder

/-- Any two sizes compare. -/
theorem Smaller.atMost (small : α ≺ β) : α ≼ β := by
  obtain ⟨order⟩ := exists_wellOrder β
  obtain ⟨_, fits⟩ := order.exists_before_of_smaller small
  exact fits.trans (.members _)

/-- If some type has a property, then a type of least size has it. -/
theorem exists_smallest {P : Type → Prop} (holds : P α) : ∃ K, P K ∧ ∀ β, β ≺ K → ¬ P β := by
  obtain ⟨order⟩ := exists_wellOrder α
  by_cases fits : ∃ a, ∃ K, P K ∧ K ≼ order.before a
  · obtain ⟨a, ⟨K, holdsK, fitsK⟩, least⟩ := order.least _ fits
    obtain ⟨inner, shorter⟩ := order.exists_earlier fitsK
    refine ⟨K, holdsK, fun β small holdsβ => ?_⟩
    obtain ⟨k, fitsβ⟩ := inner.exists_before_of_smaller small
    obtain ⟨earlier, lt, fitsEarlier⟩ := shorter k
    exact least earlier ⟨β, holdsβ, fitsβ.trans fitsEarlier⟩ lt
  · exact ⟨α, holds, fun β small holdsβ =>
      fits ((order.exists_before_of_smaller small).imp fun _ fitsβ => ⟨β, holdsβ, fitsβ⟩)⟩

/-- Every size κ is the type of a well-order: the shortest one on κ members. -/
theorem exists_hasType (K : Type) : ∃ order : WellOrder K, order.HasType K := by
  obtain ⟨order⟩ := exists_wellOrder K
  by_cases fits : ∃ a, K ≼ order.before a
  · obtain ⟨a, fitsK, least⟩ := order.least _ fits
    obtain ⟨inner, shorter⟩ := order.exists_earlier fitsK
    refine ⟨inner, .refl, fun k fitsInner => ?_⟩
    obtain ⟨earlier, lt, fitsEarlier⟩ := shorter k
    exact least earlier (fitsInner.trans fitsEarlier) lt
  · exact ⟨order, .refl, not_exists.1 fits⟩

end Sudoku.Infinite
