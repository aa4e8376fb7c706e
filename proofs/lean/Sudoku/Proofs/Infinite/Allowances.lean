import Sudoku.Proofs.Infinite.Plays

/-! # Allowances under which fewer than κ turns bring fewer than κ moves -/

namespace Sudoku.Infinite

variable {B : Board} {L M K : Type} {allowance : Allowance B}

/-- Fewer than κ of Spoiler's turns add up to fewer than κ moves. -/
def Modest (K : Type) (allowance : Allowance B) : Prop :=
  ∀ (ι : Type) (moves : ι → Set (Move B)), ι ≺ K → (∀ i, ∃ P, allowance P (moves i)) →
    unionOf moves ≺ K

theorem Modest.atMost (infinite : IsInfinite K) (small : M ≺ K) : Modest K (atMost (B := B) M) :=
  fun _ _ few allowed => (unionOf_atMost fun i => (allowed i).elim fun _ le => le).trans_smaller
    (infinite.prod_smaller few small)

theorem Modest.exactly (infinite : IsInfinite K) (small : M ≺ K) : Modest K (exactly (B := B) M) :=
  fun ι moves few allowed =>
    Modest.atMost infinite small ι moves few fun i => (allowed i).imp fun _ => And.left

theorem Modest.fewerThan (regular : Regular K) : Modest K (fewerThan (B := B) K) :=
  fun ι moves few allowed => regular ι _ moves few fun i => (allowed i).elim fun _ lt => lt

/-- What is modest for λ is modest for every greater κ. -/
theorem Modest.mono (modest : Modest L allowance) (infinite : IsInfinite L) (le : L ≼ K) :
    Modest K allowance := fun ι moves few allowed => by
  by_cases same : K ≼ L
  · exact (modest ι moves (few.trans_atMost same) allowed).trans_atMost le
  · have each (i) : moves i ≺ L :=
      (modest Unit (fun _ => moves i) (IsFinite.unit.smaller infinite) fun _ => allowed i).subset
        fun _ member => ⟨(), member⟩
    exact Modest.atMost (infinite.of_atMost le) same ι moves few fun i => ⟨∅, (each i).atMost⟩

namespace Game
variable {G : Game B} {play : G.Play} {now : Step G.turns}

theorem Obeys.solver_atMost_one {turn : G.turns.Turn} (obeys : G.Obeys play ⟨turn, .solver⟩) :
    play ⟨turn, .solver⟩ ≼ Unit := by
  rcases obeys.2 with ⟨move, single⟩ | stuck
  · exact single ▸ (sameSize_singleton move).1
  · exact .of_empty fun ⟨move, made⟩ => stuck move (obeys.1.2 move made)

theorem FairUntil.past_solver_finite (fair : G.FairUntil play now) (turn : G.turns.Turn) :
    IsFinite (G.past play now ⟨turn, .solver⟩) := by
  refine IsFinite.unit.of_atMost ?_
  by_cases earlier : Step.Earlier ⟨turn, .solver⟩ now
  · exact past_of_earlier earlier ▸ (fair _ earlier).solver_atMost_one
  · exact .of_empty fun ⟨_, made⟩ => earlier made.1

/-- The moves that were made before `now`, in the given turns. -/
def madeIn (G : Game B) (play : G.Play) (now : Step G.turns) (S : Set G.turns.Turn) :
    Set (Move B) := fun move => ∃ step, step.turn ∈ S ∧ move ∈ G.past play now step

theorem FairUntil.madeIn_smaller (fair : G.FairUntil play now) (infinite : IsInfinite K)
    (modest : Modest K G.allowance) {S : Set G.turns.Turn} (few : S ≺ K) :
    G.madeIn play now S ≺ K := by
  let turnsOf (player) : Set G.turns.Turn := fun t => t ∈ S ∧ Step.Earlier ⟨t, player⟩ now
  have fewOf (player) : turnsOf player ≺ K := few.subset fun _ => And.left
  have hers : unionOf (fun t : turnsOf .solver => play ⟨t, .solver⟩) ≺ K :=
    Modest.atMost infinite (IsFinite.unit.smaller infinite) _ _ (fewOf .solver)
      fun t => ⟨∅, (fair _ t.property.2).solver_atMost_one⟩
  have his : unionOf (fun t : turnsOf .spoiler => play ⟨t, .spoiler⟩) ≺ K :=
    modest _ _ (fewOf .spoiler) fun t => ⟨_, (fair _ t.property.2).2⟩
  exact (infinite.union_smaller hers his).subset fun
    | _, ⟨⟨t, .solver⟩, inS, earlier, made⟩ => .inl ⟨⟨t, inS, earlier⟩, made⟩
    | _, ⟨⟨t, .spoiler⟩, inS, earlier, made⟩ => .inr ⟨⟨t, inS, earlier⟩, made⟩

/-- Throughout a game of κ turns, the position stays smaller than κ. -/
theorem FairUntil.faced_smaller (fair : G.FairUntil play now) (infinite : IsInfinite K)
    (length : G.turns.HasLength K) (smallStart : G.start ≺ K) (modest : Modest K G.allowance) :
    G.faced play now ≺ K := by
  have made := fair.madeIn_smaller infinite modest (infinite.upTo_smaller length now.turn)
  exact (infinite.union_smaller smallStart made).subset fun
    | _, .inl given => .inl given
    | _, .inr ⟨step, member⟩ => .inr ⟨step, member.1.upTo, member⟩

end Game
end Sudoku.Infinite
