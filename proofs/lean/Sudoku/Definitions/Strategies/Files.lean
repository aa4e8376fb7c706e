import Sudoku.Definitions.Strategies.Formulas
/-!
# What a strategy file plays, and what it is for one to win
-/
namespace Sudoku.Finite
variable {layout : Layout}

/-- What a strategy knows beside the position: the other side's latest move, and its memory. -/
structure Mind (layout : Layout) where
  last : Option layout.Move
  memory : Names
  deriving DecidableEq

/-- The names that every formula may use. The move's are 0 while there is none. -/
def Layout.names (layout : Layout) (cell : Option layout.Cell) (label : Option layout.Label) :
    Names :=
  let axes := if layout.dimensions = 2 then ["r", "c"]
    else (List.range layout.dimensions).map fun axis => s!"c{axis + 1}"
  let coordinates := cell.elim [0, 0] fun cell => (layout.coordinates cell).map (· + 1)
  let numbers := [("n", layout.n), ("k", layout.k), ("N", layout.side)] ++ axes.zip coordinates
  ("x", label_number label) :: numbers.map fun (name, number) => (name, Int.ofNat number)

/-- The label that the position has in this cell. -/
def entry (position : layout.Position) (cell : layout.Cell) : Option layout.Label :=
  (position.find? (·.cell = cell)).map (·.label)

/-- The number of cells that have a label. -/
def filled (position : layout.Position) : Nat :=
  (List.finRange layout.size).countP fun cell => (entry position cell).isSome

/-- What formulas see of a game. -/
def Mind.view (mind : Mind layout) (position : layout.Position) : View layout where
  named text :=
    if text = "filled" then some (filled position)
    else mind.memory.lookup text <|>
      (layout.names (mind.last.map (·.cell)) (mind.last.map (·.label))).lookup text
  entry := entry position
  box := layout.box_number
  allows move := layout.board.allows position move

/-! ## Rule files -/

structure Rule where
  choose : List String
  when : Formula
  (row column label : Formula)
  remember : List (String × Formula)
  deriving DecidableEq, Hashable

/-- Each way to give these names numbers from 1 to N, in lexicographic order. -/
def tuples (N : Nat) : List String → List Names
  | [] => [[]]
  | name :: later =>
    (numbers_from 1 (N + 1)).flatMap fun number => (tuples N later).map ((name, number) :: ·)

/-- The first tuple at which `when` is not false: it is true, or it has no value. -/
def Rule.tuple (rule : Rule) (view : View layout) : Option Names :=
  (tuples layout.side rule.choose).find? fun tuple =>
    (rule.when.value view tuple).truth ≠ some false

/-- The move that the rule makes with this tuple, if all of its formulas have values. -/
def Rule.move (rule : Rule) (view : View layout) (tuple : Names) : Option layout.Move := do
  let value (formula : Formula) := formula.value view tuple
  guard ((rule.when :: rule.remember.map (·.2)).all fun formula => (value formula).isSome)
  layout.move_at [← value rule.row, ← value rule.column] (← value rule.label)

/-- The memory after that move. -/
def Rule.remembers (rule : Rule) (view : View layout) (tuple memory : Names) : Names :=
  memory.map fun (name, old) =>
    (name, ((rule.remember.lookup name).bind (·.value view tuple)).getD old)

/-- The first rule that has a tuple, with that tuple. -/
def chosen (rules : List Rule) (view : View layout) : Option (Rule × Names) :=
  rules.findSome? fun rule => (rule.tuple view).map (rule, ·)

/-! ## Reply files -/

structure ReplyFile where
  /-- The coordinates of the opening, and its label. -/
  opening : Option (List Formula × Formula)
  /-- A formula for each coordinate, or the coordinates that answer each cell. -/
  cell : List Formula ⊕ Array (List Int)
  /-- A formula, or the label that answers each label. -/
  label : Formula ⊕ Array Int

/-- The answer to the other side's latest move, or the opening while there is none. -/
def ReplyFile.reply (file : ReplyFile) (last : Option layout.Move) : Option layout.Move := do
  let value (formula : Formula) := formula.value ((Mind.mk last []).view []) []
  match last with
  | none =>
    let (cell, label) ← file.opening
    layout.move_at (← cell.mapM value) (← value label)
  | some move =>
    let cell ← file.cell.elim (·.mapM value) (·[move.cell]?)
    layout.move_at cell (← file.label.elim value (·[move.label]?))

/-! ## Either kind -/

inductive StrategyFile where
  | rules (memory : Names) (rules : List Rule)
  | replies (file : ReplyFile)

namespace StrategyFile

def first_mind : StrategyFile → Mind layout
  | .rules memory _ => ⟨none, memory⟩
  | .replies _ => ⟨none, []⟩

/-- The strategy's move, which may be illegal, and its memory afterwards. -/
def answer (view : View layout) (mind : Mind layout) : StrategyFile → Option (layout.Move × Names)
  | .rules _ list => do
    let (rule, tuple) ← chosen list view
    return (← rule.move view tuple, rule.remembers view tuple mind.memory)
  | .replies file => return (← file.reply mind.last, mind.memory)

def player (strategy : StrategyFile) : Player layout.Cell layout.Label (Mind layout) where
  may_play mind position move next :=
    strategy.answer (mind.view position) mind = some (move, next.memory) ∧ next.last = mind.last
  sees mind move := { mind with last := move }

end StrategyFile

/-- A claim that a strategy wins for its side, perhaps `within` so many moves of its own. -/
structure StrategyClaim (layout : Layout) where
  start : layout.Position
  game : Game
  side : Side
  within : Option Nat
  strategy : StrategyFile
  /-- The strategy as the claim spells it, to be shown. -/
  spelling : String

def StrategyClaim.Holds (claim : StrategyClaim layout) : Prop :=
  layout.board.is_legal claim.start ∧ ∃ moves, (∀ most ∈ claim.within, moves ≤ most) ∧
    claim.game.wins_with layout.board claim.side claim.strategy.player 0 moves
      claim.strategy.first_mind claim.start

end Sudoku.Finite
