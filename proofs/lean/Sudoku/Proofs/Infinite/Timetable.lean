import Sudoku.Proofs.Infinite.Arithmetic

/-!
# Solver's timetable

Solver has κ items on her agenda, and every turn leaves her with λ more chores. A timetable gives
her one duty a turn, so that she reaches every item, and fewer than λ turns ever have chores
outstanding. Nothing here is about Sudoku.
-/

namespace Sudoku.Infinite
open Classical

variable {Turn Chore L K : Type} {order : WellOrder Turn}

/-- What one turn is spent on. -/
inductive Duty (Turn Chore K : Type)
  | agenda (item : K)
  | chore (turn : Turn) (chore : Chore)

/-- A duty for each turn. `pending now` covers the turns that still have chores at turn `now`. -/
structure Timetable (order : WellOrder Turn) (Chore L K : Type) where
  duty : Turn → Duty Turn Chore K
  pending : Turn → Set Turn
  reaches : ∀ item, ∃ turn, duty turn = .agenda item
  few_pending : ∀ now, pending now ≺ L
  done : ∀ now, ∀ turn ∈ order.upTo now, turn ∉ pending now → ∀ chore,
    ∃ later, order.lt turn later ∧ order.lt later now ∧ duty later = .chore turn chore

/-- As λ·λ = λ, λ turns are enough for each of λ tasks to come up again and again, without end. -/
theorem exists_rota {Task : Type} [Nonempty Task] {order : WellOrder L} (infinite : IsInfinite L)
    (type : order.HasType L) (few : Task ≼ L) :
    ∃ rota : L → Task, ∀ task turn, ∃ later, order.lt turn later ∧ rota later = task := by
  have := infinite.nonempty
  obtain ⟨ticket, onto⟩ := (infinite.prod_atMost few .refl).exists_onto
  refine ⟨fun turn => (ticket turn).1, fun task turn => ?_⟩
  obtain ⟨number, unused⟩ := (infinite.upTo_smaller type turn).exists_spare fun t => (ticket t).2
  obtain ⟨later, drawn⟩ := onto (task, number)
  exact ⟨later, (order.upTo_or_lt later turn).resolve_left
    fun early => unused later early (congrArg Prod.snd drawn), congrArg Prod.fst drawn⟩

/-- For λ < κ, κ rounds of λ turns are κ turns. -/
theorem rounds_hasType {rounds : WellOrder K} (within : WellOrder L) (infinite : IsInfinite K)
    (type : rounds.HasType K) (nonempty : Nonempty L) (small : L ≺ K) :
    (rounds.lex within).HasType K := by
  obtain ⟨l⟩ := nonempty
  refine ⟨⟨infinite.prod_atMost .refl small.atMost, .of_onto Prod.fst fun k => ⟨(k, l), rfl⟩⟩,
    fun now => ?_⟩
  refine AtMost.trans_smaller ?_ (infinite.prod_smaller (infinite.upTo_smaller type now.1) small)
  exact .of_listing (fun (round, i) => (round.val, i))
    fun turn earlier => ⟨(⟨turn.1, rounds.lex_upTo (.inl earlier)⟩, turn.2), rfl⟩

