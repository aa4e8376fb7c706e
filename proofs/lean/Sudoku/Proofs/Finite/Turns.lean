import Sudoku.Definitions.FiniteGames
import Sudoku.Proofs.Rules.Orbits
/-! # Games with any order of turns -/
namespace Sudoku.Finite.Game
variable {Cell Label Memory : Type} {game : Game} {board : Board Cell Label} {side : Side}
variable {turn moves more : Nat} {position image : Position Cell Label}
variable {symmetry : Symmetry Cell Label}

/-- More moves do no harm. -/
theorem wins.mono (won : game.wins board side turn moves position) (enough : moves ≤ more) :
    game.wins board side turn more position := by
  induction won generalizing more with
  | over won => exact .over won
  | own_turn move own open_ allowed _ later =>
    obtain ⟨more, rfl⟩ : ∃ rest, more = rest + 1 := ⟨more - 1, by omega⟩
    exact .own_turn move own open_ allowed (later (by omega))
  | other_turn other open_ _ later => exact .other_turn other open_ (later · · enough)

theorem is_won_by_map (keeps : symmetry.keeps_conflicts board board)
    (same : same_moves (position.map symmetry.of_move) image) :
    game.is_won_by board side turn image ↔ game.is_won_by board side turn position := by
  have members (move) : move ∈ image ↔ move ∈ position.map symmetry.of_move :=
    ⟨(same.2 ·), (same.1 ·)⟩
  have stuck : board.is_stuck image ↔ board.is_stuck position :=
    ⟨fun none move allowed => none _ ((keeps.allows_iff.2 allowed).mono same.2),
      fun none move allowed => none (symmetry.inverse.of_move move)
        (keeps.allows_iff.1 (by simpa using allowed.mono same.1))⟩
  have solved : board.is_solution image ↔ board.is_solution position := by
    rw [← keeps.is_solution_iff (position := position)]
    simp only [Board.is_solution, Board.is_legal, members]
  have extendable : board.is_extendable image ↔ board.is_extendable position :=
    Iff.trans ⟨(·.mono same.1), (·.mono same.2)⟩ keeps.is_extendable_iff
  simp only [is_won_by, stuck, solved, extendable]

/-- Only the set of moves matters, and only up to a symmetry. -/
theorem wins.map (won : game.wins board side turn moves position)
    (keeps : symmetry.keeps_conflicts board board)
    (same : same_moves (position.map symmetry.of_move) image) :
    game.wins board side turn moves image := by
  induction won generalizing image with
  | over won => exact .over ((is_won_by_map keeps same).2 won)
  | own_turn move own open_ allowed _ later =>
    exact .own_turn _ own (mt (·.imp fun _ => (is_won_by_map keeps same).1) open_)
      ((keeps.allows_iff.2 allowed).mono same.2) (later same.cons)
  | other_turn other open_ _ later =>
    refine .other_turn other (mt (·.imp fun _ => (is_won_by_map keeps same).1) open_)
      fun move allowed => ?_
    rw [← symmetry.of_move_inverse (move := move)] at allowed ⊢
    exact later _ (keeps.allows_iff.1 (allowed.mono same.1)) same.cons

theorem mover_mem (some : game.turns ≠ []) : game.mover turn ∈ game.turns := by
  have := Nat.mod_lt turn (List.length_pos_iff.2 some)
  simp [mover, this]

section
variable (ending : game.ending = .solver_spoiler)
include ending

theorem spoiler_has_won :
    game.is_won_by board .spoiler turn position ↔ ¬ board.is_extendable position := by
  simp [is_won_by, ending]

theorem goes_on : ¬ game.is_over board turn position ↔
    ¬ board.is_solution position ∧ board.is_extendable position := by
  simp [is_over, is_won_by, ending, exists_or]

/-- Solver can keep to a solution. So to win, Spoiler must make a move that is not in it. -/
theorem wins.leaves {solution} (won : game.wins board .spoiler turn moves position)
    (solved : board.is_solution solution) (within : position ⊆ solution) :
    1 ≤ moves ∧ ∃ move, board.allows position move ∧ move ∉ solution := by
  have earlier {position first} :
    (∃ move, board.allows (first :: position) move ∧ move ∉ solution) →
      ∃ move, board.allows position move ∧ move ∉ solution :=
    .imp fun _ => And.imp_left (Board.allows_cons.1 · |>.2)
  induction won with
  | over won => exact absurd ⟨solution, solved, within⟩ ((spoiler_has_won ending).1 won)
  | own_turn move _ _ allowed _ later =>
    refine ⟨by omega, ?_⟩
    by_cases played : move ∈ solution
    · exact earlier (later (List.cons_subset.2 ⟨played, within⟩)).2
    · exact ⟨move, allowed, played⟩
  | other_turn _ open_ _ later =>
    obtain ⟨move, played, allowed⟩ := solved.next_move within ((goes_on ending).1 open_).1
    exact (later move allowed (List.cons_subset.2 ⟨played, within⟩)).imp_right earlier

