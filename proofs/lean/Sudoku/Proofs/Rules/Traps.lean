import Sudoku.Statements.Rules
import Sudoku.Proofs.Finite.SolverSpoiler
/-! # Traps are sound -/
namespace Sudoku.Finite
variable {Cell Label : Type} {board : Board Cell Label} {trap : Trap Cell Label}
variable {symmetry : Symmetry Cell Label} {symmetries : List (Symmetry Cell Label)}
variable {position start : Position Cell Label} {cases : List (Trap Cell Label)} {most : Nat}

/-- What an accepted trap means. -/
structure Trap.Sound (trap : Trap Cell Label) (board : Board Cell Label) : Prop where
  /-- A zone never conflicts with its own trap's given moves. -/
  apart : ∀ move, trap.zone move → board.allows trap.given move
  wins : ∀ first start, board.is_legal start → trap.given ⊆ start →
    (∀ move, trap.zone move → board.allows start move) → (∀ role ∈ trap.to_move, role = first) →
    board.spoiler_wins first trap.moves start

/-- Undo the symmetry, spring the trap, and apply the symmetry again. -/
theorem Trap.Sound.image (sound : trap.Sound board) (keeps : symmetry.keeps_conflicts board board) :
    (trap.image symmetry).Sound board where
  apart move in_zone := by
    simpa [Trap.image] using keeps.allows_iff.2 (sound.apart _ in_zone)
  wins first start legal within allowed turn := by
    refine (sound.wins first _ (keeps.inverse.is_legal legal) ?_ ?_ turn).map keeps
      (by simp) (by simp)
    · simpa [Trap.image] using List.map_subset symmetry.inverse.of_move within
    · intro move in_zone
      simpa using keeps.inverse.allows_iff.2
        (allowed (symmetry.of_move move) (by simpa [Trap.image]))

/-- Symmetries that fix a position take its legal moves to legal moves. -/
theorem unfolded.allowed {moves : Move Cell Label → Prop} {move}
    (reached : unfolded symmetries moves move) (fix : board.all_fix symmetries position)
    (legal : ∀ move, moves move → board.allows position move) : board.allows position move := by
  induction reached with
  | listed listed => exact legal _ listed
  | image listed _ allowed =>
    obtain ⟨preserves, _, onto⟩ := fix _ listed
    exact (preserves.keeps_conflicts.allows_iff.2 allowed).mono onto

/-- A sound trap that Spoiler can spring after this reply, using only moves of this zone. -/
structure Trap.Punishes (trap : Trap Cell Label) (board : Board Cell Label)
    (position : Position Cell Label) (zone : Move Cell Label → Prop) (most : Nat)
    (reply : Move Cell Label) : Prop where
  sound : trap.Sound board
  his_turn : trap.to_move ≠ some .solver
  quick : trap.moves ≤ most
  given : trap.given ⊆ reply :: position
  inside : ∀ move, trap.zone move → zone move ∧ ¬ board.conflict reply move

/-- If a case answers a reply, then the image of the case answers the image of the reply. That is
why the zone must be unfolded as well. -/
theorem exists_punishment {reply : Move Cell Label} (fix : board.all_fix symmetries position)
    (good : ∀ case ∈ cases, case.Sound board ∧ case.to_move ≠ some .solver ∧ case.moves ≤ most)
    (answered : unfolded symmetries (∃ case ∈ cases, case.answers board position ·) reply) :
    ∃ trap : Trap Cell Label,
      trap.Punishes board position
        (unfolded symmetries (∃ case ∈ cases, case.zone ·)) most reply := by
  induction answered with
  | listed answered =>
    obtain ⟨case, listed, answers⟩ := answered
    obtain ⟨sound, his_turn, quick⟩ := good case listed
    refine ⟨case, sound, his_turn, quick, ?_,
      fun move in_zone => ⟨.listed ⟨case, listed, in_zone⟩, ?_⟩⟩
    · exact answers.elim (·.2) (List.subset_cons_of_subset _ ·.1)
    · exact answers.elim (sound.apart move in_zone _ ·.1) (·.2 move in_zone)
  | @image reply symmetry listed _ earlier =>
    obtain ⟨trap, sound, his_turn, quick, given, inside⟩ := earlier
    obtain ⟨preserves, into, _⟩ := fix _ listed
    have keeps := preserves.keeps_conflicts
    refine ⟨trap.image symmetry, sound.image keeps, his_turn, quick,
      (List.map_subset _ given).trans (List.cons_subset_cons _ into), fun move in_zone => ?_⟩
    obtain ⟨reached, no_clash⟩ := inside _ in_zone
    rw [← symmetry.of_move_inverse (move := move), keeps]
    exact ⟨.image listed reached, no_clash⟩

