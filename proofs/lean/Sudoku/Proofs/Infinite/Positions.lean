import Sudoku.Definitions.InfinitePositions
import Sudoku.Proofs.Infinite.Sizes

/-! # Facts about positions that hold on every board -/

namespace Sudoku.Infinite

variable {B : Board} {P Q : Position B} {r : Requirement B} {move : Move B}

theorem Conflict.symm {a b : Move B} (conflict : Conflict a b) : Conflict b a :=
  conflict.imp fun _ => And.symm

theorem Met.mono (met : Met P r) (subset : P ⊆ Q) : Met Q r :=
  met.imp fun move => And.imp_left (subset move)

theorem Legal.empty : Legal (∅ : Position B) := fun _ member => member.elim

theorem Legal.singleton (move : Move B) : Legal ({move} : Position B) :=
  fun _ first _ second _ => Eq.trans first (Eq.symm second)

theorem Legal.subset (legal : Legal Q) (subset : P ⊆ Q) : Legal P :=
  fun a inA b inB => legal a (subset a inA) b (subset b inB)

theorem Extendable.subset (extendable : Extendable Q) (subset : P ⊆ Q) : Extendable P :=
  extendable.imp fun _ => And.imp_right fun inS move member => inS move (subset move member)

theorem Solution.extendable (solution : Solution P) : Extendable P :=
  ⟨P, solution, fun _ member => member⟩

theorem Solution.met (solution : Solution P) : ∀ r, Met P r
  | .cellFilled cell => solution.2.1 cell
  | .holds unit label => solution.2.2 unit label

theorem Solution.of_met (legal : Legal P) (met : ∀ r, Met P r) : Solution P :=
  ⟨legal, fun _ => met _, fun _ _ => met _⟩

/-- A move is legal if all that it meets is still unmet. -/
theorem Allows.of_unmet (unmet : ∀ r, move.Meets r → ¬ Met P r) : Allows P move :=
  fun a member ⟨r, metByA, meets⟩ => unmet r meets ⟨a, member, metByA⟩

theorem Full.not_allows (full : Full P) (move : Move B) : ¬ Allows P move := fun allows =>
  let ⟨a, member, fills⟩ := full move.cell
  allows a member ⟨.cellFilled move.cell, fills, rfl⟩

/-- In an extendable position, the solution's own move meets any unmet requirement. -/
theorem Extendable.exists_move (extendable : Extendable P) (unmet : ¬ Met P r) :
    ∃ move, Allows P move ∧ move.Meets r ∧ Extendable (P ∪ {move}) := by
  obtain ⟨S, solution, subset⟩ := extendable
  obtain ⟨move, inS, meets⟩ := solution.met r
  refine ⟨move, fun a member conflict => ?_, meets, S, solution, ?_⟩
  · obtain rfl := solution.1 a (subset a member) move inS conflict
    exact unmet ⟨a, member, meets⟩
  · rintro a (member | rfl)
    · exact subset a member
    · exact inS

theorem ShutsOut.unextendable (shut : ShutsOut P r) : ¬ Extendable P := fun extendable =>
  let ⟨move, allows, meets, _⟩ := extendable.exists_move shut.1
  shut.2 move meets allows

end Sudoku.Infinite
