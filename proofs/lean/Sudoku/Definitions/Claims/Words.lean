import Sudoku.Definitions.Claims.Claim
import Sudoku.Definitions.Strategies.Reader
/-!
# A claim in words

The words are made from the claim as it was read, so they show what was checked.
-/
namespace Sudoku.Finite

def Layout.start_in_words (layout : Layout) (position : layout.Position) : String :=
  if position.isEmpty then s!"the empty {layout.words}"
  else s!"{layout.spell position} on the {layout.words}"

def Assertion.words {layout : Layout} (assertion : Assertion layout) : String :=
  let spell := layout.spell
  let on := s!"on the {layout.words},"
  let only_if (test : Bool) (words : String) := if test then words else ""
  let spoiling (position) (first : Role) :=
    s!"the Solver-Spoiler game from {layout.start_in_words position}, \
      with {if first = .solver then "Solver" else "Spoiler"} first"
  let when_he_has_won := "he has won once no solution is left"
  match assertion with
  | .clash position pairs =>
    s!"{on} the position {spell position} is illegal" ++ pairs.elim "" fun pairs =>
      s!", and its moves that conflict are exactly the pairs {" / ".intercalate (pairs.map spell)}"
  | .completion position unique minimal spare =>
    let many := match unique with
      | none => "a solution"
      | some true => "exactly one solution"
      | some false => "more than one solution"
    s!"{on} the position {spell position} extends to {many}" ++
    only_if minimal ", and no clue follows from the others" ++
    only_if (!spare.isEmpty)
      s!", and any one of {spell spare}, if it alone is removed, follows from the rest"
  | .refutation position core minimal =>
    s!"{on} the position {spell position} is legal and has no completion" ++
    core.elim "" (s!"; nor has its part {spell ·}") ++
    only_if minimal ", though any smaller part of that has one"
  | .moves position safe forced fatal complete =>
    s!"{on} the position {spell position} is legal; of its legal moves, each of {spell fatal} is \
      in no solution that contains it, and each of {spell safe} is in some; of the latter, each \
      of {spell forced} is in every one" ++ only_if complete "; each of these lists is complete"
  | .repair position removed smallest =>
    s!"{on} {spell position} has a solution once {spell removed} is removed" ++
    only_if smallest s!", and none once fewer than {removed.length} clues are"
  | .suspects position replacements =>
    s!"{on} the moves that give a solution when one of them replaces the clue in its cell of \
      {spell position} are exactly {spell replacements}"
  | .unspoilable position =>
    s!"{on} {spell position} has a solution, as has every legal position that contains it"
  | .minimum position start =>
    let rival :=
      if start.isEmpty then "one with" else s!"position that contains {spell start} and has"
    s!"{on} the position {spell position} is legal and has no solution, but every legal {rival} \
      fewer than {position.length} clues has one"
  | .maximal position start is_least =>
    let sort := "maximal position" ++ only_if (!start.isEmpty) s!" containing {spell start}"
    s!"{on} {spell position} is a {sort}" ++
    only_if is_least s!"; no {sort} has fewer than its {position.length} moves"
  | .pairing position replies opening =>
    let name := match replies with
      | .mirror => "mirror"
      | .complement => "complement"
      | .tables cells labels =>
        let cells := " ".intercalate (cells.toList.map layout.cell_in_words)
        let labels := " ".intercalate (labels.toList.map fun (x : layout.Label) => s!"{x.val + 1}")
        s!"the tabulated strategy that answers the cells in order with {cells} and the labels \
          with {labels}"
    let turn := opening.elim "second" fun move => s!"first and opening with {spell [move]}"
    s!"{name}, playing {turn}, always has a legal reply \
      {if position.isEmpty then "on" else "from"} {layout.start_in_words position}"
  | .spoiler_wins position first most =>
    s!"Spoiler needs at most {most} moves to win {spoiling position first}; {when_he_has_won}"
  | .no_faster_win position first least =>
    s!"Spoiler needs at least {least} moves to win {spoiling position first}, if he can win at \
      all; {when_he_has_won}"
  | .solver_wins position first => s!"Solver wins {spoiling position first}"
  | .game position rules winner within =>
    let played (name : String) := s!"the {name} game from {layout.start_in_words position}, \
      with the turns {",".intercalate (rules.turns.map Side.name)} repeating"
    let stuck := "the side that has no legal move at its turn"
    match rules.ending, within, winner with
    | .normal, _, _ => s!"The side called {winner.name} wins {played "Sudoku"}; {stuck} loses"
    | .misere, _, _ => s!"The side called {winner.name} wins {played "misère Sudoku"}; {stuck} wins"
    | _, none, _ => s!"{winner.name.capitalize} wins {played "Solver-Spoiler"}"
    | _, some most, .spoiler =>
      s!"Spoiler needs at most {most} moves to win {played "Solver-Spoiler"}; {when_he_has_won}"
    | _, some most, _ =>
      s!"Spoiler needs at least {most + 1} moves to win {played "Solver-Spoiler"}, if he can win \
        at all; {when_he_has_won}"
  | .strategy claim =>
    -- Formulas may name n and k, which regions do not show.
    claim.words <| layout.start_in_words claim.start ++
      only_if layout.regions.isSome s!", where n = {layout.n} and k = {layout.k}"

def Claim.words (claim : Claim) : String := claim.assertion.words

end Sudoku.Finite
