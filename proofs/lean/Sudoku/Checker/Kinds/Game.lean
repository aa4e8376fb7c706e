import Sudoku.Checker.Refute
import Sudoku.Checker.Solutions
import Sudoku.Checker.Symmetries
import Sudoku.Proofs.Finite.Turns
/-!
# `game`: a side wins, under any order of turns and any ending

Each line is a symmetry or a node, and the last node is the start's. Solver's nodes show that
Spoiler cannot win with the moves that he has left. The other sides' nodes show that they can.
-/
namespace Sudoku.Finite
open Check
variable {layout : Layout} (tables : Tables layout) (game : Game) (winner : Side)

/-- What a node shows. `left` counts the winner's moves, or Spoiler's if the winner is Solver. -/
def Shows (turn left : Nat) (position : layout.Position) : Prop :=
  if winner = .solver then
    layout.board.is_extendable position ∧ ¬ game.wins layout.board .spoiler turn left position
  else game.wins layout.board winner turn left position

structure Node (layout : Layout) (game : Game) (winner : Side) where
  position : layout.Position
  turn : Nat
  left : Nat
  shows : Shows game winner turn left position

variable {game winner} {turn left later : Nat} {position image : layout.Position}

theorem Shows.map {symmetry : Symmetry _ _} (shows : Shows game winner turn left position)
    (keeps : symmetry.keeps_conflicts layout.board layout.board)
    (same : same_moves (position.map symmetry.of_move) image) :
    Shows game winner turn left image := by
  unfold Shows at *
  split <;> simp only [*, if_true, if_false] at shows
  · exact ⟨(keeps.is_extendable_iff.2 shows.1).mono same.2, fun won =>
      shows.2 (won.map keeps.inverse same.inverse)⟩
  · exact shows.map keeps same

/-- Solver holds out after one move of her own, or after each of Spoiler's. -/
theorem Shows.solver (ending : game.ending = .solver_spoiler) {first}
    (allowed : layout.board.allows position first)
    (one : Shows game .solver (turn + 1) later (first :: position))
    (all : game.mover turn ≠ .solver → ∀ move, layout.board.allows position move →
      Shows game .solver (turn + 1) later (move :: position))
    (counts : left ≤ later + if game.mover turn = .spoiler then 1 else 0) :
    Shows game .solver turn left position := by
  have extendable := one.1.mono (List.subset_cons_self _ _)
  refine ⟨extendable, fun won => ?_⟩
  cases won with
  | over won => exact (Game.spoiler_has_won ending).1 won extendable
  | own_turn move his _ allowed won =>
    exact (all (by simp [his]) move allowed).2 (won.mono (by simpa [his] using counts))
  | other_turn hers _ won => exact one.2 ((won first allowed).mono (by simpa [hers] using counts))

/-- Any other side wins after one move of its own, or after each of the loser's. -/
theorem Game.wins.step {first} (allowed : layout.board.allows position first)
    (is_spoiler : game.ending = .solver_spoiler → winner = .spoiler)
    (one : game.wins layout.board winner (turn + 1) later (first :: position))
    (all : game.mover turn ≠ winner → ∀ move, layout.board.allows position move →
      game.wins layout.board winner (turn + 1) later (move :: position))
    (counts : later + (if game.mover turn = winner then 1 else 0) ≤ left) :
    game.wins layout.board winner turn left position := by
  by_cases over : game.is_over layout.board turn position
  · obtain ⟨side, won⟩ := over
    have going : ¬ layout.board.is_stuck position := (· first allowed)
    have unsolved : ¬ layout.board.is_solution position := fun solved =>
      (solved.fills first.cell).elim fun _ played => allowed _ played (.inl rfl)
    obtain rfl : side = winner := by unfold is_won_by at won; grind
    exact .over won
  · split at counts
    · exact (wins.own_turn first ‹_› over allowed one).mono counts
    · exact (wins.other_turn ‹_› over (all ‹_›)).mono counts

variable (game winner turn left position)

/-- A node with no legal move. -/
def check_ended (stuck : layout.board.is_stuck position) :
    Check (Proof (Shows game winner turn left position)) := do
  let ⟨not_solver, won⟩ ← require (winner ≠ .solver ∧
    (game.ending = .normal → winner = (game.mover turn).other) ∧
    (game.ending = .misere → winner = game.mover turn) ∧
    (game.ending = .solver_spoiler → winner = .spoiler ∧ game.mover turn ≠ winner ∧
      ¬ tables.is_full position))
    "a game ends in the loser's favour"
  have spoiled (unfinished : ¬ tables.is_full position) : ¬ layout.board.is_extendable position :=
    fun ⟨_, solved, within⟩ =>
      have ⟨move, _, allowed⟩ := solved.next_move within fun small =>
        unfinished (tables.is_full_iff.2 fun cell => small.2 cell (layout.board.mem_cells cell))
      stuck move allowed
  return ⟨(if_neg not_solver).mpr <| .over (by unfold Game.is_won_by; grind)⟩

