import Sudoku.Statements.Infinite
import Sudoku.Proofs.Infinite.Isomorphisms
import Sudoku.Proofs.Infinite.Jigsaw
import Sudoku.Proofs.Infinite.Labellings
import Sudoku.Proofs.Infinite.Singular
import Sudoku.Proofs.Infinite.Solver
import Sudoku.Proofs.Infinite.Unbounded

/-! # Each statement about infinite boards, from the lemmas -/

namespace Sudoku.Infinite

variable {L K : Type} {turns : Turns}

theorem InfiniteSides.of_infinite (infinite : IsInfinite L) (shorter : L ≺ K) : InfiniteSides L K :=
  ⟨infinite.of_atMost shorter.atMost, infinite.nonempty, shorter.atMost⟩

theorem InfiniteSides.exists_solution (sides : InfiniteSides L K) :
    ∃ S : Position (infiniteBoard L K), Solution S :=
  (extendable_of_finite sides .empty .empty).imp fun _ => And.left

theorem solver_wins_one_for_one (sides : InfiniteSides L K) (length : turns.HasLength K) :
    (Game.mk (B := infiniteBoard L K) turns ∅ (exactly Unit)).Wins .solver :=
  let ⟨_, threshold⟩ := sides.exists_threshold
  solver_wins sides threshold length .empty (IsFinite.empty.smaller threshold.infinite)
    (.exactly threshold.infinite (IsFinite.unit.smaller threshold.infinite))

end Sudoku.Infinite

namespace Sudoku.Theorem
open Sudoku.Infinite

/-! ## Positions -/

theorem never_stuck : Statement.never_stuck := fun _ _ sides _ _ finite =>
  exists_spare_move sides.nonempty (finite.smaller sides.infinite)

theorem finite_extends : Statement.finite_extends := fun _ _ sides _ =>
  extendable_of_finite sides

theorem requirement_step : Statement.requirement_step := fun _ _ sides _ legal finite _ unmet =>
  let ⟨move, allows, meets, _⟩ := (extendable_of_finite sides legal finite).exists_move unmet
  ⟨move, allows, meets⟩

theorem small_extends : Statement.small_extends := fun _ _ sides shape _ =>
  extendable_of_small sides (.of_square_or_finite sides shape)

theorem full_is_not_solved : Statement.full_is_not_solved := by
  refine ⟨fun _ _ sides => ?_, fun _ _ finiteL finiteK _ legal => ?_⟩
  · obtain ⟨_, solution⟩ := sides.exists_solution
    obtain ⟨⟨cell, _⟩⟩ := sides.someMove
    exact ⟨solution.exists_full sides.infinite,
      solution.exists_sparse sides.infinite (.row cell.band cell.row)⟩
  · have finite := finiteL.prod finiteK
    exact ⟨(·.unitsComplete finite legal), (·.full finite legal)⟩

theorem integers_naturals : Statement.integers_naturals :=
  ⟨isomorphic_of_bijective rank_bijective rank_bijective,
    fun _ => isomorphic_of_bijective .id rank_bijective⟩

open BrickWall in
theorem jigsaw_infinite : Statement.jigsaw_infinite :=
  ⟨⟨solved, solved_solution⟩, trap, trap_legal, trap_finite, trap_shutsOut.unextendable⟩

/-! ## The game with square boxes, or a finite side -/

theorem solver_countable : Statement.solver_countable := fun L sides _ length _ legal finite => by
  have shape : SameSize L Nat ∨ IsFinite L :=
    (Classical.em (Nat ≼ L)).imp (⟨sides.shorter, ·⟩) Smaller.finite
  refine solver_wins sides (.of_square_or_finite sides shape) length legal
    (finite.smaller nat_infinite) fun ι moves few allowed => ?_
  exact nat_regular ι _ moves few fun i =>
    (allowed i).elim fun _ finite => IsFinite.smaller finite nat_infinite

theorem solver_vs_infinite_moves : Statement.solver_vs_infinite_moves := fun _ sides _ length _ =>
  solver_wins_keeping_extendable sides.exists_agenda length

theorem solver_any_cardinal : Statement.solver_any_cardinal :=
  fun _ _ sides shape _ length _ legal small =>
    have threshold := Threshold.of_square_or_finite sides shape
    ⟨fun regular => solver_wins sides threshold length legal small (.fewerThan regular),
      fun _ few => solver_wins sides threshold length legal small (.atMost sides.infinite few)⟩

