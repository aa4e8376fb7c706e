from functools import reduce
from itertools import permutations
from operator import or_

from hypothesis import given, settings, strategies as st

from sudoku_verify.search.extension.matching import hall_sets

graphs = st.integers(1, 5).flatmap(
    lambda size: st.lists(st.integers(1, 2**size - 1), min_size=size, max_size=size)
)


@settings(max_examples=200)
@given(graphs)
def test_hall_sets_rule_out_just_the_edges_that_no_perfect_matching_uses(graph):
    vertices = range(len(graph))
    edges = {(i, j) for i in vertices for j in vertices if graph[i] >> j & 1}
    matchings = [set(enumerate(p)) for p in permutations(vertices) if set(enumerate(p)) <= edges]
    found = list(hall_sets(graph))
    assert all(reach == reduce(or_, (graph[i] for i in members)) for members, reach in found)
    if not matchings:
        assert found and all(reach.bit_count() < len(members) for members, reach in found)
    else:
        barred = {(i, j) for i, j in edges for s, reach in found if i not in s and reach >> j & 1}
        assert edges - barred == set().union(*matchings)