/-- Each move leads to an earlier node. One is enough at the winner's turn. -/
def check_played (symmetries : Symmetries layout) (nodes : Array (Node layout game winner))
    (later : Nat) (steps : List Json) : Check (Proof (Shows game winner turn left position)) := do
  let blocked := tables.blocked position
  let answered : List {move // layout.board.allows position move ∧
      Shows game winner (turn + 1) later (move :: position)} ←
    steps.mapM fun step => do
      let move :: number :: turned ← step.as_list | throw "a move has the wrong shape"
      let move ← layout.read_numbered move
      let node ← item nodes number
      let ⟨allowed⟩ ← require (move ∉ blocked) "a move is illegal"
      let reason := "a move does not lead to its node"
      let ⟨next, counted⟩ ← require (node.turn = turn + 1 ∧ node.left = later) reason
      let ⟨leads⟩ ← require_image tables node.position (move :: position) reason
        (← symmetries.optional turned)
      return ⟨move, by simpa [blocked] using allowed,
        leads.elim fun _ ⟨keeps, same⟩ => next ▸ counted ▸ node.shows.map keeps same⟩
  let is_answered := tables.set_of (answered.map (·.val))
  let ⟨all⟩ ← only_if (game.mover turn ≠ winner ∨ answered = []) fun _ =>
    tables.require_of_legal position (· ∈ is_answered) "has no answer"
  have all (needed : game.mover turn ≠ winner ∨ answered = []) (move : layout.Move)
      (allowed : layout.board.allows position move) : ∃ entry ∈ answered, entry.val = move := by
    simpa only [is_answered, decide_eq_true_eq, tables.mem_set_of, List.mem_map]
      using all needed move allowed
  have each (loser : game.mover turn ≠ winner) (move : layout.Move)
      (allowed : layout.board.allows position move) :
      Shows game winner (turn + 1) later (move :: position) := by
    obtain ⟨entry, _, rfl⟩ := all (.inl loser) move allowed
    exact entry.property.2
  match head : answered.head? with
  | none =>
    have empty := List.head?_eq_none_iff.1 head
    check_ended tables game winner turn left position fun move allowed => by
      simpa [empty] using all (.inr empty) move allowed
  | some ⟨_, allowed, one⟩ =>
    if is_solver : winner = .solver then
      let ⟨ending, counts⟩ ← require (game.ending = .solver_spoiler ∧
        left ≤ later + if game.mover turn = .spoiler then 1 else 0) "the moves are miscounted"
      return ⟨by subst is_solver; exact .solver ending allowed one each counts⟩
    else
      let ⟨is_spoiler, counts⟩ ← require ((game.ending = .solver_spoiler → winner = .spoiler) ∧
        later + (if game.mover turn = winner then 1 else 0) ≤ left)
          "the winner makes too many moves"
      return ⟨by
        simp only [Shows, is_solver, if_false] at one each ⊢
        exact .step allowed is_spoiler one each counts⟩

/-- These solutions hold every move that Spoiler can still make. -/
def check_solved (ending : game.ending = .solver_spoiler) (is_bounded : Bool) (lists : List Json) :
    Check (Proof (Shows game .solver turn left position)) := do
  let solutions ← lists.mapM (Solution.read tables)
  let ⟨within⟩ ← each solutions fun solution _ => solution.require_holds position
  let ⟨listed⟩ ← require (solutions ≠ []) "a node lists no solution"
  let first := solutions.head listed
  have in_first : position ⊆ first.moves := within first (List.head_mem listed)
  let legal := tables.legal_moves position
  let ⟨holds⟩ ← require (left = 0 ∨ legal.all first.has ∨
    (is_bounded ∧ left = 1 ∧ game.mover turn = .spoiler ∧ legal.all fun move =>
      solutions.any (·.has move)))
    "Spoiler has a move that no solution holds"
  return ⟨first.extendable in_first, fun won => by
    obtain ⟨needed, move, allowed, outside⟩ := won.leaves ending first.solved in_first
    simp only [legal, List.all_eq_true, List.any_eq_true, tables.mem_legal_moves, Solution.has_iff]
      at holds
    rcases holds with none | forced | ⟨_, rfl, his, held⟩
    · omega
    · exact outside (forced move allowed)
    · cases won with
      | over won => exact (Game.spoiler_has_won ending).1 won (first.extendable in_first)
      | other_turn hers => exact hers his
      | own_turn move _ _ allowed won =>
        obtain ⟨solution, listed, played⟩ := held move allowed
        have inside := List.cons_subset.2 ⟨played, within _ listed⟩
        exact nomatch (won.leaves ending solution.solved inside).1⟩

