import Sudoku.Checker.Refute
import Sudoku.Checker.Symmetries
import Sudoku.Proofs.Rules.Traps
/-! # `spoiler-wins`: each line is a symmetry or a trap, and the last trap is the start's -/
namespace Sudoku.Finite
open Check
variable {layout : Layout} (tables : Tables layout)

/-- A trap that works, with its zone as a list. -/
structure KnownTrap (layout : Layout) where
  given : layout.Position
  zone : layout.Position
  moves : Nat
  to_move : Option Role
  sound : Trap.Sound ⟨given, (· ∈ zone), moves, to_move⟩ layout.board

def KnownTrap.trap (known : KnownTrap layout) : Trap layout.Cell layout.Label :=
  ⟨known.given, (· ∈ known.zone), known.moves, known.to_move⟩

def KnownTrap.image (known : KnownTrap layout) (turn : KnownSymmetry layout) : KnownTrap layout :=
  { known with
    given := known.given.map turn.apply
    zone := known.zone.map turn.apply
    sound := by
      have zone (move) : move ∈ known.zone.map turn.symmetry.of_move ↔
          turn.symmetry.inverse.of_move move ∈ known.zone :=
        ⟨fun listed => by obtain ⟨_, listed, rfl⟩ := List.mem_map.1 listed; simpa,
          fun listed => List.mem_map.2 ⟨_, listed, Symmetry.of_move_inverse⟩⟩
      simpa only [turn.apply_eq, zone, Trap.image] using known.sound.image turn.keeps }

/-- An earlier trap that fits the position, and the test of whether it answers a reply. -/
structure Case (position : layout.Position) where
  known : KnownTrap layout
  fits : known.trap.Fits layout.board position
  answers : layout.Move → Bool
  sound : ∀ reply, answers reply → known.trap.answers layout.board position reply

def Case.of_trap (position : layout.Position) (blocked : MoveSet layout)
    (mem_blocked : ∀ {move}, move ∈ blocked ↔ ¬ layout.board.allows position move)
    (known : KnownTrap layout) : Check (Case position) := do
  let ⟨his_turn⟩ ← require (known.to_move ≠ some .solver) "a case lets Spoiler pass"
  let ⟨legal⟩ ← require (∀ move ∈ known.zone, move ∉ blocked) "a case plays an illegal move"
  have fits : known.trap.Fits layout.board position :=
    ⟨known.sound, his_turn, by simpa [mem_blocked, KnownTrap.trap] using legal⟩
  match lacks : known.given.filter (· ∉ position) with
  | [] =>
    let barred := tables.blocked known.zone
    return ⟨known, fits, (· ∉ barred), fun reply free => .inr
      ⟨fun move listed => by simpa using List.filter_eq_nil_iff.1 lacks move listed,
        fun move listed clash => of_decide_eq_true free
          (tables.mem_blocked.2 fun allowed => allowed move listed clash.symm)⟩⟩
  | [lacked] =>
    return ⟨known, fits, (layout.number · = layout.number lacked), fun reply same => by
      obtain rfl := Layout.number_inj.1 (of_decide_eq_true same)
      have only (move) : move ∈ known.given ∧ move ∉ position ↔ move = reply := by
        simpa using congrArg (move ∈ ·) lacks
      exact .inl ⟨((only _).2 rfl).1, fun move (listed : move ∈ known.given) => by grind⟩⟩
  | _ => throw "a case lacks several moves"

def read_trap (symmetries : Symmetries layout) (traps : Array (KnownTrap layout)) (line : Json) :
    Check (KnownTrap layout) := do
  let given ← (← line.field "given").as_list_of layout.read_move
  let play ← line.optional "play" layout.read_move
  let position := play.toList ++ given
  let ⟨legal, distinct⟩ ← tables.require_legal position
  have legal_play : ∀ move ∈ play, layout.board.allows given move := by
    rintro move ⟨⟩
    exact legal.allows (List.subset_cons_self _ _) (.head _) (List.nodup_cons.1 distinct).1
  if let some steps ← line.optional "refutation" Json.as_list then
    let ⟨refuted⟩ ← within steps (refute tables position)
    return ⟨given, play.toList, _, _, .refuted legal_play refuted⟩
  let ⟨unfinished⟩ ← require (¬ tables.is_full position) "a trap ends in a solution"
  let blocked := tables.blocked position
  let cases ← (← (← line.field "cases").as_list).mapM fun json => do
    let number :: turn ← json.as_list | throw "a case is empty"
    let known ← item traps number
    Case.of_trap tables position blocked tables.mem_blocked
      ((← symmetries.optional turn).elim known known.image)
  let fixing ← (← Check.listed "symmetries" line).mapM symmetries.cited
  let ⟨fix⟩ ← require_fixed tables fixing position
  let answered := (tables.legal_moves position).filter fun reply => cases.any (·.answers reply)
  let ⟨covered⟩ ← require_covered tables fixing position answered
  let ⟨later, zone⟩ ← orbits tables fixing (cases.flatMap (·.known.zone))
  let most := cases.foldl (max · ·.known.moves) 0
  let ⟨quick⟩ ← require (∀ case ∈ cases, case.known.moves ≤ most) "a case takes too long"
  return ⟨given, play.toList ++ later, _, _,
    .by_cases (cases := cases.map (·.known.trap)) (most := most) legal_play
      (mt tables.is_full_iff.2 unfinished)
      (List.forall_mem_map.2 fun case listed => ⟨case.fits, quick case listed⟩) fix
      (fun reply allowed => (covered reply allowed).mono fun reply listed =>
        have ⟨case, listed, answers⟩ := List.any_eq_true.1 (List.mem_filter.1 listed).2
        ⟨_, List.mem_map_of_mem listed, case.sound reply answers⟩)
      fun move => (zone move).trans <| iff_of_eq <| congrArg (unfolded _ · move) <|
          funext fun _ => by
        simp only [List.mem_flatMap, List.mem_map, eq_iff_iff]
        exact ⟨fun ⟨case, listed, inside⟩ => ⟨_, ⟨case, listed, rfl⟩, inside⟩,
          fun ⟨_, ⟨case, listed, same⟩, inside⟩ => ⟨case, listed, by subst same; exact inside⟩⟩⟩

def check_spoiler_wins (position : layout.Position) (first : Role) (most : Nat) :
    Check (Proof (Assertion.spoiler_wins position first most).Holds) := do
  require_small layout
  let traps ← with_symmetries tables #[] fun symmetries traps line =>
    traps.push <$> read_trap tables symmetries traps line
  let some last := traps.back? | throw "there is no trap"
  let ⟨legal, _⟩ ← tables.require_legal position
  let ⟨given⟩ ← tables.require_part last.given position
    "the last trap is given a move that the start lacks"
  let blocked := tables.blocked position
  let ⟨free⟩ ← require (∀ move ∈ last.zone, move ∉ blocked)
    "the last trap plays a move that the start bars"
  let ⟨turn⟩ ← require (∀ role ∈ last.to_move, role = first)
    "the last trap has the wrong player first"
  let ⟨quick⟩ ← require (last.moves ≤ most) s!"the last trap can take {last.moves} moves"
  return ⟨legal,
    (last.sound.wins first position legal given (by simpa [blocked] using free) turn).mono quick⟩

end Sudoku.Finite