theorem Trap.Punishes.wins {zone reply} (punishes : trap.Punishes board position zone most reply)
    (legal : board.is_legal start) (within : reply :: position ⊆ start)
    (allowed : ∀ move, zone move → ¬ board.conflict reply move → board.allows start move) :
    board.spoiler_wins .spoiler most start := by
  refine (punishes.sound.wins _ _ legal (punishes.given.trans within)
    (fun move in_zone => (punishes.inside move in_zone).elim (allowed move)) ?_).mono punishes.quick
  rintro (_ | _) turn
  · exact absurd turn punishes.his_turn
  · rfl

/-- If every reply is punished, he wins at her turn from any larger position that
allows the zone. -/
theorem wins_by_cases {zone : Move Cell Label → Prop} (unfinished : ¬ is_full position)
    (punished : ∀ reply, board.allows position reply →
      ∃ trap : Trap Cell Label, trap.Punishes board position zone most reply)
    (legal : board.is_legal start) (within : position ⊆ start)
    (allowed : ∀ move, zone move → board.allows start move) :
    board.spoiler_wins .solver most start := by
  refine .her_turn (fun solved => ?_) fun reply legal_reply => ?_
  · -- A solution would hold some reply, and then a case would win from a solution.
    obtain ⟨reply, played, legal_reply⟩ := solved.next_move within fun small =>
      unfinished fun cell => small.2 cell (board.mem_cells cell)
    obtain ⟨trap, punishes⟩ := punished reply legal_reply
    exact solved.never_spoiled (punishes.wins legal (List.cons_subset.2 ⟨played, within⟩)
      fun move in_zone _ => allowed move in_zone)
  · obtain ⟨trap, punishes⟩ := punished reply (legal_reply.mono within)
    exact punishes.wins (legal.play legal_reply) (List.cons_subset_cons _ within)
      fun move in_zone no_clash => Board.allows_cons.2 ⟨no_clash, allowed move in_zone⟩

theorem Board.accepts_trap.sound (accepted : board.accepts_trap trap) : trap.Sound board := by
  induction accepted with
  | turned _ preserves sound => exact sound.image preserves.keeps_conflicts
  | refuted given play legal_play none =>
    refine ⟨legal_play, fun first start _ within allowed turn => ?_⟩
    cases play with
    | none => exact .spoiled fun some => none (some.mono within)
    | some move =>
      obtain rfl := turn _ rfl
      exact .his_turn move (allowed move rfl)
        (.spoiled fun some => none (some.mono (List.cons_subset_cons _ within)))
  | by_cases given play cases symmetries most legal_play unfinished _ good fix answered sound =>
    have zone_legal {move} (reached : unfolded symmetries (∃ case ∈ cases, case.zone ·) move) :=
      reached.allowed fix fun move ⟨case, listed, in_zone⟩ => (good case listed).2.2 move in_zone
    have punished (reply) (legal) := exists_punishment (most := most) fix
      (fun case listed => ⟨sound case listed, (good case listed).1, (good case listed).2.1⟩)
      (answered reply legal)
    refine ⟨fun move in_zone => ?_, fun first start legal within allowed turn => ?_⟩
    · exact in_zone.elim (legal_play move) fun reached =>
        (zone_legal reached).mono (List.subset_append_right _ _)
    obtain rfl := turn _ rfl
    cases play with
    | none => exact wins_by_cases unfinished punished legal within fun move => allowed move ∘ .inr
    | some his =>
      have legal_his := allowed his (.inl rfl)
      exact .his_turn his legal_his <|
        wins_by_cases unfinished punished (legal.play legal_his) (List.cons_subset_cons _ within)
          fun move reached =>
            Board.allows_cons.2 ⟨zone_legal reached his (.head _), allowed move (.inr reached)⟩

end Sudoku.Finite

namespace Sudoku.Theorem

theorem rule_trap : Statement.rule_trap :=
  fun _ _ _ _ first start accepted => accepted.sound.wins first start

end Sudoku.Theorem
