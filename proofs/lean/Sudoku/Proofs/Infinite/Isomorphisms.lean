import Sudoku.Definitions.InfiniteBoards

/-! # Isomorphic boards: renaming the coordinates, and transposing -/

namespace Sudoku.Infinite

variable {α β L K L' K' : Type}

theorem Bijective.of_inverse {f : α → β} (g : β → α) (left : ∀ a, g (f a) = a)
    (right : ∀ b, f (g b) = b) : Bijective f :=
  ⟨fun a b same => by rw [← left a, same, left], fun b => ⟨g b, right b⟩⟩

theorem Bijective.id : Bijective fun a : α => a := .of_inverse (·) (fun _ => rfl) (fun _ => rfl)

theorem Bijective.exists_inverse {f : α → β} (bijective : Bijective f) :
    ∃ g : β → α, (∀ a, g (f a) = a) ∧ ∀ b, f (g b) = b :=
  (Classical.axiomOfChoice bijective.2).imp fun _ right => ⟨fun _ => bijective.1 (right _), right⟩

/-- The cell with each coordinate renamed. -/
def Cell.rename (f : L → L') (g : K → K') (cell : Cell L K) : Cell L' K' :=
  ⟨g cell.band, f cell.row, f cell.stack, g cell.column⟩

/-- The unit with each coordinate renamed. -/
def GridUnit.rename (f : L → L') (g : K → K') : GridUnit L K → GridUnit L' K'
  | .row b r => .row (g b) (f r)
  | .column s c => .column (f s) (g c)
  | .box b s => .box (g b) (f s)

theorem isomorphic_of_bijective {f : L → L'} {g : K → K'} (rows : Bijective f)
    (columns : Bijective g) : Isomorphic (infiniteBoard L K) (infiniteBoard L' K') := by
  obtain ⟨f', leftF, rightF⟩ := rows.exists_inverse
  obtain ⟨g', leftG, rightG⟩ := columns.exists_inverse
  refine ⟨Cell.rename f g, g, GridUnit.rename f g, .of_inverse (Cell.rename f' g') ?_ ?_, columns,
    .of_inverse (GridUnit.rename f' g') ?_ ?_, fun unit cell => ?_⟩
  · simp only [Cell.rename, leftF, leftG, implies_true]
  · simp only [Cell.rename, rightF, rightG, implies_true]
  · rintro (_ | _ | _) <;> simp only [GridUnit.rename, leftF, leftG]
  · rintro (_ | _ | _) <;> simp only [GridUnit.rename, rightF, rightG]
  · cases unit <;> simp only [GridUnit.rename, Cell.rename, rows.1.eq_iff, columns.1.eq_iff]

/-- The place of an integer in the list 0, 1, -1, 2, -2, …. -/
def rank (value : Int) : Nat := (if value > 0 then 2 * value - 1 else -2 * value).toNat

theorem rank_bijective : Bijective rank :=
  .of_inverse (fun n => if n % 2 = 1 then ((n : Int) + 1) / 2 else -((n : Int) / 2))
    (fun _ => by simp only [rank]; omega) (fun _ => by simp only [rank]; omega)

/-- Bands become stacks, and rows become columns. -/
def Cell.transpose (cell : Cell L K) : Cell K L := ⟨cell.stack, cell.column, cell.band, cell.row⟩

/-- Rows become columns, and boxes stay boxes. -/
def GridUnit.transpose : GridUnit L K → GridUnit K L
  | .row b r => .column b r
  | .column s c => .row s c
  | .box b s => .box s b

theorem isomorphic_transpose (L K Label : Type) :
    Isomorphic (boxBoard L K Label) (boxBoard K L Label) := by
  have twice {L K : Type} (unit : GridUnit L K) : unit.transpose.transpose = unit := by
    cases unit <;> rfl
  exact ⟨Cell.transpose, (·), GridUnit.transpose,
    .of_inverse Cell.transpose (fun _ => rfl) (fun _ => rfl), .id,
    .of_inverse GridUnit.transpose twice twice,
    fun | .row _ _, _ | .column _ _, _ => .rfl | .box _ _, _ => and_comm⟩

end Sudoku.Infinite
