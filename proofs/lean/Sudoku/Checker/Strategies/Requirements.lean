import Sudoku.Checker.Tables
import Sudoku.Definitions.Strategies.Formulas
import Sudoku.Proofs.Rules.Hall
/-! # What every solution must do -/
namespace Sudoku.Finite
variable {layout : Layout} (tables : Tables layout) {solution : layout.Position}

/-- For each cell, and for each label in each unit, the moves that would supply it. -/
def Tables.requirements : List layout.Position :=
  let ⟨cells, labels, groups, _, _⟩ := tables.board
  let units := groups.filter fun group => group.Nodup ∧ group.length = labels.length
  cells.map (fun cell => labels.map (⟨cell, ·⟩)) ++
    units.flatMap fun unit => labels.map fun label => unit.map (⟨·, label⟩)

theorem Tables.meets_requirements (solved : layout.board.is_solution solution) :
    ∀ ways ∈ tables.requirements, ∃ move ∈ ways, move ∈ solution := by
  simp only [requirements, tables.board_eq, List.forall_mem_append, List.forall_mem_map,
    List.forall_mem_flatMap, List.mem_filter, decide_eq_true_eq]
  refine ⟨fun cell _ => ?_, fun unit is_unit label _ => ?_⟩
  · obtain ⟨label, played⟩ := solved.fills cell
    exact ⟨_, List.mem_map_of_mem (layout.board.mem_labels label), played⟩
  · obtain ⟨⟨cell, other⟩, played, takes⟩ := solved.meets (slot := .holds unit label) is_unit
    obtain ⟨inside, rfl⟩ : cell ∈ unit ∧ other = label := by simpa [Move.takes] using takes
    exact ⟨_, List.mem_map_of_mem inside, played⟩

/-- `box_number`, worked out once for every cell. -/
def Layout.box_numbers (layout : Layout) : Thunk (Vector Int layout.size) := .mk fun _ =>
  let boxes := ((List.finRange layout.size).map layout.box).eraseDups
  .ofFn fun cell => boxes.idxOf (layout.box cell) + 1

theorem Layout.box_numbers_eq :
    (fun cell : layout.Cell => layout.box_numbers.get[cell]) = layout.box_number := by
  funext cell
  simp [box_numbers, box_number, Thunk.get]

end Sudoku.Finite
