import Sudoku.Proofs.Finite.SolverSpoiler
import Sudoku.Proofs.Rules.Orbits
/-! # Traps are sound -/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- A trap claims that Spoiler wins within so many moves from any legal position that holds the
given moves and allows the whole zone. -/
structure Trap (Cell Label : Type) where
  given : Position Cell Label
  /-- Every move that Spoiler makes in the trap, in any branch. -/
  zone : Move Cell Label → Prop
  moves : Nat
  /-- Whose turn it is, or `none` if the game is over. -/
  to_move : Option Role

/-- The trap turned by a symmetry. -/
def Trap.image (trap : Trap Cell Label) (symmetry : Symmetry Cell Label) : Trap Cell Label :=
  { trap with
    given := trap.given.map symmetry.of_move
    zone := fun move => trap.zone (symmetry.inverse.of_move move) }

/-- Whether the trap answers this reply of Solver's: the reply is the one given move that the
position lacks, or the position lacks none and the reply conflicts with nothing in the zone. -/
def Trap.answers (trap : Trap Cell Label) (board : Board Cell Label)
    (position : Position Cell Label) (reply : Move Cell Label) : Prop :=
  (reply ∈ trap.given ∧ trap.given ⊆ reply :: position) ∨
  (trap.given ⊆ position ∧ ∀ move, trap.zone move → ¬ board.conflict reply move)

variable {board : Board Cell Label} {trap : Trap Cell Label}
variable {symmetry : Symmetry Cell Label} {symmetries : List (Symmetry Cell Label)}
variable {position start : Position Cell Label} {cases : List (Trap Cell Label)} {most : Nat}

/-- That the trap works. -/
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
    obtain ⟨keeps, into, _⟩ := fix _ listed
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

/-- A trap in which no solution is left after Spoiler's move `play`, if he makes one. -/
theorem Trap.Sound.refuted {given : Position Cell Label} {play : Option (Move Cell Label)}
    (legal_play : ∀ move ∈ play, board.allows given move)
    (none : ¬ board.is_extendable (play.toList ++ given)) :
    Sound ⟨given, (· ∈ play.toList), play.toList.length, play.map fun _ => .spoiler⟩ board := by
  refine ⟨by simpa using legal_play, fun first start _ within allowed turn => ?_⟩
  cases play with
  | none => exact .spoiled fun some => none (some.mono within)
  | some move =>
    obtain rfl := turn _ rfl
    exact .his_turn move (allowed move (.head _))
      (.spoiled fun some => none (some.mono (List.cons_subset_cons _ within)))

/-- Whether a trap can be a case in this position: it does not let Spoiler pass, and its moves are
legal. -/
structure Trap.Fits (trap : Trap Cell Label) (board : Board Cell Label)
    (position : Position Cell Label) : Prop where
  sound : trap.Sound board
  his_turn : trap.to_move ≠ some .solver
  legal : ∀ move, trap.zone move → board.allows position move

/-- A trap in which, after Spoiler's move, the board is not full and up to symmetry a case answers
each legal reply. Its zone is his move and the cases' zones, unfolded. -/
theorem Trap.Sound.by_cases {given later : Position Cell Label} {play : Option (Move Cell Label)}
    (legal_play : ∀ move ∈ play, board.allows given move)
    (unfinished : ¬ is_full (play.toList ++ given))
    (fit : ∀ case ∈ cases, case.Fits board (play.toList ++ given) ∧ case.moves ≤ most)
    (fix : board.all_fix symmetries (play.toList ++ given))
    (answered : ∀ reply, board.allows (play.toList ++ given) reply →
      unfolded symmetries (∃ case ∈ cases, case.answers board (play.toList ++ given) ·) reply)
    (zone : ∀ move, move ∈ later ↔ unfolded symmetries (∃ case ∈ cases, case.zone ·) move) :
    Sound ⟨given, (· ∈ play.toList ++ later), most + play.toList.length,
      some (if play.isSome then .spoiler else .solver)⟩ board := by
  have zone_legal {move} (reached : unfolded symmetries (∃ case ∈ cases, case.zone ·) move) :=
    reached.allowed fix fun move ⟨case, listed, in_zone⟩ => (fit case listed).1.legal move in_zone
  have punished (reply) (legal) := exists_punishment (most := most) fix
    (fun case listed => have ⟨fits, quick⟩ := fit case listed; ⟨fits.sound, fits.his_turn, quick⟩)
    (answered reply legal)
  simp only [List.mem_append, Option.mem_toList, zone]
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
