import Sudoku.Checker.Strategies.Methods
import Sudoku.Definitions.Claims.Claim
import Std.Tactic.BVDecide.LRAT.Parser
/-!
# Asking a SAT solver for the proof of an induction

Nothing here needs trust. The checker builds the clauses again, and tests the proof against them.
-/
open Sudoku Sudoku.Finite Std.Tactic.BVDecide.LRAT

def write_dimacs (cnf : Std.Sat.CNF Nat) (file : IO.FS.Handle) : IO Unit := do
  let variables := cnf.clauses.foldl (List.foldl fun most (number, _) => max most (number + 1)) 0
  file.putStrLn s!"p cnf {variables} {cnf.clauses.size}"
  for clause in cnf.clauses do
    let literals := clause.map fun (number, sign) => s!"{if sign then "" else "-"}{number + 1} "
    file.putStrLn (String.join literals ++ "0")
  file.flush

/-- Only the lemmas that the empty clause rests on, numbered on from the `given` clauses. -/
def trimmed (given : Nat) (proof : Array IntAction) : Array IntAction := Id.run do
  let mut needed : Std.HashSet Nat := ∅
  let mut kept := []
  for action in proof.reverse do
    let (id, clause, hints) ← match action with
      | .addEmpty id hints => pure (id, #[], hints)
      | .addRup id clause hints => pure (id, clause, hints)
      | _ => continue
    if clause.isEmpty || id ∈ needed then
      kept := (id, clause, hints) :: kept
      needed := needed.insertMany hints
  let mut numbers : Std.HashMap Nat Nat := ∅
  let mut actions := #[]
  for (id, clause, hints) in kept do
    let number := given + actions.size + 1
    let hints := hints.map fun hint => numbers.getD hint hint
    numbers := numbers.insert id number
    actions := actions.push <|
      if clause.isEmpty then .addEmpty number hints else .addRup number clause hints
  return actions

/-- CaDiCaL's proof that the clauses have no solution, or an empty one if they have.
It writes to a pipe, so it stops when the checker does, and leaves no file behind. -/
def refute (cnf : Std.Sat.CNF Nat) : IO (Array IntAction) := do
  let args := #["--lrat", "--binary", "--unsat", "--quiet", "-n", "-", "-"]
  let solver ← IO.Process.spawn
    { cmd := "cadical", args, stdin := .piped, stdout := .piped, stderr := .null }
  let (input, solver) ← solver.takeStdin
  let writing ← IO.asTask (write_dimacs cnf input) .dedicated
  let output ← solver.stdout.readBinToEnd
  discard (IO.wait writing)
  match ← solver.wait with
  | 10 => return #[]
  | 20 =>
    let proof := output.extract 0 (output.size - "s UNSATISFIABLE\n".length)
    return trimmed cnf.clauses.size (← .ofExcept (parseLRATProof proof))
  | code => throw (.userError s!"`cadical`, which comes with Lean, ended with code {code}")

/-- The clauses grow with the number of moves on the board, which is this on 32x32. -/
def most_moves : Nat := 2 ^ 15

/-- The proof that this certificate needs beside its evidence. Only an induction needs one. -/
def lrat_for (claim : Claim) (tables : Tables claim.layout) (evidence : Evidence) : IO Lrat := do
  let (.strategy strategy, line :: _) := (claim.assertion, evidence) | return {}
  let .ok (.induction proof) := line.get >>= Method.read claim.layout | return {}
  if claim.layout.size * claim.layout.side > most_moves then
    throw (.userError s!"this method takes a board of {most_moves} moves at most")
  -- The first tuple tells labels apart. With any tuple the claim is stronger, and may be false.
  if strategy.aim = .no_solution then
    let relaxed := { proof with any_tuple := true }
    let denied := deny_labels strategy (relaxed.fails tables strategy).encode
    let steps ← if denied.val.isEmpty then pure #[] else refute denied.cnf
    unless steps.isEmpty do return { any_tuple := true, steps }
  return { steps := ← refute (deny_labels strategy (proof.fails tables strategy).encode).cnf }
