import Sudoku.Checker.Refute
import Sudoku.Checker.Solutions
/-! # Claims about one position: `clash`, `completion`, `refutation`, `moves` and `unspoilable` -/
namespace Sudoku.Finite
open Check
variable {layout : Layout} (tables : Tables layout) (position : layout.Position)

/-- The evidence is two moves that conflict. -/
def check_clash (pairs : Option (List layout.Position)) :
    Check (Proof (Assertion.clash position pairs).Holds) := do
  let clashes : layout.Position → Bool
    | [a, b] => tables.conflict a b && a ≠ b && a ∈ position && b ∈ position
    | _ => false
  have clashes_iff {pair} : clashes pair ↔ ∃ a b, pair = [a, b] ∧
      a ∈ position ∧ b ∈ position ∧ a ≠ b ∧ layout.board.conflict a b := by
    simp only [clashes]
    split <;> simp <;> grind
  let ⟨shown⟩ ← require (clashes (← layout.read_moves (← next))) "these are no two clues that clash"
  have illegal : ¬ layout.board.is_legal position := fun legal =>
    have ⟨a, b, _, has_a, has_b, different, clash⟩ := clashes_iff.1 shown
    different (legal a has_a b has_b clash)
  match (dependent := true) pairs with
  | none => return ⟨illegal, nofun⟩
  | some pairs =>
    let ⟨right⟩ ← require (∀ pair ∈ pairs, clashes pair) "a pair is no clash"
    let ⟨all⟩ ← require
      (∀ a ∈ position, ∀ b ∈ position, clashes [a, b] → [a, b] ∈ pairs ∨ [b, a] ∈ pairs)
      "a clash is left out"
    return ⟨illegal, fun _ same => by
      obtain rfl := Option.some.inj same
      simp only [clashes_iff] at right all
      refine ⟨fun pair listed => ?_, fun a b => ⟨?_, fun h => all a h.1 b h.2.1 ⟨a, b, rfl, h⟩⟩⟩
      · obtain ⟨_, _, rfl, _⟩ := right pair listed; rfl
      · rintro (listed | listed) <;> obtain ⟨_, _, ⟨⟩, has_a, has_b, apart, clash⟩ := right _ listed
        · exact ⟨has_a, has_b, apart, clash⟩
        · exact ⟨has_b, has_a, apart.symm, clash.symm⟩⟩

/-- Two moves of a solution in one cell are the same. -/
theorem Board.is_solution.subset_of_subset {Cell Label : Type} {board : Board Cell Label} {a b}
    (solved : board.is_solution a) (legal : board.is_legal b) (within : a ⊆ b) : b ⊆ a :=
  fun move played =>
    have ⟨_, there⟩ := solved.fills move.cell
    legal _ (within there) move played (.inl rfl) ▸ there

/-- The evidence is a solution, and then a part for each further claim. -/
def check_completion (unique : Option Bool) (minimal : Bool) (spare : layout.Position) :
    Check (Proof (Assertion.completion position unique minimal spare).Holds) := do
  let ⟨solution, within⟩ ← Solution.next tables position
  let ⟨one⟩ ← only_if (unique = some true) (statement := layout.board.is_unambiguous position)
      fun _ => do
    let ⟨all⟩ ← entail tables position solution.moves
    return ⟨fun a b solves_a in_a solves_b in_b _ played =>
      have in_ours := solution.solved.subset_of_subset solves_a.1 (all · · a solves_a in_a) played
      all _ in_ours b solves_b in_b⟩
  let ⟨several⟩ ← only_if (unique = some false)
      (statement := ¬ layout.board.is_unambiguous position) fun _ => do
    let ⟨other, too⟩ ← Solution.next tables position
    let ⟨differs⟩ ← require (¬ solution.moves.all other.has) "the solutions are the same"
    return ⟨fun same => differs <| List.all_eq_true.2 fun _ played =>
      other.has_iff.2 (same _ _ solution.solved within other.solved too played)⟩
  let ⟨needed⟩ ← only_if minimal fun _ => require_no_spare_clue tables position
  let ⟨clues⟩ ← tables.require_part spare position "a spare clue is not a clue"
  let ⟨follow⟩ ← each spare fun clue _ => entail tables (without position [clue]) [clue]
  return ⟨solution.extendable within, one, several,
    fun asked clue listed entailed =>
      have ⟨other, solved, within, lacks⟩ := needed asked clue listed
      lacks (entailed other solved within),
    fun clue listed => ⟨clues listed, follow clue listed clue (.head _)⟩⟩

/-- The evidence refutes the core, and then may show that it has no spare clue. -/
def check_refutation (core : Option layout.Position) (minimal : Bool) :
    Check (Proof (Assertion.refutation position core minimal).Holds) := do
  let ⟨legal, _⟩ ← tables.require_legal position
  let ⟨part⟩ ← tables.require_part (core.getD position) position
    "the core is not a part of the position"
  let ⟨refuted⟩ ← refute tables (core.getD position)
  let ⟨needed⟩ ← only_if minimal fun _ => require_no_spare_clue tables (core.getD position)
  return ⟨legal, mt (·.mono part) refuted, part, refuted, fun asked less within proper => by
    obtain ⟨clue, listed, lost⟩ : ∃ clue ∈ core.getD position, clue ∉ less := by
      simpa [List.subset_def] using proper
    obtain ⟨solution, solved, holds, _⟩ := needed asked clue listed
    exact ⟨solution, solved, fun other kept => holds (mem_without.2 ⟨within kept, by grind⟩)⟩⟩

