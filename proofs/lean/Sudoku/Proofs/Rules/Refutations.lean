import Sudoku.Proofs.Finite.Symmetries
import Sudoku.Proofs.Rules.Hall
/-! # The steps of a refutation are sound -/
namespace Sudoku.Finite
variable {Cell Label : Type} {board : Board Cell Label} {facts : Facts Cell Label}
variable {solution : Position Cell Label} {move : Move Cell Label}

theorem Facts.has_counterexample.place (bad : facts.has_counterexample board solution)
    (played : move ∈ solution) : (facts.place move).has_counterexample board solution :=
  ⟨bad.solved, List.cons_subset.2 ⟨played, bad.within⟩, bad.misses⟩

theorem Facts.has_counterexample.bar {moves} (bad : facts.has_counterexample board solution) :
    (facts.bar moves).has_counterexample board solution :=
  ⟨bad.solved, bad.within, bad.misses⟩

namespace Facts.are_sound

theorem at_first {placed : Position Cell Label} {goal} : are_sound { placed, goal } board :=
  fun _ _ _ _ => id

theorem place (sound : facts.are_sound board) : (facts.place move).are_sound board :=
  fun solution bad => sound solution ⟨bad.solved, (List.cons_subset.1 bad.within).2, bad.misses⟩

/-- Moves that no counterexample contains may be barred. -/
theorem bar {moves : Move Cell Label → Prop} (sound : facts.are_sound board)
    (absent : ∀ solution, facts.has_counterexample board solution →
      ∀ move ∈ solution, ¬ moves move) :
    (facts.bar moves).are_sound board := fun solution ⟨solved, within, misses⟩ move played =>
  have bad : facts.has_counterexample board solution := ⟨solved, within, misses⟩
  not_or.2 ⟨sound solution bad move played, absent solution bad move played⟩

/-- Every move of a counterexample is possible. -/
theorem possible (sound : facts.are_sound board) (bad : facts.has_counterexample board solution) :
    ∀ move ∈ solution, facts.is_possible board move := fun move played =>
  Classical.or_iff_not_imp_left.2 fun new =>
    ⟨sound solution bad move played, bad.solved.1.allows bad.within played new⟩

/-- A solution has an unused label in the move's cell. Swap it with the move's own. -/
theorem relabel (sound : facts.are_sound board) (may : facts.may_relabel board move)
    (extendable : board.is_extendable facts.placed) :
    board.is_extendable (move :: facts.placed) := by
  classical
  obtain ⟨no_goal, unused⟩ := may
  obtain ⟨solution, solved, within⟩ := extendable
  obtain ⟨label, played⟩ := solved.fills move.cell
  have possible := sound.possible ⟨solved, within, by simp [no_goal]⟩ _ played
  have keeps := (renaming_preserves (board := board) (.swap label move.label)).keeps_conflicts
  refine ⟨_, keeps.is_solution solved, List.cons_subset.2 ⟨?_, fun used placed => ?_⟩⟩
  · exact List.mem_map.2 ⟨_, played, congrArg (Move.mk _) Permutation.swap_left⟩
  · obtain ⟨not_new, impossible⟩ := unused used placed
    have not_old : used.label ≠ label := fun same => impossible (same ▸ possible)
    exact List.mem_map.2
      ⟨used, within placed, congrArg (Move.mk _) (Permutation.swap_other not_old not_new)⟩

end Facts.are_sound

/-- Whether the literal is true of the solution. -/
def Literal.Holds (literal : Literal Cell Label) (solution : Position Cell Label) : Prop :=
  literal.played ↔ literal.move ∈ solution

theorem Literal.negation_holds {literal : Literal Cell Label} :
    literal.negation.Holds solution ↔ ¬ literal.Holds solution := by
  obtain ⟨move, _ | _⟩ := literal <;> simp [Holds, negation]

theorem Board.denies.not_holds {a b : Literal Cell Label} (denies : board.denies a b)
    (legal : board.is_legal solution) (holds : a.Holds solution) : ¬ b.Holds solution := by
  rcases denies with rfl | ⟨a_played, b_played, different, clash⟩
  · exact fun opposite => Literal.negation_holds.1 opposite holds
  · exact fun too => different (legal _ (holds.1 a_played) _ (too.1 b_played) clash)

