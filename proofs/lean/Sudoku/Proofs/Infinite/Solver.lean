import Sudoku.Proofs.Infinite.Allowances
import Sudoku.Proofs.Infinite.Timetable
import Sudoku.Proofs.Infinite.Witness

/-!
# Solver's strategy, for all sides at once

Her agenda is the list of requirements. Her chores are to complete each pair (band, label) that
either player touches, by putting the label in every row and every box of the band. By the
timetable, every pair is always complete or has few entries, so she can always do her duty.
-/

namespace Sudoku.Infinite
open Classical

variable {L K T : Type}

/-- `T` is the size that the start, and Spoiler's turns, must stay under: λ if that is infinite,
and κ if λ is finite. -/
structure Threshold (L K T : Type) : Prop where
  infinite : IsInfinite T
  lower : L ≼ T
  upper : T ≼ K
  tight : IsFinite L ∨ T ≼ L

theorem Threshold.of_infinite (infinite : IsInfinite L) (shorter : L ≼ K) : Threshold L K L :=
  ⟨infinite, .refl, shorter, .inr .refl⟩

theorem Threshold.of_square_or_finite (sides : InfiniteSides L K)
    (shape : SameSize L K ∨ IsFinite L) : Threshold L K K :=
  ⟨sides.infinite, sides.shorter, .refl, shape.symm.imp_right And.right⟩

/-- A chore names a player, one of that player's moves in the turn, and a row or a box. -/
abbrev Chore (L T : Type) := Role × T × (L ⊕ L)

/-- That the move's label should be in the given row, or the given box, of its band. -/
def Move.followUp (move : Move (infiniteBoard L K)) : L ⊕ L → Requirement (infiniteBoard L K)
  | .inl row => .holds (.row move.cell.band row) move.label
  | .inr stack => .holds (.box move.cell.band stack) move.label

/-- What Solver settles before the game begins. -/
structure Plan (G : Game (infiniteBoard L K)) (T : Type) where
  agenda : K → Requirement (infiniteBoard L K)
  agenda_complete : ∀ r, ∃ item, agenda item = r
  listing : Set (Move (infiniteBoard L K)) → T → Move (infiniteBoard L K)
  listing_complete : ∀ moves : Set _, moves ≼ T → ∀ move ∈ moves, ∃ i, listing moves i = move
  timetable : Timetable G.turns.order (Chore L T) T K

variable {G : Game (infiniteBoard L K)}

theorem exists_plan (sides : InfiniteSides L K) (threshold : Threshold L K T)
    (length : G.turns.HasLength K) : Nonempty (Plan G T) := by
  have infinite := threshold.infinite
  have := sides.someMove
  obtain ⟨agenda, complete⟩ := sides.exists_agenda
  have listable (moves : Set (Move (infiniteBoard L K))) :
      ∃ listing : T → Move _, moves ≼ T → ∀ move ∈ moves, ∃ i, listing i = move := by
    by_cases few : moves ≼ T
    · exact few.exists_listing.imp fun _ lists _ => lists
    · exact ⟨fun _ => ofNonempty, fun le => (few le).elim⟩
  obtain ⟨listing, lists⟩ := axiomOfChoice listable
  have chores : Chore L T ≼ T := infinite.prod_atMost (Role.finite.smaller infinite).atMost
    (infinite.prod_atMost .refl (infinite.sum_atMost threshold.lower threshold.lower))
  obtain ⟨timetable⟩ := exists_timetable infinite sides.infinite length chores
  exact ⟨⟨agenda, complete, listing, lists, timetable⟩⟩

namespace Plan
variable (plan : Plan G T) {play : G.Play} {now : G.turns.Turn}

/-- The requirement that a duty asks her to meet. -/
def goal (past : G.Play) : Duty G.turns.Turn (Chore L T) K → Requirement (infiniteBoard L K)
  | .agenda item => plan.agenda item
  | .chore turn (player, i, place) => (plan.listing (past ⟨turn, player⟩) i).followUp place

/-- After her step, the goal of the turn's duty is met. -/
def aim : G.Aim := fun turn past moves =>
  Met (G.position past ∪ moves) (plan.goal past (plan.timetable.duty turn))

variable (infinite : IsInfinite T) (modest : Modest T G.allowance)
  (fair : G.FairUntil play ⟨now, .solver⟩)
  (dutiful : ∀ turn, G.turns.order.lt turn now → G.Achieves play .solver plan.aim turn)
include infinite modest fair dutiful

