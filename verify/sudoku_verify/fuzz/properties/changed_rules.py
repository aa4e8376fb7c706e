"""Any turns and any ending: the general search, the formula and the checker against minimax."""

import json
import math
from operator import itemgetter
from random import Random

from attrs import evolve
from hypothesis import strategies as st

from sudoku_check import check_claim
from sudoku_models import Board, Game, Player, Position, Role
from sudoku_models.move import all_moves
from sudoku_verify.commands.game.game import game as solve_game
from sudoku_verify.commands.trap.trap import trap
from sudoku_verify.evidence.certificates import move_lists
from sudoku_verify.fuzz import minimax
from sudoku_verify.fuzz.properties.nimbers import endgames
from sudoku_verify.fuzz.properties.traps import alter, starts
from sudoku_verify.fuzz.property import agree, for_all, is_accepted
from sudoku_verify.search.games.evidence import certificate_of
from sudoku_verify.search.games.search import GameSearch

_endgames = endgames(12).map(itemgetter(0))
_seeds = st.integers(0, 2**32)


def _games(sides: type[Player] | type[Role]) -> st.SearchStrategy[Game]:
    more = st.lists(st.sampled_from(list(sides)), max_size=3)
    turns = more.flatmap(lambda extra: st.permutations([*sides, *extra]))
    return st.builds(Game, turns, st.booleans() if sides is Player else st.just(False))


@for_all(_endgames, _games(Player), premise="the rules are changed, and some move wins")
def any_sudoku_game_agrees_with_minimax(start: Position, game: Game) -> bool:
    winner, result = (
        minimax.winner(start, game),
        solve_game(start, turns=game.turns, misere=game.misere),
    )
    agree(result.verdict, f"{winner}-wins", "the winner")
    after = {move: minimax.winner(start.play(move), game.after()) for move in start.legal_moves()}
    agree(set(result.winning_moves), {m for m in after if after[m] is game.mover()}, "the moves")
    # Positions this small would otherwise never be looked up by their symmetries.
    claim, lines = certificate_of(GameSearch(start, game, least_keyed=0))
    agree((claim["winner"], check_claim(claim, lines).reason), (winner, None), "the certificate")
    return bool(result.winning_moves) and not game.is_usual


@for_all(
    starts(10),
    _games(Role),
    premise="the turns are changed, and the game outlasts Spoiler's first move",
    examples=((Position(Board(1, 3)), Game("spoiler,solver,solver")),),
)
def any_trap_agrees_with_minimax(start: Position, game: Game) -> bool:
    needs, result = minimax.shortest_win(start, game), trap(start, turns=game.turns, shortest=True)
    agree(math.inf if result.moves is None else result.moves, needs, "the shortest win")
    if needs < math.inf:
        agree(game.moves_of(Role.SPOILER, len(result.line)), needs, "the main line's length")
    return needs > 1 and not game.alternates


@for_all(starts(9), _games(Role), st.integers(0, 3), premise="the start is extendable")
def bounded_formula_agrees_with_minimax_and_search(start: Position, game: Game, moves: int) -> bool:
    needs, search = minimax.shortest_win(start, game), GameSearch(start, game, moves)
    agree(minimax.wins_in_z3(start, game, moves), needs <= moves, "Z3 and minimax")
    agree(search.winner(search.start) is Role.SPOILER, needs <= moves, "the kernel and minimax")
    agree(trap(start, turns=game.turns, depth=moves).ok, needs <= moves, "trap and minimax")
    return needs > 0


@for_all(
    st.tuples(_endgames, st.lists(_games(Player), min_size=4, max_size=4), st.none())
    | st.tuples(starts(8), st.lists(_games(Role), min_size=4, max_size=4), st.integers(0, 3)),
    _seeds,
    premise="some forged claim is false",
)
def forged_game_certificates_prove_nothing_false(
    case: tuple[Position, list[Game], int | None], seed: int
) -> bool:
    (start, games, within), random, any_false = case, Random(seed), False
    claim, lines = certificate_of(GameSearch(start, games[0], within))
    evidence, move = json.dumps(list(lines)), random.choice(list(all_moves(start.board)))
    nearby = start.play(move) if start.allows(move) else start
    questions = [(start, game) for game in games] + [(nearby, games[0])]
    if within is None:
        questions.append((start, evolve(games[0], misere=not games[0].misere)))
    for position, game in questions:
        forged = claim | {"position": move_lists(position), "turns": [*map(str, game.turns)]}
        if within is None:
            forged |= {"misere": game.misere, "winner": minimax.winner(position, game).other.value}
        else:
            moves = random.choice([within, random.randint(0, 3)])
            is_his = minimax.shortest_win(position, game) <= moves
            forged |= {"within": moves, "winner": "solver" if is_his else "spoiler"}
        any_false |= forged["winner"] == claim["winner"]
        for changes in range(3):
            altered = json.loads(evidence)
            for _ in range(changes):
                alter(altered, start.board.side, random)
            agree(is_accepted(forged, altered), False, f"the checker on {forged} with {altered}")
    return any_false