/-- While every hint has a true literal, propagation denies only false ones, so it cannot end. -/
theorem Board.not_propagates {hints : List (Clause Cell Label)} {denied : Literal Cell Label → Prop}
    (legal : board.is_legal solution)
    (true_hints : ∀ hint ∈ hints, ∃ literal, hint literal ∧ literal.Holds solution)
    (are_false : ∀ literal, denied literal → ¬ literal.Holds solution) :
    ¬ board.propagates hints denied := by
  induction hints generalizing denied with
  | nil => exact id
  | cons hint hints later =>
    obtain ⟨⟨literal, inside, holds⟩, true_hints⟩ := List.forall_mem_cons.1 true_hints
    rintro (empty | ⟨last, only, rest⟩)
    · exact are_false literal (empty literal inside) holds
    · obtain rfl := (only literal inside).resolve_left (are_false literal · holds)
      exact later true_hints
        (fun other why => why.elim (are_false other) (·.not_holds legal holds)) rest

variable [DecidableEq Cell] [DecidableEq Label]

/-- Each clause has a literal that is true of any counterexample. -/
theorem Facts.derive.holds {clause : Clause Cell Label} (derived : facts.derive board clause)
    (sound : facts.are_sound board) (bad : facts.has_counterexample board solution) :
    ∃ literal, clause literal ∧ literal.Holds solution := by
  induction derived with
  | premise requirement required =>
    obtain ⟨way, played, takes⟩ := bad.solved.meets required
    exact ⟨⟨way, true⟩, ⟨rfl, sound.possible bad way played, takes⟩, iff_of_true rfl played⟩
  | denial goal is_goal =>
    obtain ⟨move, wanted, absent⟩ : ∃ move ∈ goal, move ∉ solution := by
      simpa [List.subset_def] using bad.misses goal is_goal
    exact ⟨⟨move, false⟩, ⟨nofun, wanted, mt (bad.within ·) absent⟩, iff_of_false nofun absent⟩
  | lemma lemma hints _ follows true_hints =>
    refine Classical.byContradiction fun none => ?_
    have denied (a) (inside : lemma a) : a.negation.Holds solution :=
      Literal.negation_holds.2 fun holds => none ⟨a, inside, holds⟩
    rcases follows with ⟨a, b, has_a, has_b, denies⟩ | propagates
    · exact denies.not_holds bad.solved.1 (denied a has_a) (denied b has_b)
    · exact Board.not_propagates bad.solved.1 true_hints
        (fun _ ⟨a, has_a, denies⟩ => denies.not_holds bad.solved.1 (denied a has_a)) propagates

/-- Each step keeps the facts sound, and leaves a counterexample if there was one. -/
theorem Board.refutes.no_counterexample (steps : board.refutes facts)
    (sound : facts.are_sound board) (bad : facts.has_counterexample board solution) : False := by
  induction steps generalizing solution with
  | forced move requirement required only _ rest =>
    obtain ⟨way, played, takes⟩ := bad.solved.meets required
    exact rest sound.place (bad.place (only way (sound.possible bad way played) takes ▸ played))
  | relabel move may _ rest =>
    obtain ⟨_, solved, within⟩ := sound.relabel may ⟨solution, bad.solved, bad.within⟩
    exact rest sound.place ⟨solved, within, by simp [Facts.place, may.1]⟩
  | suppose move _ _ inner rest =>
    exact rest (sound.bar fun _ bad _ played same => inner sound.place (bad.place (same ▸ played)))
      bad.bar
  | hall hall may _ rest =>
    refine rest (may.bounds bad.solved (sound.possible bad)).1 (sound.bar ?_) bad.bar
    exact fun _ bad move played =>
      Int.not_lt.2 ((may.bounds bad.solved (sound.possible bad)).2 move played)
  | stuck requirement required none =>
    obtain ⟨way, played, takes⟩ := bad.solved.meets required
    exact none way (sound.possible bad way played) takes
  | resolve empty => exact (empty.holds sound bad).elim fun _ => And.left

end Sudoku.Finite

namespace Sudoku.Theorem

theorem rule_relabel : Statement.rule_relabel := fun _ _ _ _ _ sound => sound.relabel

theorem rule_refutation : Statement.rule_refutation :=
  fun _ _ _ _ _ _ steps ⟨_, solved, within⟩ =>
    steps.no_counterexample .at_first ⟨solved, within, nofun⟩

theorem rule_entailment : Statement.rule_entailment :=
  fun _ _ _ _ _ _ _ steps _ solved within => Classical.byContradiction fun misses =>
    steps.no_counterexample .at_first ⟨solved, within, fun _ same => Option.some.inj same ▸ misses⟩

end Sudoku.Theorem
