import Sudoku.Proofs.Infinite.Cardinals
import Sudoku.Proofs.Infinite.Plays

/-!
# Against a Spoiler who may make any number of moves, but keeps the position extendable

Solver takes her moves from a solution that contains the position. The game has to last only ω
turns: at a limit stage, a union of extendable positions need not be extendable.
-/

namespace Sudoku.Infinite
open Classical

variable {B : Board} {G : Game B}

/-- In a game of ω turns, a step is the first or has a step just before it. So what holds at the
start, and across each step, holds throughout. -/
theorem Game.faced_induction (length : G.turns.HasLength Nat) {play : G.Play}
    {Holds : Position B → Prop} (start : Holds G.start) (now : Step G.turns)
    (kept : ∀ step, step.Earlier now → Holds (G.faced play step) →
      Holds (G.faced play step ∪ play step)) : Holds (G.faced play now) := by
  let order := Step.order G.turns
  induction now using order.wellFounded.induction with | _ now ih =>
  by_cases begun : ∃ step, step ∈ order.before now
  · have finite : IsFinite (order.before now) := Smaller.finite <|
      Step.smaller nat_infinite (nat_infinite.upTo_smaller length now.turn)
        fun _ => Step.Earlier.upTo
    obtain ⟨last, earlier, greatest⟩ := order.exists_greatest finite begun
    have split : G.faced play now = G.faced play last ∪ play last := by
      refine Set.ext fun move => ⟨?_, after_subset_faced earlier move⟩
      rintro (given | ⟨step, before, made⟩)
      · exact .inl (.inl given)
      · rcases greatest step before with lt | rfl
        · exact .inl (.inr ⟨step, lt, made⟩)
        · exact .inr made
    exact split ▸ kept last earlier (ih last earlier fun step lt => kept step (lt.trans earlier))
  · have same : G.faced play now = G.start :=
      Set.ext fun _ => or_iff_left fun ⟨step, earlier, _⟩ => begun ⟨step, earlier⟩
    exact same ▸ start

/-- She can meet any requirement and keep the position extendable. If it is met she meets another,
and if all are met she has no move, and needs none. -/
theorem Extendable.exists_step {P : Position B} (extendable : Extendable P) (r : Requirement B) :
    ∃ moves, G.MayPlay P moves .solver ∧ Extendable (P ∪ moves) ∧ Met (P ∪ moves) r := by
  by_cases met : Met P r
  · by_cases unfinished : ∃ other, ¬ Met P other
    · obtain ⟨_, unmet⟩ := unfinished
      obtain ⟨move, allows, -, stays⟩ := extendable.exists_move unmet
      exact ⟨{move}, Game.mayPlay_solver allows, stays, met.mono fun _ => .inl⟩
    · have full : Full P := fun _ => byContradiction fun unmet => unfinished ⟨_, unmet⟩
      exact ⟨∅, ⟨.empty P, .inr full.not_allows⟩,
        extendable.subset fun _ member => member.resolve_right id, met.mono fun _ => .inl⟩
  · obtain ⟨move, allows, meets, stays⟩ := extendable.exists_move met
    exact ⟨{move}, Game.mayPlay_solver allows, stays, move, .inr rfl, meets⟩

/-- Solver wins on any board with countably many requirements, by meeting one in each turn. -/
theorem solver_wins_keeping_extendable {turns : Turns} {start : Position B}
    (countable : ∃ agenda : Nat → Requirement B, ∀ r, ∃ n, agenda n = r)
    (length : turns.HasLength Nat) (extendable : Extendable start) :
    (Game.mk turns start keepingExtendable).Wins .solver := by
  let G := Game.mk turns start keepingExtendable
  obtain ⟨agenda, complete⟩ := countable
  have : Nonempty (Requirement B) := ⟨agenda 0⟩
  obtain ⟨goal, reaches⟩ := ((AtMost.of_onto agenda complete).trans length.1.2).exists_onto
  let aim : G.Aim := fun turn past moves =>
    Extendable (G.position past ∪ moves) ∧ Met (G.position past ∪ moves) (goal turn)
  have achievable : G.Achievable .solver aim := fun play now fair achieved => by
    refine Extendable.exists_step (Game.faced_induction length extendable _ ?_) _
    rintro ⟨turn, _ | _⟩ earlier before
    · exact (achieved turn (earlier.resolve_right fun ⟨_, _, other⟩ => other rfl)).1
    · exact (fair _ earlier).2 before
  obtain ⟨S, solution, subset⟩ := extendable
  refine achievable.solver_wins (solution.1.subset subset) fun r => ?_
  obtain ⟨turn, rfl⟩ := reaches r
  exact ⟨turn, fun _ _ => And.right⟩

end Sudoku.Infinite
