import Sudoku.Checker.Strategies.Safety
import Sudoku.Checker.Tables
/-!
# A reply file that survives two rounds survives them all

An illegal reply conflicts with one move. So the round in which that move was played, and then the
round of the reply, already make a lost game.
-/
namespace Sudoku.Finite
variable {layout : Layout} (tables : Tables layout) (file : ReplyFile)

/-- Whether each move that is legal here has a reply, which is legal too, before that move. -/
def ReplyFile.Answers (position : layout.Position) : Prop :=
  ∀ move, layout.board.allows position move →
    ∃ reply, file.reply (some move) = some reply ∧ layout.board.allows (move :: position) reply

def ReplyFile.survives (opened : layout.Position) : Bool :=
  let blocked := tables.blocked opened
  let rounds := (tables.legal_moves opened).map fun move => (move, file.reply (some move))
  rounds.all fun (move, reply) => reply.any fun reply =>
    let after_move := tables.block blocked move
    let after := tables.block after_move reply
    reply ∉ after_move &&
      rounds.all fun (next, answer) => next ∈ after || answer.all (· ∉ after)

variable {tables file} {opened position : layout.Position}

theorem ReplyFile.survives_iff : file.survives tables opened ↔
    ∀ move, layout.board.allows opened move → ∃ reply, file.reply (some move) = some reply ∧
      layout.board.allows (move :: opened) reply ∧
      ∀ next, layout.board.allows (reply :: move :: opened) next →
        ∀ answer ∈ file.reply (some next),
          layout.board.allows (reply :: move :: opened) answer := by
  simp only [survives, List.all_eq_true, List.forall_mem_map, Tables.mem_legal_moves,
    Option.any_eq_true, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, Tables.mem_block,
    Tables.mem_blocked, Board.allows_cons, Option.all_eq_true, Option.mem_def]
  grind

theorem ReplyFile.Answers.round {move reply} (answers : file.Answers position)
    (survives : file.survives tables opened) (within : opened ⊆ position)
    (allowed : layout.board.allows position move) (given : file.reply (some move) = some reply) :
    file.Answers (reply :: move :: position) := by
  intro next legal
  obtain ⟨_, same, -, second⟩ := survives_iff.1 survives move (allowed.mono within)
  cases given.symm.trans same
  obtain ⟨answer, given, fits⟩ := answers next (legal.mono (by simp [List.subset_def]; grind))
  have := second next
    (legal.mono (List.cons_subset_cons _ (List.cons_subset_cons _ within))) answer given
  simp only [Board.allows_cons] at *
  exact ⟨answer, given, by grind⟩

namespace StrategyClaim
variable (claim : StrategyClaim layout) (tables)

/-- The start, with the opening if the strategy moves first. -/
def after_opening (file : ReplyFile) : Option layout.Position :=
  if claim.is_own 0 then
    ((file.reply none).filter (· ∉ tables.blocked claim.start)).map (· :: claim.start)
  else claim.start

def is_usual : Bool := claim.aim = .last_move ∧ claim.within = none ∧
  claim.game.turns.length = 2 ∧ claim.is_own 0 ≠ claim.is_own 1

theorem safe_of_two_rounds {opened} (usual : claim.is_usual)
    (replies : claim.strategy = .replies file)
    (opens : claim.after_opening tables file = some opened)
    (survives : file.survives tables opened) :
    claim.IsAlwaysSafe := by
  obtain ⟨aim, unbounded, two, differ⟩ := of_decide_eq_true usual
  have alternates turn : claim.is_own (turn + 1) = !claim.is_own turn := by
    have place turn : claim.is_own turn = claim.is_own (turn % 2) := by
      simp [is_own, Game.mover, two]
    rw [place turn, place (turn + 1), Nat.add_mod]
    rcases Nat.mod_two_eq_zero_or_one turn with parity | parity <;> rw [parity]
    · exact Bool.eq_not.2 differ.symm
    · exact Bool.eq_not.2 differ
  let Rests (position) := opened ⊆ position ∧ file.Answers position
  have rests : Rests opened := ⟨List.Subset.refl _, fun move allowed =>
    (ReplyFile.survives_iff.1 survives move allowed).imp fun _ => And.imp_right And.left⟩
  have kept {state} (reached : claim.Reached state) : if claim.is_own state.turn then
      ∃ reply, file.reply state.mind.last = some reply ∧ layout.board.allows state.position reply ∧
        Rests (reply :: state.position) else Rests state.position := by
    induction reached with
    | start =>
      unfold after_opening at opens
      simp only [first_state, replies, StrategyFile.first_mind]
      split at opens <;> simp_all [Option.filter_eq_some_iff] <;> grind
    | step _ step before =>
      cases step with
      | other move other allowed =>
        rw [if_neg other] at before
        obtain ⟨reply, given, legal⟩ := before.2 move allowed
        rw [if_pos (by simpa [alternates] using other)]
        exact ⟨reply, given, legal, fun _ clue => .tail _ (.tail _ (before.1 clue)),
          before.2.round survives before.1 allowed given⟩
      | own move memory own _ answer =>
        obtain ⟨reply, given, -, rests⟩ := if_pos own ▸ before
        simp [replies, StrategyFile.answer, given] at answer
        simpa [alternates, own, answer.1] using rests
  refine fun state reached _ =>
    ⟨by simp [IsLost, aim], fun own => .inr ⟨by simp [is_in_time, unbounded], ?_⟩⟩
  obtain ⟨reply, given, legal, -⟩ := if_pos own ▸ kept reached
  exact ⟨_, .own reply state.mind.memory own legal (by simp [replies, StrategyFile.answer, given])⟩

end StrategyClaim
end Sudoku.Finite
