import Sudoku.Definitions.InfiniteGame
import Sudoku.Proofs.Infinite.Arithmetic
import Sudoku.Proofs.Infinite.Positions

/-! # Facts about the game that hold on every board: plays exist, and how to build a strategy -/

namespace Sudoku.Infinite
open Classical

theorem Role.finite : IsFinite Role := ⟨[.solver, .spoiler], fun role => by cases role <;> simp⟩

/-! ## The order of the steps -/

namespace Step
variable {turns : Turns} {a b c : Step turns}

theorem Earlier.upTo (earlier : a.Earlier b) : a.turn ∈ turns.order.upTo b.turn :=
  earlier.imp_right And.left

theorem compare (a b : Step turns) : a.Earlier b ∨ a = b ∨ b.Earlier a := by
  obtain ⟨s, p⟩ := a
  obtain ⟨t, q⟩ := b
  rcases turns.order.compare s t with lt | rfl | gt
  · exact .inl (.inl lt)
  · cases first : turns.first s <;> cases p <;> cases q <;> simp [Earlier, first]
  · exact .inr (.inr (.inl gt))

/-- The steps are well-ordered too. -/
def order (turns : Turns) : WellOrder (Step turns) where
  lt := Earlier
  compare := compare
  least S := fun ⟨step, member⟩ => by
    obtain ⟨t, ⟨player, inS⟩, least⟩ :=
      turns.order.least (fun t => ∃ player, ⟨t, player⟩ ∈ S) ⟨step.turn, step.player, member⟩
    by_cases opening : ⟨t, turns.first t⟩ ∈ S
    · refine ⟨_, opening, ?_⟩
      rintro ⟨s, p⟩ other (lt | ⟨rfl, first, different⟩)
      · exact least s ⟨p, other⟩ lt
      · exact different first.symm
    · refine ⟨_, inS, ?_⟩
      rintro ⟨s, p⟩ other (lt | ⟨rfl, first, -⟩)
      · exact least s ⟨p, other⟩ lt
      · exact opening ((show p = turns.first s from first) ▸ other)

theorem Earlier.trans (ab : a.Earlier b) (bc : b.Earlier c) : a.Earlier c :=
  (order turns).trans ab bc

/-- Fewer than κ turns have fewer than κ steps. -/
theorem smaller {K : Type} (infinite : IsInfinite K) {S : Set turns.Turn} (few : S ≺ K)
    {steps : Set (Step turns)} (within : ∀ step ∈ steps, step.turn ∈ S) : steps ≺ K := by
  refine AtMost.trans_smaller ?_ (infinite.prod_smaller few (Role.finite.smaller infinite))
  exact .of_listing (fun (turn, player) => ⟨turn.val, player⟩)
    fun step member => ⟨(⟨step.turn, within step member⟩, step.player), rfl⟩

end Step

theorem Turns.HasLength.nonempty {turns : Turns} {K : Type} (length : turns.HasLength K)
    (infinite : IsInfinite K) : Nonempty turns.Turn := (infinite.of_atMost length.1.2).nonempty

variable {B : Board}

theorem AllowsAll.empty (P : Position B) : AllowsAll P ∅ := ⟨.empty, fun _ member => member.elim⟩

theorem AllowsAll.singleton {P : Position B} {move : Move B} (allows : Allows P move) :
    AllowsAll P {move} := ⟨.singleton move, fun _ (same : _ = move) => same ▸ allows⟩

namespace Game
variable {G : Game B} {play : G.Play} {step now : Step G.turns} {player : Role}

/-! ## Positions in a play -/

/-- The position that the player faces at a step. -/
abbrev faced (G : Game B) (play : G.Play) (now : Step G.turns) : Position B :=
  G.position (G.past play now)

/-- No rule has been broken before this step. -/
def FairUntil (G : Game B) (play : G.Play) (now : Step G.turns) : Prop :=
  ∀ step, step.Earlier now → G.Obeys play step

theorem FairUntil.earlier (fair : G.FairUntil play now) (earlier : step.Earlier now) :
    G.FairUntil play step := fun other before => fair other (before.trans earlier)

theorem past_of_earlier (earlier : step.Earlier now) : G.past play now step = play step :=
  Set.ext fun _ => and_iff_right earlier

theorem after_subset_faced (earlier : step.Earlier now) :
    G.faced play step ∪ play step ⊆ G.faced play now
  | _, .inl (.inl given) => .inl given
  | _, .inl (.inr ⟨other, before, made⟩) => .inr ⟨other, before.trans earlier, made⟩
  | _, .inr made => .inr ⟨step, earlier, made⟩