/-! ## Unequal sides -/

theorem asymmetric_block : Statement.asymmetric_block := fun _ _ infinite shorter =>
  exists_block_alone infinite (infinite.of_atMost shorter.atMost)

theorem asymmetric_block_finite_fails : Statement.asymmetric_block_finite_fails :=
  fun _ _ finite _ _ legal small _ row _ ⟨unmet, barred⟩ =>
    let ⟨move, allows, meets⟩ :=
      exists_witness ⟨row⟩ small (fun _ _ => .of_finite finite legal) unmet
    barred move meets allows

theorem asymmetric_solver : Statement.asymmetric_solver :=
  fun L K nonempty shorter infinite _ length _ legal finite =>
    have sides : InfiniteSides L K := ⟨infinite, nonempty, shorter.atMost⟩
    let ⟨_, threshold⟩ := sides.exists_threshold
    solver_wins sides threshold length legal (finite.smaller threshold.infinite)
      (.atMost threshold.infinite (IsFinite.unit.smaller threshold.infinite))

theorem asymmetric_threshold : Statement.asymmetric_threshold :=
  fun _ _ infinite shorter _ length _ legal small =>
    have sides := InfiniteSides.of_infinite infinite shorter
    have threshold := Threshold.of_infinite infinite sides.shorter
    ⟨fun _ few => solver_wins sides threshold length legal small (.atMost infinite few),
      fun regular => solver_wins sides threshold length legal small (.fewerThan regular),
      spoiler_wins_by_blocks infinite shorter length (small.trans_atMost sides.shorter)⟩

theorem asymmetric_spoiler_finite_fails : Statement.asymmetric_spoiler_finite_fails :=
  fun _ _ nonempty finite infinite _ length =>
    have shorter := (finite.smaller infinite).atMost
    (solver_wins_one_for_one ⟨infinite, nonempty, shorter⟩ length).not_spoiler

theorem asymmetric_spoiler_infinite_fails : Statement.asymmetric_spoiler_infinite_fails :=
  fun _ _ infinite shorter _ length =>
    (solver_wins_one_for_one (.of_infinite infinite shorter) length).not_spoiler

theorem infinite_transpose : Statement.infinite_transpose := isomorphic_transpose

/-! ## Guards -/

theorem infinite_sizes_exist : Statement.infinite_sizes_exist := by
  refine ⟨nat_infinite, nat_regular, smaller_powerSet Nat, fun _ infinite => ?_, exists_singular⟩
  obtain ⟨K, above, regular⟩ := exists_regular_above infinite
  exact ⟨K, above, infinite.of_atMost above.atMost, regular⟩

theorem infinite_turns_exist : Statement.infinite_turns_exist :=
  ⟨exists_hasType, fun _ _ _ _ _ => WellOrder.HasType.isomorphic,
    .nat, nat_hasType, fun _ _ => .rfl⟩

theorem infinite_plays_exist : Statement.infinite_plays_exist := fun _ G => by
  refine ⟨fun hers his => ?_, fun ⟨solver, spoiler⟩ => solver.not_spoiler spoiler⟩
  obtain ⟨play, followsHers, followsHis⟩ := G.exists_play hers his
  exact ⟨play, followsHers, followsHis, Game.fair_of_safe followsHers followsHis⟩

theorem infinite_fair_plays_exist : Statement.infinite_fair_plays_exist :=
  fun _ _ sides _ length =>
    let ⟨his, safe⟩ := exists_safe_spoiler sides length
    ⟨⟨his, safe⟩, (solver_wins_one_for_one sides length).exists_solved safe⟩

/-! ## Negative controls -/

theorem small_extends_is_sharp : Statement.small_extends_is_sharp := fun _ infinite =>
  let ⟨P, legal, size, _, unextendable⟩ := exists_block_alone infinite infinite
  ⟨P, legal, size, unextendable, fun _ wins => unextendable (wins.extendable fun _ => AtMost.empty)⟩

theorem solver_any_cardinal_is_sharp : Statement.solver_any_cardinal_is_sharp :=
  fun _ infinite _ => spoiler_wins_by_one_block infinite

theorem singular_threshold : Statement.singular_threshold :=
  fun _ _ infinite singular shorter _ => spoiler_wins_by_layers
    ⟨infinite.of_atMost shorter, infinite.nonempty, shorter⟩ infinite singular

end Sudoku.Theorem
