/-!
# Sets, sizes and well-orders

Lean's core has no cardinals, so a type stands for its own size: "`K` is infinite" reads "κ is an
infinite cardinal". The axiom of choice is one of Lean's three, so any two sizes compare.
-/

namespace Sudoku.Infinite

/-- A set is the property of being one of its members. -/
def Set (α : Type) := α → Prop

instance {α : Type} : Membership α (Set α) := ⟨fun S a => S a⟩
instance {α : Type} : HasSubset (Set α) := ⟨fun S T => ∀ a ∈ S, a ∈ T⟩
instance {α : Type} : EmptyCollection (Set α) := ⟨fun _ => False⟩
instance {α : Type} : Singleton α (Set α) := ⟨fun a b => b = a⟩
instance {α : Type} : Union (Set α) := ⟨fun S T a => a ∈ S ∨ a ∈ T⟩

/-- Where a size is expected, a set stands for the type of its members. -/
instance {α : Type} : CoeSort (Set α) Type := ⟨fun S => {a // a ∈ S}⟩

/-- The union of a family of sets. -/
def unionOf {ι α : Type} (family : ι → Set α) : Set α := fun a => ∃ i, a ∈ family i

/-- `α ≼ β`: some map from `α` to `β` is one-to-one. -/
def AtMost (α β : Type) : Prop := ∃ f : α → β, Function.Injective f

/-- `α ≺ β`: no map from `β` to `α` is one-to-one. -/
def Smaller (α β : Type) : Prop := ¬ AtMost β α

@[inherit_doc] scoped infix:50 " ≼ " => AtMost
@[inherit_doc] scoped infix:50 " ≺ " => Smaller

/-- Each is at most as large as the other. -/
def SameSize (α β : Type) : Prop := α ≼ β ∧ β ≼ α

/-- The map is one-to-one and onto. -/
def Bijective {α β : Type} (f : α → β) : Prop := Function.Injective f ∧ Function.Surjective f

/-- Some list holds every member. -/
def IsFinite (α : Type) : Prop := ∃ list : List α, ∀ a, a ∈ list

/-- No list holds every member. -/
def IsInfinite (α : Type) : Prop := ¬ IsFinite α

/-- A union of fewer than κ sets, each smaller than κ, is smaller than κ. An infinite κ that is
not regular is called singular. -/
def Regular (K : Type) : Prop :=
  ∀ (ι α : Type) (family : ι → Set α), ι ≺ K → (∀ i, family i ≺ K) → unionOf family ≺ K

/-- Any two members compare, and every set with a member has a least one. It follows that `lt` is
irreflexive and transitive. -/
structure WellOrder (α : Type) where
  lt : α → α → Prop
  compare : ∀ a b, lt a b ∨ a = b ∨ lt b a
  least : ∀ S : Set α, (∃ a, a ∈ S) → ∃ a ∈ S, ∀ b ∈ S, ¬ lt b a

/-- The members that come before `a`. -/
def WellOrder.before {α : Type} (order : WellOrder α) (a : α) : Set α := fun b => order.lt b a

/-- The order type is the cardinal κ: there are κ members, and fewer than κ before each. -/
def WellOrder.HasType {α : Type} (order : WellOrder α) (K : Type) : Prop :=
  SameSize α K ∧ ∀ a, order.before a ≺ K

end Sudoku.Infinite