theorem after_subset_position : G.faced play step ∪ play step ⊆ G.position play
  | _, .inl (.inl given) => .inl given
  | _, .inl (.inr ⟨other, _, made⟩) => .inr ⟨other, made⟩
  | _, .inr made => .inr ⟨step, made⟩

theorem Obeys.allowsAll (obeys : G.Obeys play step) :
    AllowsAll (G.faced play step) (play step) := by
  obtain ⟨_, _ | _⟩ := step <;> exact obeys.1

theorem mayPlay_solver {P : Position B} {move : Move B} (allows : Allows P move) :
    G.MayPlay P {move} .solver := ⟨.singleton allows, .inl ⟨move, rfl⟩⟩

/-- Legal steps build a legal position, limit stages included: of two moves, the later was checked
against the earlier. -/
theorem legal_position (legal : Legal G.start) {part : G.Play}
    (obeyed : ∀ step, ∀ move ∈ part step, move ∈ play step ∧ G.Obeys play step) :
    Legal (G.position part) := by
  have checked {step a b} (there : a ∈ G.faced play step) (made : b ∈ part step) : ¬ Conflict a b :=
    (obeyed step b made).2.allowsAll.2 b (obeyed step b made).1 a there
  rintro a (givenA | ⟨s, madeA⟩) b (givenB | ⟨t, madeB⟩) conflict
  · exact legal a givenA b givenB conflict
  · exact (checked (.inl givenA) madeB conflict).elim
  · exact (checked (.inl givenB) madeA conflict.symm).elim
  · obtain ⟨playedA, obeys⟩ := obeyed s a madeA
    obtain ⟨playedB, -⟩ := obeyed t b madeB
    rcases s.compare t with earlier | rfl | later
    · exact (checked (.inr ⟨s, earlier, playedA⟩) madeB conflict).elim
    · exact obeys.allowsAll.1 a playedA b playedB conflict
    · exact (checked (.inr ⟨t, later, playedB⟩) madeA conflict.symm).elim

theorem FairUntil.legal (fair : G.FairUntil play now) (legal : Legal G.start) :
    Legal (G.faced play now) :=
  legal_position legal fun step _ ⟨earlier, made⟩ => ⟨made, fair step earlier⟩

theorem solution_of_met (legal : Legal G.start) (fair : ∀ step, G.Obeys play step)
    (met : ∀ r, ∃ step, Met (G.faced play step ∪ play step) r) : Solution (G.position play) :=
  .of_met (legal_position legal fun step _ made => ⟨made, fair step⟩)
    fun r => (met r).elim fun _ met => met.mono after_subset_position

/-! ## Strategies -/

/-- Any two strategies meet in a play. -/
theorem exists_play (G : Game B) (hers his : G.Strategy) :
    ∃ play, G.Follows play .solver hers ∧ G.Follows play .spoiler his := by
  let strategy : Role → G.Strategy := fun | .solver => hers | .spoiler => his
  obtain ⟨play, recursion⟩ := (Step.order G.turns).exists_recursive (β := Set (Move B))
    fun now made => strategy now.player now.turn fun step move => ∃ h, move ∈ made step h
  have follows (player) : G.Follows play player (strategy player) := fun turn =>
    (recursion _).trans (congrArg (strategy player turn)
      (funext fun _ => Set.ext fun _ => exists_prop))
  exact ⟨play, follows .solver, follows .spoiler⟩

/-- If both players follow safe strategies, no rule is ever broken. -/
theorem fair_of_safe {hers his : G.Strategy} (followsHers : G.Follows play .solver hers)
    (followsHis : G.Follows play .spoiler his) (safeHers : G.Safe .solver hers)
    (safeHis : G.Safe .spoiler his) (step : Step G.turns) : G.Obeys play step := by
  induction step using (Step.order G.turns).wellFounded.induction with | _ step fair =>
  obtain ⟨turn, _ | _⟩ := step
  · exact safeHers play followsHers turn fair
  · exact safeHis play followsHis turn fair

theorem Wins.not_spoiler : G.Wins .solver → ¬ G.Wins .spoiler :=
  fun ⟨hers, safeHers, solves⟩ ⟨his, safeHis, spoils⟩ =>
    let ⟨play, followsHers, followsHis⟩ := G.exists_play hers his
    have fair := fair_of_safe followsHers followsHis safeHers safeHis
    nomatch (spoils play followsHis fair).1 ((solves play followsHers fair).2 rfl)

