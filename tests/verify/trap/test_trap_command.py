import z3


def test_json_has_the_moves_the_line_and_the_threats(cli):
    run = cli("trap", "-n", 2, "--shortest", "--json")
    record = run.record
    assert (run.code, record["verdict"], record["evidence"]) == (0, "spoiler-wins", "certified")
    assert (record["moves"], record["at_least"], record["optimal"]) == (2, 2, True)
    assert len(record["line"]) == len(record["threats"]) == 4


def test_the_main_line_is_drawn_with_its_threats(cli):
    out = " ".join(cli("trap", "-n", 2).out.split())
    assert "SPOILER-WINS (certified): in 2 moves from the empty 4x4 board with 2x2 boxes" in out
    assert "He threatens r2c3=3, leaving no place for 3 in row 1" in out
    assert out.count("r4 |") == 4


def test_a_win_for_solver_exits_1(cli):
    run = cli("trap", "-n", 1, "-k", 3, "--json")
    assert (run.code, run.record["verdict"], run.record["moves"]) == (1, "solver-wins", None)


def test_a_depth_reached_exits_3_with_the_bound(cli):
    run = cli("trap", "--depth", 2)
    assert run.code == 3
    assert "He needs at least 3 moves (certified)." in " ".join(run.out.split())


def test_a_start_is_read_like_any_position(cli):
    run = cli("trap", "-n", 2, "--from", "r1c1=1 r1c2=2", "--first", "spoiler", "--json")
    assert (run.record["moves"], run.record["position"]) == (1, [[1, 1, 1], [1, 2, 2]])


def test_an_illegal_start_exits_2_and_names_the_cells(cli):
    run = cli("trap", "--from", "r1c1=5 r1c9=5")
    assert run.code == 2
    assert "r1c1 and r1c9" in run.err


def test_exported_formulas_restate_both_bounds(cli, tmp_path):
    assert cli("trap", "-n", 1, "-k", 3, "--first", "spoiler", "--export", tmp_path).code == 0
    answers = {}
    for path in tmp_path.iterdir():
        solver = z3.Solver()
        solver.from_file(str(path))
        answers[path.name] = solver.check()
    assert answers == {"spoiler-wins-within-2.smt2": z3.sat, "spoiler-wins-within-1.smt2": z3.unsat}
