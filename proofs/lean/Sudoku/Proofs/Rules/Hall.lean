import Sudoku.Proofs.Finite.Positions
/-! # The Hall step is sound: count the slots that a solution takes, by moves and by slots -/
namespace Sudoku.Finite
variable {Cell Label : Type}

/-- A cell, or a label in a group of cells. -/
inductive Slot (Cell Label : Type) where
  | filled (cell : Cell)
  | holds (group : List Cell) (label : Label)

/-- Whether the slot is one of the board's. -/
def Board.is_slot (board : Board Cell Label) : Slot Cell Label → Prop
  | .filled _ => True
  | .holds group _ => group ∈ board.groups

/-- Whether the slot is a cell, or a label in a unit: a group with as many cells as labels. -/
def Board.is_requirement (board : Board Cell Label) : Slot Cell Label → Prop
  | .filled _ => True
  | .holds group _ => group ∈ board.groups ∧ group.Nodup ∧ group.length = board.labels.length

variable [DecidableEq Cell] [DecidableEq Label]

/-- Whether the move takes the slot. -/
def Move.takes (move : Move Cell Label) : Slot Cell Label → Bool
  | .filled cell => move.cell = cell
  | .holds group label => move.cell ∈ group ∧ move.label = label

/-- A Hall step: the moves that meet the needs use up as many covers. A slot may be listed twice. -/
structure Hall (Cell Label : Type) where
  needs : List (Slot Cell Label)
  covers : List (Slot Cell Label)

/-- How many more covers there are than needs. -/
def Hall.spare (hall : Hall Cell Label) : Int := hall.covers.length - hall.needs.length

/-- How many more covers than needs the move takes. -/
def Hall.waste (hall : Hall Cell Label) (move : Move Cell Label) : Int :=
  hall.covers.countP move.takes - hall.needs.countP move.takes

variable {board : Board Cell Label} {solution : Position Cell Label} {slot : Slot Cell Label}

theorem Board.is_solution.takes_once (solved : board.is_solution solution)
    (known : board.is_slot slot) :
    ∀ a ∈ solution, ∀ b ∈ solution, a.takes slot → b.takes slot → a = b := by
  intro a ha b hb a_takes b_takes
  cases slot <;> simp only [Move.takes, decide_eq_true_eq] at a_takes b_takes
  · exact solved.1 a ha b hb (.inl (a_takes.trans b_takes.symm))
  · exact solved.1 a ha b hb (.inr ⟨a_takes.2.trans b_takes.2.symm, _, known, a_takes.1, b_takes.1⟩)

theorem Board.is_solution.meets (solved : board.is_solution solution)
    (required : board.is_requirement slot) : ∃ move ∈ solution, move.takes slot := by
  cases slot with
  | filled cell => simpa [Move.takes] using solved.2 cell (board.mem_cells cell)
  | holds group label =>
    obtain ⟨listed, distinct, size⟩ := required
    obtain ⟨cell, inside, played⟩ := solved.holds (fun _ hc _ hd => ⟨group, listed, hc, hd⟩)
      distinct (Nat.le_of_eq size.symm) label
    exact ⟨_, played, by simpa [Move.takes]⟩

/-- How often one of the moves takes one of the slots. -/
def takings (moves : Position Cell Label) (slots : List (Slot Cell Label)) : Nat :=
  (moves.map fun move => slots.countP move.takes).sum

/-- The same count, taken slot by slot. -/
theorem takings_cons (moves : Position Cell Label) (slots : List (Slot Cell Label)) :
    takings moves (slot :: slots) = takings moves slots + moves.countP (·.takes slot) := by
  induction moves with
  | nil => rfl
  | cons move moves shorter =>
    simp only [takings, List.map_cons, List.sum_cons, List.countP_cons] at shorter ⊢
    omega

theorem takings_le (solved : board.is_solution solution) (distinct : solution.Nodup)
    {covers : List (Slot Cell Label)} (known : ∀ cover ∈ covers, board.is_slot cover) :
    takings solution covers ≤ covers.length := by
  induction covers with
  | nil => simp [takings, List.map_const']
  | cons cover covers fewer =>
    obtain ⟨is_slot, known⟩ := List.forall_mem_cons.1 known
    have once : (solution.filter (·.takes cover)).length ≤ 1 :=
      pigeonhole (holes := [()]) (fun _ _ => True) (distinct.filter _) (by simp)
        fun a ha b hb _ _ _ =>
          have ⟨ha, a_takes⟩ := List.mem_filter.1 ha
          have ⟨hb, b_takes⟩ := List.mem_filter.1 hb
          solved.takes_once is_slot a ha b hb a_takes b_takes
    rw [takings_cons, List.countP_eq_length_filter]
    exact Nat.add_le_add (fewer known) once

theorem le_takings (solved : board.is_solution solution) {needs : List (Slot Cell Label)}
    (required : ∀ need ∈ needs, board.is_requirement need) :
    needs.length ≤ takings solution needs := by
  induction needs with
  | nil => exact Nat.zero_le _
  | cons need needs fewer =>
    obtain ⟨is_requirement, required⟩ := List.forall_mem_cons.1 required
    rw [takings_cons]
    exact Nat.add_le_add (fewer required) (List.countP_pos_iff.2 (solved.meets is_requirement))

/-- If no move has negative waste, none has more than the waste of all together. -/
theorem waste_le_total (hall : Hall Cell Label) {moves : Position Cell Label}
    (positive : ∀ move ∈ moves, 0 ≤ hall.waste move) :
    let total : Int := takings moves hall.covers - takings moves hall.needs
    0 ≤ total ∧ ∀ move ∈ moves, hall.waste move ≤ total := by
  induction moves with
  | nil => simp [takings]
  | cons first moves shorter =>
    obtain ⟨own, positive⟩ := List.forall_mem_cons.1 positive
    obtain ⟨rest, each⟩ := shorter positive
    simp only [takings, Hall.waste, List.map_cons, List.sum_cons, List.forall_mem_cons] at *
    exact ⟨by omega, by omega, fun move played => by have := each move played; omega⟩

/-- A solution takes every need, and no cover twice, so its whole waste is at most the spare. -/
theorem Hall.bounds {hall : Hall Cell Label} (solved : board.is_solution solution)
    (required : ∀ need ∈ hall.needs, board.is_requirement need)
    (known : ∀ cover ∈ hall.covers, board.is_slot cover)
    (positive : ∀ move ∈ solution, 0 ≤ hall.waste move) :
    0 ≤ hall.spare ∧ ∀ move ∈ solution, hall.waste move ≤ hall.spare := by
  obtain ⟨once, distinct, same⟩ := exists_nodup solution
  have solved_once : board.is_solution once := by
    simpa only [Board.is_solution, Board.is_legal, same] using solved
  have := takings_le solved_once distinct known
  have := le_takings solved_once required
  obtain ⟨total, each⟩ := waste_le_total hall (moves := once) fun move played =>
    positive move ((same move).1 played)
  unfold Hall.spare
  exact ⟨by omega, fun move played => by have := each move ((same move).2 played); omega⟩

end Sudoku.Finite