/-- Once a turn is no longer pending, the pairs touched in it are complete. -/
theorem followUp_met {step : Step G.turns} {move : Move (infiniteBoard L K)}
    (made : move ∈ G.past play ⟨now, .solver⟩ step)
    (over : step.turn ∉ plan.timetable.pending now) (place : L ⊕ L) :
    Met (G.faced play ⟨now, .solver⟩) (move.followUp place) := by
  have few : play step ≺ T :=
    (fair.madeIn_smaller infinite modest ((IsFinite.singleton step.turn).smaller infinite)).subset
      fun _ member => ⟨step, rfl, made.1, member⟩
  obtain ⟨i, listed⟩ := plan.listing_complete _ few.atMost move made.2
  obtain ⟨later, after, before, onDuty⟩ :=
    plan.timetable.done now step.turn made.1.upTo over (step.player, i, place)
  have met := dutiful later before
  rw [Game.Achieves, aim, onDuty, goal, Game.past_of_earlier (.inl after), listed] at met
  exact met.mono (Game.after_subset_faced (.inl before))

/-- A pair is complete, or else all its entries come from the start and the pending turns. -/
theorem balanced (smallStart : G.start ≺ T) (tight : T ≼ L) (band label : K) :
    Balanced (G.faced play ⟨now, .solver⟩) band label := by
  by_cases completed : ∃ step, step.turn ∉ plan.timetable.pending now ∧
      ∃ move, move ∈ entries (G.past play ⟨now, .solver⟩ step) band label
  · obtain ⟨step, over, move, made, rfl, rfl⟩ := completed
    have met := plan.followUp_met infinite modest fair dutiful made over
    exact iff_of_true (fun row => met (.inl row)) (fun stack => met (.inr stack))
  · have recent := fair.madeIn_smaller infinite modest (plan.timetable.few_pending now)
    refine .of_few (((infinite.union_smaller smallStart recent).trans_atMost tight).subset ?_)
    rintro move ⟨given | ⟨step, made⟩, inPair⟩
    · exact .inl given
    · refine .inr ⟨step, byContradiction fun over => ?_, made⟩
      exact completed ⟨step, over, move, made, inPair⟩

end Plan

/-- **Solver wins** in κ turns with λ×κ boxes, if the start is legal and under the threshold, and
Spoiler's allowance is modest. Her wins against a bounded Spoiler are cases of this. -/
theorem solver_wins (sides : InfiniteSides L K) (threshold : Threshold L K T)
    (length : G.turns.HasLength K) (legal : Legal G.start) (smallStart : G.start ≺ T)
    (modest : Modest T G.allowance) : G.Wins .solver := by
  obtain ⟨plan⟩ := exists_plan sides threshold length
  refine Game.Achievable.solver_wins (aim := plan.aim) (fun play now fair dutiful => ?_) legal
    fun r => ?_
  · have small := fair.faced_smaller sides.infinite length
      (smallStart.trans_atMost threshold.upper) (modest.mono threshold.infinite threshold.upper)
    have balanced (band label) : Balanced (G.faced play ⟨now, .solver⟩) band label := by
      rcases threshold.tight with finite | tight
      · exact .of_finite finite (fair.legal legal)
      · exact plan.balanced threshold.infinite modest fair dutiful smallStart tight band label
    by_cases met : Met (G.faced play ⟨now, .solver⟩)
        (plan.goal (G.past play ⟨now, .solver⟩) (plan.timetable.duty now))
    · obtain ⟨spare, allows⟩ := exists_spare_move sides.nonempty small
      exact ⟨{spare}, Game.mayPlay_solver allows, met.mono fun _ => .inl⟩
    · obtain ⟨move, allows, meets⟩ := exists_witness sides.nonempty small balanced met
      exact ⟨{move}, Game.mayPlay_solver allows, move, .inr rfl, meets⟩
  · obtain ⟨item, rfl⟩ := plan.agenda_complete r
    obtain ⟨turn, onDuty⟩ := plan.timetable.reaches item
    exact ⟨turn, fun past moves met => by rwa [Plan.aim, onDuty] at met⟩

/-- A legal position under the threshold is extendable: let Solver play it out alone. -/
theorem extendable_of_small (sides : InfiniteSides L K) (threshold : Threshold L K T)
    {P : Position (infiniteBoard L K)} (legal : Legal P) (small : P ≺ T) : Extendable P := by
  obtain ⟨order, type⟩ := exists_hasType K
  have wins : (Game.mk ⟨K, order, fun _ => .solver⟩ P (atMost Unit)).Wins .solver :=
    solver_wins sides threshold type legal small
      (.atMost threshold.infinite (IsFinite.unit.smaller threshold.infinite))
  exact wins.extendable fun _ => AtMost.empty

theorem InfiniteSides.exists_threshold (sides : InfiniteSides L K) : ∃ T, Threshold L K T := by
  by_cases finite : IsFinite L
  · exact ⟨K, .of_square_or_finite sides (.inr finite)⟩
  · exact ⟨L, .of_infinite finite sides.shorter⟩

theorem extendable_of_finite (sides : InfiniteSides L K) {P : Position (infiniteBoard L K)}
    (legal : Legal P) (finite : IsFinite P) : Extendable P :=
  let ⟨_, threshold⟩ := sides.exists_threshold
  extendable_of_small sides threshold legal (finite.smaller threshold.infinite)

end Sudoku.Infinite