theorem Wins.exists_solved (wins : G.Wins .solver) {his : G.Strategy} (safe : G.Safe .spoiler his) :
    ∃ play, (∀ step, G.Obeys play step) ∧ Solution (G.position play) :=
  let ⟨hers, safeHers, solves⟩ := wins
  let ⟨play, followsHers, followsHis⟩ := G.exists_play hers his
  have fair := fair_of_safe followsHers followsHis safeHers safe
  ⟨play, fair, (solves play followsHers fair).2 rfl⟩

/-- If Solver wins and Spoiler may pass, then the start extends to a solution. -/
theorem Wins.extendable (wins : G.Wins .solver) (mayPass : ∀ P, G.allowance P ∅) :
    Extendable G.start := by
  have passing : G.Safe .spoiler fun _ _ => ∅ := fun play follows turn _ => by
    rw [Obeys, follows turn]
    exact ⟨.empty _, mayPass _⟩
  obtain ⟨_, -, solution⟩ := wins.exists_solved passing
  exact ⟨_, solution, fun _ => .inl⟩

/-- What a player wants of a step, given the turn and the past. -/
abbrev Aim (G : Game B) := G.turns.Turn → G.Play → Set (Move B) → Prop

/-- The player's step in this turn was as wanted. -/
def Achieves (G : Game B) (play : G.Play) (player : Role) (aim : G.Aim) (turn : G.turns.Turn) :=
  aim turn (G.past play ⟨turn, player⟩) (play ⟨turn, player⟩)

/-- The aim can be achieved in any turn, if the play has been fair and it was achieved so far. -/
def Achievable (G : Game B) (player : Role) (aim : G.Aim) : Prop :=
  ∀ play turn, G.FairUntil play ⟨turn, player⟩ →
    (∀ earlier, G.turns.order.lt earlier turn → G.Achieves play player aim earlier) →
    ∃ moves, G.MayPlay (G.faced play ⟨turn, player⟩) moves player ∧
      aim turn (G.past play ⟨turn, player⟩) moves

/-- To choose moves that achieve the aim is then a safe strategy, by induction on the turn. -/
theorem Achievable.exists_strategy {aim : G.Aim} (achievable : G.Achievable player aim) :
    ∃ strategy, G.Safe player strategy ∧ ∀ play, G.Follows play player strategy →
      (∀ step, G.Obeys play step) → ∀ turn, G.Achieves play player aim turn := by
  have : Nonempty (Set (Move B)) := ⟨∅⟩
  let strategy : G.Strategy := fun turn past =>
    epsilon fun moves => G.MayPlay (G.position past) moves player ∧ aim turn past moves
  have succeeds (play) (follows : G.Follows play player strategy) (turn) :
      G.FairUntil play ⟨turn, player⟩ →
      G.Obeys play ⟨turn, player⟩ ∧ G.Achieves play player aim turn := by
    induction turn using G.turns.order.wellFounded.induction with | _ turn ih =>
    intro fair
    rw [Obeys, Achieves, follows turn]
    exact epsilon_spec <| achievable play turn fair fun earlier lt =>
      (ih earlier lt (fair.earlier (.inl lt))).2
  exact ⟨strategy, fun play follows turn fair => (succeeds play follows turn fair).1,
    fun play follows fair turn => (succeeds play follows turn fun step _ => fair step).2⟩

/-- Solver wins if an achievable aim has every requirement met in the end. -/
theorem Achievable.solver_wins {aim : G.Aim} (achievable : G.Achievable .solver aim)
    (legal : Legal G.start)
    (meetsAll : ∀ r, ∃ turn, ∀ past moves, aim turn past moves → Met (G.position past ∪ moves) r) :
    G.Wins .solver := by
  obtain ⟨strategy, safe, achieves⟩ := achievable.exists_strategy
  refine ⟨strategy, safe, fun play follows fair => iff_of_true ?_ rfl⟩
  refine solution_of_met legal fair fun r => ?_
  obtain ⟨turn, meets⟩ := meetsAll r
  exact ⟨⟨turn, .solver⟩, meets _ _ (achieves play follows fair turn)⟩

/-- Spoiler's aim: to leave the position unextendable. -/
def spoil (G : Game B) : G.Aim := fun _ past moves => ¬ Extendable (G.position past ∪ moves)

theorem Achievable.spoiler_wins (achievable : G.Achievable .spoiler G.spoil)
    (someTurn : Nonempty G.turns.Turn) : G.Wins .spoiler := by
  obtain ⟨turn⟩ := someTurn
  obtain ⟨strategy, safe, achieves⟩ := achievable.exists_strategy
  refine ⟨strategy, safe, fun play follows fair => iff_of_false (fun solution => ?_) nofun⟩
  exact achieves play follows fair turn (solution.extendable.subset after_subset_position)

end Game
end Sudoku.Infinite