/-- One of the two wins, in no more moves than there are cells. -/
theorem determined (movers : ∀ turn, game.mover turn = .solver ∨ game.mover turn = .spoiler) :
    game.wins board .solver turn board.cells.length position ∨
      game.wins board .spoiler turn board.cells.length position := by
  classical
  have covers (move : Move Cell Label) (_ : board.allows position move) := board.mem_cells move.cell
  generalize board.cells = free at covers
  generalize size : free.length = count
  induction count using Nat.strongRecOn generalizing turn position free with | _ count fewer => ?_
  by_cases over : game.is_over board turn position
  · obtain ⟨side, won⟩ := over
    cases side with
    | solver => exact .inl (.over won)
    | spoiler => exact .inr (.over won)
    | _ => simp [is_won_by, ending] at won
  obtain ⟨unsolved, _, solved, within⟩ := (goes_on ending).1 over
  obtain ⟨first, _, allowed⟩ := solved.next_move within unsolved
  have := List.length_pos_of_mem (covers first allowed)
  obtain ⟨count, rfl⟩ : ∃ rest, count = rest + 1 := ⟨count - 1, by omega⟩
  have later (move) (allowed : board.allows position move) :=
    fewer count (by omega) (turn := turn + 1) (position := move :: position) (free.erase move.cell)
      (fun next still => have ⟨apart, before⟩ := Board.allows_cons.1 still
        (List.mem_erase_of_ne fun same => apart (.inl same.symm)).2 (covers next before))
      (by rw [List.length_erase_of_mem (covers move allowed)]; omega)
  have step (own other : Side) (mover : game.mover turn = own) (different : own ≠ other)
      (later : ∀ move, board.allows position move →
        game.wins board own (turn + 1) count (move :: position) ∨
        game.wins board other (turn + 1) count (move :: position)) :
      game.wins board own turn (count + 1) position ∨
        game.wins board other turn (count + 1) position :=
    Classical.or_iff_not_imp_left.2 fun none =>
      .other_turn (mover ▸ different) over fun move allowed =>
      ((later move allowed).resolve_left (none <| .own_turn move mover over allowed ·)).mono
        (by omega)
  rcases movers turn with mover | mover
  · exact step _ _ mover nofun later
  · exact (step _ .solver mover (by decide) (later · · |>.symm)).symm

end

/-- The player whose turn it is in the Solver-Spoiler game. -/
def to_move (first : Role) (turn : Nat) : Role :=
  if (solver_spoiler first).mover turn = .spoiler then .spoiler else .solver

theorem alternates (first : Role) (turn : Nat) :
    (solver_spoiler first).mover turn = .solver ∧
      (solver_spoiler first).mover (turn + 1) = .spoiler ∨
    (solver_spoiler first).mover turn = .spoiler ∧
      (solver_spoiler first).mover (turn + 1) = .solver := by
  have : turn % 2 = 0 ∧ (turn + 1) % 2 = 1 ∨ turn % 2 = 1 ∧ (turn + 1) % 2 = 0 := by omega
  cases first <;> rcases this with both | both <;> simp [mover, solver_spoiler, both]

theorem spoiler_wins_iff {first : Role} :
    (solver_spoiler first).wins board .spoiler 0 moves position ↔
    board.spoiler_wins first moves position := by
  have ending : (solver_spoiler first).ending = .solver_spoiler := by cases first <;> rfl
  have start : to_move first 0 = first := by cases first <;> rfl
  suffices ∀ turn role, to_move first turn = role →
      ((solver_spoiler first).wins board .spoiler turn moves position ↔
        board.spoiler_wins role moves position)
    from this 0 first start
  refine fun turn role same => ⟨fun won => ?_, fun won => ?_⟩
  · subst same
    induction won with
    | over won => exact .spoiled ((spoiler_has_won ending).1 won)
    | @own_turn turn _ _ move own _ allowed _ later =>
      have next : (solver_spoiler first).mover (turn + 1) = .solver := by
        have := alternates first turn
        grind
      simp only [to_move, own, next] at later ⊢
      exact .his_turn move allowed later
    | @other_turn turn _ _ other open_ _ later =>
      have next := ((alternates first turn).resolve_right (other ·.1)).2
      simp only [to_move, other, next] at later ⊢
      exact .her_turn ((goes_on ending).1 open_).1 later
  · induction won generalizing turn with
    | spoiled none => exact .over ((spoiler_has_won ending).2 none)
    | @his_turn _ position move allowed _ later =>
      by_cases extendable : board.is_extendable position
      · have unsolved : ¬ board.is_solution position := fun solved =>
          (solved.fills move.cell).elim fun _ played => allowed _ played (.inl rfl)
        have := alternates first turn
        exact .own_turn move (by grind [to_move])
          ((goes_on ending).2 ⟨unsolved, extendable⟩) allowed
          (later _ (by grind [to_move]))
      · exact .over ((spoiler_has_won ending).2 extendable)
    | @her_turn _ position unsolved _ later =>
      by_cases extendable : board.is_extendable position
      · have := alternates first turn
        exact .other_turn (by grind [to_move]) ((goes_on ending).2 ⟨unsolved, extendable⟩)
          fun move allowed => later move allowed _ (by grind [to_move])
      · exact .over ((spoiler_has_won ending).2 extendable)

/-- If Spoiler never wins, then Solver does. -/
theorem solver_wins_of_never {first : Role}
    (never : ∀ moves, ¬ board.spoiler_wins first moves position) :
    ∃ moves, (solver_spoiler first).wins board .solver 0 moves position :=
  ⟨_, (determined (by cases first <;> rfl) fun turn =>
    (alternates first turn).imp (·.1) (·.1)).resolve_right
    fun won => never _ (spoiler_wins_iff.1 won)⟩

end Sudoku.Finite.Game