/-- Solutions that contain the position, until each of the moves is in one. -/
def vouch : (fuel : Nat) → (moves : layout.Position) →
    Check (Proof (∀ move ∈ moves, layout.board.is_extendable (move :: position)))
  | _, [] => pure ⟨nofun⟩
  | 0, _ => throw "the solutions do not end"
  | fuel + 1, moves => do
    let ⟨solution, within⟩ ← Solution.next tables position
    let ⟨others⟩ ← vouch fuel (moves.filter (!solution.has ·))
    return ⟨fun move listed =>
      if played : solution.has move then
        solution.extendable (List.cons_subset.2 ⟨solution.has_iff.1 played, within⟩)
      else others move (List.mem_filter.2 ⟨listed, by simp [played]⟩)⟩

/-- With no safe move, one refutation of the position serves all the fatal ones. -/
def refute_each (safe forced fatal : layout.Position)
    (entailed : ∀ move ∈ forced, layout.board.entails position move) :
    Check (Proof (∀ move ∈ fatal, ¬ layout.board.is_extendable (move :: position))) :=
  if safe.isEmpty && !fatal.isEmpty then do
    let ⟨refuted⟩ ← refute tables position
    return ⟨fun _ _ some => refuted (some.mono (List.subset_cons_self _ _))⟩
  else each fatal fun move _ => do
    let ⟨refuted⟩ ← refute tables (move :: forced ++ position)
    return ⟨fun ⟨solution, solved, within⟩ =>
      have ⟨played, within⟩ := List.cons_subset.1 within
      refuted ⟨solution, solved, List.cons_subset.2
        ⟨played, List.append_subset.2 ⟨(entailed · · solution solved within), within⟩⟩⟩⟩

def check_moves (safe forced fatal : layout.Position) (complete : Bool) :
    Check (Proof (Assertion.moves position safe forced fatal complete).Holds) := do
  let ⟨legal, _⟩ ← tables.require_legal position
  let blocked := tables.blocked position
  let ⟨allowed⟩ ← require (∀ move ∈ safe ++ fatal, move ∉ blocked) "a move is not legal"
  have allowed (move) (listed : move ∈ safe ++ fatal) : layout.board.allows position move := by
    simpa [blocked] using allowed move listed
  let ⟨part⟩ ← tables.require_part forced safe "a forced move is not called safe"
  let ⟨vouched⟩ ← vouch tables position enough safe
  let ⟨entailed⟩ ← only_if (forced ≠ []) fun _ => entail tables position forced
  have entailed (move) (listed : move ∈ forced) := entailed (List.ne_nil_of_mem listed) move listed
  let ⟨refuted⟩ ← refute_each tables position safe forced fatal entailed
  let named := tables.set_of (safe ++ fatal)
  let ⟨all_named⟩ ← only_if complete fun _ => tables.require_of_legal position (· ∈ named)
    "is left out"
  let is_safe := tables.set_of safe
  let has_rival (move : layout.Move) :=
    tables.board.labels.any fun label => label ≠ move.label && ⟨move.cell, label⟩ ∈ is_safe
  let ⟨all_forced⟩ ← require (complete → ∀ move ∈ safe, has_rival move ∨ move ∈ forced)
    "a forced move is left out"
  return ⟨legal, fun move listed => ⟨allowed move (by simp [listed]), vouched move listed⟩,
    fun move listed => ⟨part listed, entailed move listed⟩,
    fun move listed => ⟨allowed move (by simp [listed]), refuted move listed⟩,
    fun asked => ⟨by simpa [named] using all_named asked, fun move listed sure => by
      refine (all_forced asked move listed).resolve_left fun rival => ?_
      obtain ⟨label, other, listed⟩ : ∃ label, label ≠ move.label ∧ ⟨move.cell, label⟩ ∈ safe := by
        simpa [has_rival, is_safe] using rival
      obtain ⟨solution, solved, within⟩ := vouched _ listed
      obtain ⟨played, within⟩ := List.cons_subset.1 within
      exact other (congrArg Move.label (solved.1 _ played _ (sure _ solved within) (.inl rfl)))⟩⟩

/-- The evidence is a solution with every legal move. -/
def check_unspoilable : Check (Proof (Assertion.unspoilable position).Holds) := do
  let ⟨solution, within⟩ ← Solution.next tables position
  let ⟨all⟩ ← tables.require_of_legal position solution.has "is not in the solution"
  return ⟨solution.extendable within, fun _ legal part => solution.extendable fun move played =>
    if old : move ∈ position then within old
    else solution.has_iff.1 (all move (legal.allows part played old))⟩

end Sudoku.Finite