/-- The moves that Spoiler has made before this turn. -/
def Game.made (turn : Nat) : Nat := (List.range turn).countP (game.mover · = .spoiler)

/-- The moves that are left at this turn. With no bound, a game has no more than there are cells. -/
def moves_left (layout : Layout) (within : Option Nat) (turn : Nat) : Nat :=
  match within with
  | some most => most - game.made turn
  | none => if winner = .solver then layout.size else layout.size - turn

def read_node (start : Nat) (bound : Option Nat) (symmetries : Symmetries layout)
    (nodes : Array (Node layout game winner)) (line : Json) : Check (Node layout game winner) := do
  let position ← (← line.field "position").as_list_of layout.read_numbered
  let _ ← tables.require_legal position
  insist (start ≤ position.length) "a node has fewer moves than the start"
  let turn := position.length - start
  let left := moves_left game winner layout bound
  if winner = .spoiler then
    insist (position.length < layout.size) "a game ends in a solution"
    insist (bound.all (game.made turn ≤ ·)) "Spoiler makes too many moves"
  if let some steps ← line.optional "refutation" Json.as_list then
    let ⟨ending, his⟩ ← require (game.ending = .solver_spoiler ∧ winner = .spoiler)
      "a refutation serves Spoiler alone"
    let ⟨refuted⟩ ← within steps (refute tables position)
    have won := (Game.spoiler_has_won ending (turn := turn)).2 refuted
    return ⟨position, turn, left turn, by subst his; exact Game.wins.over won⟩
  if let some lists ← line.optional "solutions" Json.as_list then
    let ⟨ending, hers⟩ ← require (game.ending = .solver_spoiler ∧ winner = .solver)
      "solutions serve Solver alone"
    let ⟨shows⟩ ← check_solved tables game turn (left turn) position ending bound.isSome lists
    return ⟨position, turn, left turn, hers ▸ shows⟩
  let ⟨shows⟩ ← check_played tables game winner turn (left turn) position symmetries nodes
    (left (turn + 1))
    (← (← line.field "moves").as_list)
  return ⟨position, turn, left turn, shows⟩

def check_game (bound : Option Nat) :
    Check (Proof (Assertion.game position game winner bound).Holds) := do
  require_small layout
  let ⟨legal, _⟩ ← tables.require_legal position
  let nodes ← with_symmetries tables #[] fun symmetries nodes line =>
    nodes.push <$> read_node tables game winner position.length bound symmetries nodes line
  let some last := nodes.back? | throw "there is no node"
  let reason := "the last node is not the start's"
  let ⟨same⟩ ← require_same tables last.position position reason
  let ⟨first, counted⟩ ← require (last.turn = 0 ∧ last.left = bound.getD layout.size) reason
  have shows : Shows game winner 0 (bound.getD layout.size) position :=
    first ▸ counted ▸ last.shows.map Symmetry.identity_keeps (by simpa using same)
  if hers : winner = .solver then
    let ⟨ending, has_turns, sides⟩ ← require (game.ending = .solver_spoiler ∧ game.turns ≠ [] ∧
      ∀ side ∈ game.turns, side = .solver ∨ side = .spoiler) "this is no Solver-Spoiler game"
    return ⟨legal, by
      subst hers
      cases bound with
      | some most => exact shows.2
      | none =>
        have movers (turn) := sides (game.mover turn) (Game.mover_mem has_turns)
        exact ⟨_, (Game.determined ending movers).resolve_right
          fun won => shows.2 (won.mono (Nat.le_of_eq List.length_finRange))⟩⟩
  else
    let ⟨his⟩ ← require (bound = none ∨ winner = .spoiler) "only Spoiler's moves are counted"
    return ⟨legal, by
      have won := (if_neg hers).mp shows
      cases bound with
      | none => exact ⟨_, won⟩
      | some most => obtain rfl := his.resolve_left nofun; exact won⟩

end Sudoku.Finite
