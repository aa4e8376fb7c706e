import Sudoku.Checker.Solutions
import Sudoku.Checker.Symmetries
import Sudoku.Proofs.Finite.Turns
import Sudoku.Proofs.Rules.Defences
/-!
# `no-faster-win` and `solver-wins`

Each line is a symmetry, a solution or a defence, and the last defence is of Spoiler's first turn.
-/
namespace Sudoku.Finite
open Check Board
variable {layout : Layout} (tables : Tables layout) (position : layout.Position)

/-- The moves that Spoiler needs from a position, at his turn. -/
structure Defence (layout : Layout) where
  position : layout.Position
  needs : Option Nat
  sound : layout.board.Defends .spoiler position needs

/-- Some moves of Spoiler's, and how many more he needs after any of them. -/
structure Answer where
  moves : layout.Position
  needs : Option Nat
  extendable : layout.board.is_extendable position
  sound : ∀ move ∈ moves, layout.board.Defends .solver (move :: position) needs

namespace Answer

/-- After a move of a solution he needs another. -/
def of_solution (solution : Solution layout) : Check (Answer position) := do
  let ⟨within⟩ ← solution.require_holds position
  return ⟨solution.moves, some 1, solution.extendable within, fun _ played =>
    .at_least_one (solution.extendable (List.cons_subset.2 ⟨played, within⟩))⟩

/-- Solver's reply, which she may never skip, leads to a defence. -/
def of_reply (move reply : layout.Move) (needs : Option Nat)
    (defends : layout.board.Defends .spoiler (reply :: move :: position) needs) :
    Check (Answer position) := do
  let ⟨new, _⟩ ← require (reply ∉ move :: position ∧ move ∉ position) "a reply repeats a move"
  return ⟨[move], needs, defends.extendable.mono fun _ old => .tail _ (.tail _ old),
    List.forall_mem_singleton.2 (defends.by_reply new)⟩

variable {position}

def soonest (answers : List (Answer position)) : Option Nat := answers.foldr (sooner ·.needs ·) none

theorem soonest_sound {answers : List (Answer position)} {move}
    (listed : move ∈ answers.flatMap (·.moves)) :
    layout.board.Defends .solver (move :: position) (soonest answers) := by
  induction answers with
  | nil => cases listed
  | cons answer answers shorter =>
    exact (List.mem_append.1 listed).elim (answer.sound move · |>.sooner_left)
      (shorter · |>.sooner_right)

end Answer

