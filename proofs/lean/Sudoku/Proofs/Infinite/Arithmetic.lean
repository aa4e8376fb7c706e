import Sudoku.Proofs.Infinite.WellOrders

/-! # Cardinal arithmetic: κ·κ = κ, and what stays at or below an infinite κ -/

namespace Sudoku.Infinite
open Function Classical

variable {α β K : Type} {S T : Set α}

/-- Order the pairs by their greater member first. The pairs before any one then lie in a square
of side less than κ, so if such squares are smaller than κ, there are only κ pairs. -/
theorem square_atMost_of_smaller_squares (infinite : IsInfinite K)
    (squares : ∀ β, β ≺ K → (β × β) ≺ K) : (K × K) ≼ K := by
  obtain ⟨order, -, short⟩ := exists_hasType K
  have bounded (p : K × K) : ∃ top, p.1 ∈ order.upTo top ∧ p.2 ∈ order.upTo top ∧
      (top = p.1 ∨ top = p.2) := by
    rcases order.upTo_or_lt p.1 p.2 with le | gt
    · exact ⟨p.2, le, .inr rfl, .inr rfl⟩
    · exact ⟨p.1, .inr rfl, .inl gt, .inl rfl⟩
  obtain ⟨top, isTop⟩ := axiomOfChoice bounded
  let pairs := (order.lex (order.lex order)).along (fun p => (top p, p))
    fun _ _ same => (Prod.mk.inj same).2
  refine pairs.atMost_of_short fun p => ?_
  have inSquare : pairs.before p ≼ (order.upTo (top p) × order.upTo (top p)) := by
    have lower (q : pairs.before p) : top q ∈ order.upTo (top p) :=
      order.lex_upTo (p := (top q, q.val)) (q := (top p, p)) (.inl q.property)
    refine ⟨fun q => (⟨q.val.1, order.upTo_trans (isTop q).1 (lower q)⟩,
      ⟨q.val.2, order.upTo_trans (isTop q).2.1 (lower q)⟩), fun _ _ same => ?_⟩
    exact Subtype.ext (Prod.ext (congrArg (·.1.val) same) (congrArg (·.2.val) same))
  have smallSide : order.upTo (top p) ≺ K := by
    have oneMore : order.upTo (top p) ≼ Option (order.before (top p)) :=
      .of_listing (fun | some a => a.val | none => top p) fun
        | a, .inl lt => ⟨some ⟨a, lt⟩, rfl⟩
        | _, .inr same => ⟨none, same.symm⟩
    refine oneMore.trans_smaller ?_
    by_cases finite : IsFinite (order.before (top p))
    · exact finite.option.smaller infinite
    · exact (IsInfinite.option_atMost_square finite).trans_smaller (squares _ (short _))
  exact inSquare.trans_smaller (squares _ smallSide)

namespace IsInfinite

/-- Hessenberg's theorem: κ·κ = κ for infinite κ. There is no smallest exception. -/
theorem square (infinite : IsInfinite K) : (K × K) ≼ K := byContradiction fun fails => by
  obtain ⟨K, ⟨infinite, fails⟩, smallest⟩ :=
    exists_smallest (P := fun K => IsInfinite K ∧ K ≺ (K × K)) ⟨infinite, fails⟩
  refine fails (square_atMost_of_smaller_squares infinite fun β small => ?_)
  by_cases finite : IsFinite β
  · exact (finite.prod finite).smaller infinite
  · exact fun large => smallest β small ⟨finite, small.trans_atMost large⟩

variable (infinite : IsInfinite K)
include infinite

theorem prod_atMost (left : α ≼ K) (right : β ≼ K) : (α × β) ≼ K :=
  (left.prod right).trans infinite.square

theorem option_atMost (le : α ≼ K) : Option α ≼ K :=
  le.option.trans (infinite.option_atMost_square.trans infinite.square)

theorem sum_atMost (left : α ≼ K) (right : β ≼ K) : (α ⊕ β) ≼ K :=
  sum_atMost_options.trans
    (infinite.prod_atMost (infinite.option_atMost left) (infinite.option_atMost right))

theorem prod_smaller (left : α ≺ K) (right : β ≺ K) : (α × β) ≺ K := by
  have square {γ : Type} (small : γ ≺ K) : (γ × γ) ≺ K := by
    by_cases finite : IsFinite γ
    · exact (finite.prod finite).smaller infinite
    · exact (square finite).trans_smaller small
  by_cases le : α ≼ β
  · exact (le.prod .refl).trans_smaller (square right)
  · exact (AtMost.refl.prod (Smaller.atMost le)).trans_smaller (square left)

theorem option_smaller (small : α ≺ K) : Option α ≺ K := by
  by_cases finite : IsFinite α
  · exact finite.option.smaller infinite
  · exact (option_atMost finite .refl).trans_smaller small

theorem sum_smaller (left : α ≺ K) (right : β ≺ K) : (α ⊕ β) ≺ K :=
  sum_atMost_options.trans_smaller
    (infinite.prod_smaller (infinite.option_smaller left) (infinite.option_smaller right))

theorem union_smaller (left : S ≺ K) (right : T ≺ K) : (S ∪ T : Set α) ≺ K :=
  union_atMost_sum.trans_smaller (infinite.sum_smaller left right)

theorem upTo_smaller {order : WellOrder α} (type : order.HasType K) (a : α) : order.upTo a ≺ K :=
  infinite.union_smaller (type.2 a) ((IsFinite.singleton a).smaller infinite)

/-- Hilbert's hotel: an infinite type can be shifted so as to free one member. -/
theorem exists_shift : ∃ (shift : K → K) (freed : K), Injective shift ∧ ∀ k, shift k ≠ freed := by
  obtain ⟨f, oneToOne⟩ := infinite.option_atMost .refl
  exact ⟨fun k => f (some k), f none, fun _ _ same => Option.some.inj (oneToOne same),
    fun _ same => nomatch oneToOne same⟩

end IsInfinite
end Sudoku.Infinite