/-- Each round sees to one item of the agenda, and to all the chores of its own turns. So only the
turns of the current round are ever pending. -/
theorem exists_round_timetable (rounds : WellOrder K) {within : WellOrder L}
    (infinite : IsInfinite L) (type : within.HasType L) (few : Chore ≼ L) :
    Nonempty (Timetable (rounds.lex within) Chore L K) := by
  obtain ⟨rota, recurs⟩ :=
    exists_rota infinite type (infinite.option_atMost (infinite.prod_atMost .refl few))
  let duty (round : K) : Option (L × Chore) → Duty (K × L) Chore K
    | none => .agenda round
    | some (i, chore) => .chore (round, i) chore
  refine ⟨{
    duty := fun turn => duty turn.1 (rota turn.2)
    pending := fun now => (within.upTo now.2).image (Prod.mk now.1)
    reaches := fun item => ?_
    few_pending := fun now => ?_
    done := ?_ }⟩
  · obtain ⟨l⟩ := infinite.nonempty
    obtain ⟨i, -, agendaTurn⟩ := recurs none l
    exact ⟨(item, i), congrArg (duty item) agendaTurn⟩
  · exact (AtMost.of_subset_image _ fun _ member => member).trans_smaller
      (infinite.upTo_smaller type now.2)
  · rintro ⟨current, j⟩ ⟨round, i⟩ ((over | ⟨same, lt⟩) | same) notPending chore
    · obtain ⟨later, lt, choreTurn⟩ := recurs (some (i, chore)) i
      exact ⟨(round, later), .inr ⟨rfl, lt⟩, .inl over, congrArg (duty round) choreTurn⟩
    · exact (notPending ⟨i, .inl lt, Prod.ext same.symm rfl⟩).elim
    · exact (notPending ⟨j, .inr rfl, same.symm⟩).elim

/-- A timetable carries over to an isomorphic order. -/
theorem Timetable.transfer {Slot : Type} {slots : WellOrder Slot}
    (table : Timetable slots Chore L K) {turnOf : Slot → Turn} (bijective : Bijective turnOf)
    (ordered : ∀ a b, order.lt (turnOf a) (turnOf b) ↔ slots.lt a b) :
    Nonempty (Timetable order Chore L K) := by
  obtain ⟨slotOf, back⟩ := axiomOfChoice bijective.2
  have forth (slot) : slotOf (turnOf slot) = slot := bijective.1 (back _)
  let rename : Duty Slot Chore K → Duty Turn Chore K
    | .agenda item => .agenda item
    | .chore slot chore => .chore (turnOf slot) chore
  refine ⟨{
    duty := fun turn => rename (table.duty (slotOf turn))
    pending := fun now => (table.pending (slotOf now)).image turnOf
    reaches := fun item => ?_
    few_pending := fun now =>
      (AtMost.of_subset_image _ fun _ member => member).trans_smaller (table.few_pending _)
    done := fun now turn le notPending chore => ?_ }⟩
  · obtain ⟨slot, reached⟩ := table.reaches item
    exact ⟨turnOf slot, by rw [forth, reached]⟩
  · obtain ⟨now, rfl⟩ := bijective.2 now
    obtain ⟨slot, rfl⟩ := bijective.2 turn
    rw [forth] at notPending
    obtain ⟨later, after, before, onDuty⟩ :=
      table.done now slot (le.imp (ordered _ _).1 (bijective.1 ·))
        (fun pending => notPending ⟨slot, pending, rfl⟩) chore
    exact ⟨turnOf later, (ordered _ _).2 after, (ordered _ _).2 before, by rw [forth, onDuty]⟩

/-- Any κ turns have a timetable, for every infinite λ and κ. If λ is not less than κ, then chores
can wait for ever. Otherwise the turns are cut into rounds. -/
theorem exists_timetable (infiniteL : IsInfinite L) (infiniteK : IsInfinite K)
    (type : order.HasType K) (few : Chore ≼ L) : Nonempty (Timetable order Chore L K) := by
  by_cases large : K ≼ L
  · have := infiniteK.nonempty
    obtain ⟨item, onto⟩ := type.1.2.exists_onto
    exact ⟨{
      duty := fun turn => .agenda (item turn)
      pending := order.upTo
      reaches := fun k => (onto k).imp fun _ => congrArg _
      few_pending := fun now => (infiniteK.upTo_smaller type now).trans_atMost large
      done := fun _ _ pending notPending => (notPending pending).elim }⟩
  · obtain ⟨rounds, typeK⟩ := exists_hasType K
    obtain ⟨within, typeL⟩ := exists_hasType L
    obtain ⟨table⟩ := exists_round_timetable rounds infiniteL typeL few
    obtain ⟨_, bijective, ordered⟩ :=
      (rounds_hasType within infiniteK typeK infiniteL.nonempty large).isomorphic type
    exact table.transfer bijective ordered

end Sudoku.Infinite