/-- What these answers show. If up to symmetry they miss a legal move, he may need just one. -/
def conclude (symmetries : List (KnownSymmetry layout)) (answers : List (Answer position)) :
    Check {needs // layout.board.Defends .spoiler position needs} := do
  let some first := answers.head? | throw "a defence is empty"
  let ⟨fix⟩ ← require_fixed tables symmetries position
  try
    let ⟨covered⟩ ← require_covered tables symmetries position (answers.flatMap (·.moves))
    return ⟨_, .by_answers first.extendable fix fun move allowed =>
      (covered move allowed).mono fun _ => Answer.soonest_sound⟩
  catch _ => return ⟨_, .at_least_one first.extendable⟩

/-- The solutions of a pool have one digit for each cell. -/
def read_pool (line : Json) : Check (Array (Solution layout)) := do
  insist (layout.size + tables.board.groups.length * layout.side ≤ 2 ^ 15)
    "the board has too many groups for a pool"
  let label (digit : Char) : Json :=
    if '1' ≤ digit ∧ digit ≤ '9' then .number (digit.toNat - '0'.toNat : Nat)
    else if 'a' ≤ digit ∧ digit ≤ 'w' then .number (digit.toNat - 'a'.toNat + 10 : Nat)
    else .null
  (← Check.listed "pool" line).toArray.mapM fun digits => do
    Solution.read tables (.list ((← digits.as_text).toList.map label))

/-- A round is short for a reply that leads to a defence with only solutions: those that it cites
from the pool, and their images under the symmetries that fix both its moves. -/
def read_round (symmetries : List (KnownSymmetry layout)) (pool : Array (Solution layout)) :
    Json → Check (Answer position)
  | .list [move, reply, .list numbers] => do
    let move ← layout.read_numbered move
    let reply ← layout.read_numbered reply
    let after := reply :: move :: position
    let fixing := symmetries.filter fun known =>
      known.apply move = move && known.apply reply = reply
    let answers ← numbers.mapM fun number => item pool number >>= Answer.of_solution after
    let ⟨needs, defends⟩ ← conclude tables after fixing answers
    insist (needs = some 2) "a round misses a move"
    Answer.of_reply position move reply needs defends
  | _ => throw "a round has the wrong shape"

def read_reply (symmetries : Symmetries layout) (defences : Array (Defence layout)) :
    Json → Check (Answer position)
  | .list (move :: reply :: number :: turn) => do
    let move ← layout.read_move move
    let reply ← layout.read_move reply
    let later ← item defences number
    let ⟨leads⟩ ← require_image tables later.position (reply :: move :: position)
      "a reply does not lead to its defence" (← symmetries.optional turn)
    Answer.of_reply position move reply later.needs
      (leads.elim fun _ ⟨keeps, same⟩ => later.sound.map keeps same)
  | _ => throw "a reply has the wrong shape"

def read_defence (symmetries : Symmetries layout) (solutions : Array (Solution layout))
    (defences : Array (Defence layout)) (line : Json) : Check (Defence layout) := do
  let position ← layout.read_moves (← line.field "position")
  let legal := tables.legal_moves position
  let mut answers := []
  for number in ← Check.listed "solutions" line do
    let solution ← item solutions number
    let ⟨within⟩ ← solution.require_holds position
    if forced : legal.all solution.has then
      return ⟨position, none, .for_ever solution.solved within (by simpa [legal] using forced)⟩
    answers := (← Answer.of_solution position solution) :: answers
  let replies ← (← Check.listed "replies" line).mapM
    (read_reply tables position symmetries defences)
  let fixing ← (← Check.listed "symmetries" line).mapM symmetries.cited
  let rounds ← Check.listed "rounds" line
  let pool ← if rounds.isEmpty then pure #[] else read_pool tables line
  let rounds ← rounds.mapM (read_round tables position fixing pool)
  let ⟨needs, defends⟩ ← conclude tables position fixing (answers ++ replies ++ rounds)
  return ⟨position, needs, defends⟩

/-- The moves that the evidence shows Spoiler to need from the start. -/
def spoiler_needs (first : Role) : Check {needs // layout.board.Defends first position needs} := do
  require_small layout
  let (_, defences) ← with_symmetries tables (#[], #[]) fun symmetries (solutions, defences) line =>
    match line.field? "solution" with
    | some labels => return (solutions.push (← Solution.read tables labels), defences)
    | none => do
      let defence ← read_defence tables symmetries solutions defences line
      return (solutions, defences.push defence)
  let some last := defences.back? | throw "there is no defence"
  let reason := "the last defence is not of Spoiler's first turn"
  if his : first = .spoiler then
    let ⟨same⟩ ← require_same tables last.position position reason
    return ⟨_, his ▸ last.sound.reorder same⟩
  else if let [reply] := without last.position position then
    have hers : first = .solver := by cases first <;> simp_all
    let ⟨same⟩ ← require_same tables last.position (reply :: position) reason
    let ⟨new⟩ ← require (reply ∉ position) reason
    return ⟨_, hers ▸ (last.sound.reorder same).by_reply new⟩
  else
    let ⟨same⟩ ← require_same tables last.position position reason
    let ⟨full⟩ ← require (tables.is_full position) reason
    have extendable := (last.sound.reorder same).extendable
    have solved : layout.board.is_solution position :=
      ⟨extendable.is_legal, fun cell _ => tables.is_full_iff.1 full cell⟩
    return ⟨none, extendable, fun _ wins => absurd wins solved.never_spoiled⟩

def check_no_faster_win (first : Role) (least : Nat) :
    Check (Proof (Assertion.no_faster_win position first least).Holds) := do
  let ⟨needs, defends⟩ ← spoiler_needs tables position first
  let ⟨enough⟩ ← require (∀ shown ∈ needs, least ≤ shown)
    "the defence shows that Spoiler needs fewer moves"
  return ⟨defends.extendable.is_legal, fun moves wins =>
    have ⟨shown, is_shown, needed⟩ := defends.bound moves wins
    Nat.le_trans (enough shown is_shown) needed⟩

def check_solver_wins (first : Role) :
    Check (Proof (Assertion.solver_wins position first).Holds) := do
  let ⟨none, defends⟩ ← spoiler_needs tables position first
    | throw "the defence does not hold for ever"
  return ⟨defends.extendable.is_legal,
    Game.solver_wins_of_never fun moves wins => by simpa using defends.bound moves wins⟩

end Sudoku.Finite
