import Sudoku.Checker.Refute
import Sudoku.Checker.Solutions
/-! # Claims about changing the clues: `repair` and `suspects` -/
namespace Sudoku.Finite
open Check
variable {layout : Layout} (tables : Tables layout) (position : layout.Position)

/-- It takes as many items to meet some sets as there are sets, if no two overlap. -/
theorem length_le_of_meets {α : Type} [DecidableEq α] {sets : List (List α)} {items : List α}
    (apart : sets.Pairwise fun a b => ∀ item ∈ a, item ∉ b)
    (meets : ∀ set ∈ sets, ∃ item ∈ set, item ∈ items) : sets.length ≤ items.length := by
  induction apart generalizing items with
  | nil => exact Nat.zero_le _
  | cons apart _ fewer =>
    obtain ⟨⟨item, inside, listed⟩, meets⟩ := List.forall_mem_cons.1 meets
    have := fewer (items := items.erase item) fun set later =>
      have ⟨other, there, listed⟩ := meets set later
      ⟨other, there, (List.mem_erase_of_ne (by grind)).2 listed⟩
    have := List.length_erase_of_mem listed
    have := List.length_pos_of_mem listed
    rw [List.length_cons]
    omega

/-- No `spare` or fewer further removals, none from `kept`, leave a solution. Each case is a line
that cites cores which are still unmet, and which share no clue that may yet be removed. -/
def cannot_repair (cores : Array (Core layout)) (spare : Nat) (removed kept : layout.Position) :
    Check (Proof (∀ other : layout.Position, other.length ≤ spare → (∀ clue ∈ kept, clue ∉ other) →
      ¬ layout.board.is_extendable (without position (removed ++ other)))) := do
  let cited ← (← (← next).as_list).mapM (item cores)
  let ⟨unmet⟩ ← require (∀ core ∈ cited, ∀ clue ∈ core.val, clue ∈ position ∧ clue ∉ removed)
    "a case cites a core that is met"
  let choices := cited.map (without ·.val kept)
  let ⟨apart⟩ ← require (choices.Pairwise fun a b => ∀ clue ∈ a, clue ∉ b) "a case's cores overlap"
  have meets (other) (spared : ∀ clue ∈ kept, clue ∉ other)
      (mended : layout.board.is_extendable (without position (removed ++ other))) :
      ∀ set ∈ choices, ∃ clue ∈ set, clue ∈ other := by
    refine List.forall_mem_map.2 fun core listed => Classical.byContradiction fun none => ?_
    refine core.property (mended.mono fun clue inside => ?_)
    have := unmet core listed clue inside
    simp only [mem_without] at none ⊢
    grind
  if closed : spare < choices.length then
    return ⟨fun other few spared mended => by
      have := length_le_of_meets apart (meets other spared mended)
      omega⟩
  else if some : choices = [] then throw "a case cites no core" else
    have : spare - 1 < spare := by have := List.length_pos_iff.2 some; omega
    let ⟨cases⟩ ← split (layout.sorted (choices.head some)) kept fun clue kept =>
      cannot_repair cores (spare - 1) (clue :: removed) kept
    return ⟨fun other few spared mended => by
      obtain ⟨clue, _, kept, gone, spared, none⟩ :=
        cases (· ∈ other) spared (by simpa using meets other spared mended _ (List.head_mem some))
      refine none (other.erase clue) (by rw [List.length_erase_of_mem gone]; omega)
        (fun _ listed => mt List.mem_of_mem_erase (spared _ listed)) (mended.mono fun move => ?_)
      have := List.mem_erase_of_ne (a := move) (b := clue) (l := other)
      simp only [mem_without]
      grind⟩
termination_by spare

/-- The evidence is a solution and, for `smallest`, refuted cores and a case split. -/
def check_repair (removed : layout.Position) (smallest : Bool) :
    Check (Proof (Assertion.repair position removed smallest).Holds) := do
  let ⟨part⟩ ← tables.require_part removed position "the repair is not a part of the position"
  let ⟨solution, within⟩ ← Solution.next tables (without position removed)
  let ⟨least⟩ ← only_if (smallest ∧ 0 < removed.length) fun _ => do
    let cores ← refuted_cores tables
    let _ ← tables.require_part (cores.flatMap (·.val)) position
      "a core is not a part of the position"
    cannot_repair position cores.toArray (removed.length - 1) [] []
  return ⟨part, solution.extendable within, fun asked other mended => Nat.le_of_not_lt fun fewer =>
    least ⟨asked, by omega⟩ other (by omega) nofun mended⟩

/-- The evidence is refuted cores, and then a solution for each replacement in turn. -/
def check_suspects (replacements : layout.Position) :
    Check (Proof (Assertion.suspects position replacements).Holds) := do
  insist (Layout.are_distinct (position.map (·.cell))) "a cell has two clues"
  let ⟨in_cells⟩ ← require (∀ move ∈ replacements, ∃ clue ∈ position, clue.cell = move.cell)
    "a replacement is not in a clue's cell"
  let cores ← refuted_cores tables
  let ⟨judged⟩ ← each position (holds := fun clue => ∀ label ∈ tables.board.labels,
      ⟨clue.cell, label⟩ ∈ replacements ↔
        layout.board.is_extendable (⟨clue.cell, label⟩ :: without position [clue])) fun clue _ => do
    let others := without position [clue]
    let is_other := tables.set_of others
    let blocked := tables.blocked others
    each tables.board.labels fun label _ => do
      let move : layout.Move := ⟨clue.cell, label⟩
      if listed : move ∈ replacements then
        let ⟨solution, within⟩ ← Solution.next tables (move :: others)
        return ⟨iff_of_true listed (solution.extendable within)⟩
      else
        let ⟨refuted⟩ ← require ((move ∈ blocked ∧ move ∉ is_other) ∨
          ∃ core ∈ cores, ∀ part ∈ core.val, part ∈ is_other ∨ part = move)
          s!"nothing shows that {layout.spell [move]} gives no solution"
        return ⟨iff_of_false listed fun mended => by
          simp only [is_other, blocked, tables.mem_set_of, tables.mem_blocked] at refuted
          rcases refuted with ⟨illegal, new⟩ | ⟨core, _, inside⟩
          · obtain ⟨_, solved, within⟩ := mended
            exact illegal (solved.1.allows (List.cons_subset.1 within).2 (within (.head _)) new)
          · exact core.property
              (mended.mono fun part there => List.mem_cons.2 (inside part there).symm)⟩
  return ⟨fun ⟨cell, label⟩ => ⟨fun listed => by
      obtain ⟨clue, given, rfl⟩ := in_cells _ listed
      exact ⟨clue, given, rfl, (judged clue given label (by simp)).1 listed⟩,
    by rintro ⟨clue, given, rfl, mended⟩; exact (judged clue given label (by simp)).2 mended⟩⟩

end Sudoku.Finite
