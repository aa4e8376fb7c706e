"""The formulas of a rule file as Z3 terms with quantifiers, whose size is not the board's."""

import ast
from collections.abc import Callable, Mapping, Sequence

import z3
from attrs import evolve, frozen

from sudoku_verify.encoding.finite.expressions import Value, encode_node
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files.states import Unencodable

Scope = Mapping[str, Term]

MAX_SUMMANDS = 1024


def for_all(variables: Sequence[Term], formula: Term) -> Term:
    return z3.ForAll(list(variables), formula) if variables else formula


@frozen(eq=False)
class TermFormulas:
    """Formulas about one state, whose `functions` are `at`, `legal` and `box`."""

    side: Term
    functions: Mapping[str, Callable[..., Term]]
    summands: int = MAX_SUMMANDS

    def value(self, node: ast.expr, scope: Scope) -> Value:
        return encode_node(node, scope, self._call)

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        match node:
            case ast.Call(ast.Name("sum"), [ast.GeneratorExp(element, clauses)]):
                return self._sum(element, clauses, scope)
            case ast.Call(ast.Name("all"), [ast.GeneratorExp(element, clauses)]):
                variables, matrix, defined = self._every(element, clauses, scope)
                return Value(for_all(variables, matrix), defined)
            case ast.Call(ast.Name("any"), [ast.GeneratorExp(element, clauses)]):
                denied = ast.UnaryOp(ast.Not(), element)
                variables, matrix, defined = self._every(denied, clauses, scope)
                return Value(z3.Not(for_all(variables, matrix)), defined)
        assert isinstance(node.func, ast.Name)
        arguments = [self.value(argument, scope) for argument in node.args]
        term = self.functions[node.func.id](*(argument.number for argument in arguments))
        return Value(term, z3.And([argument.defined for argument in arguments]))

    def _every(
        self, element: ast.expr, clauses: Sequence[ast.comprehension], scope: Scope
    ) -> tuple[list[Term], Term, Term]:
        """The variables of `all`, what it says of them, and the condition that it is defined.

        One quantifier binds them all, since Z3 finds no pattern for the outer of two.
        """
        if not clauses:
            value = self.value(element, scope)
            return [], value.truth, value.defined
        low, high, variable, inner = self._loop(clauses[0], scope)
        variables, matrix, defined = self._every(element, clauses[1:], inner)
        for test in reversed([self.value(test, inner) for test in clauses[0].ifs]):
            matrix = z3.Implies(test.truth, matrix)
            defined = z3.And(test.defined, z3.Implies(test.truth, defined))
        is_inside = z3.And(low.number <= variable, variable < high.number)
        defined = z3.simplify(defined)
        if not z3.is_true(defined):
            # An item need not be defined if an earlier one is false.
            earlier = z3.FreshInt("earlier")
            is_false = z3.And(is_inside, defined, z3.Not(for_all(variables, matrix)))
            stops = z3.And(earlier < variable, z3.substitute(is_false, (variable, earlier)))
            is_spared = z3.Or(defined, z3.Exists([earlier], stops))
            defined = z3.ForAll([variable], z3.Implies(is_inside, is_spared))
        defined = z3.And(low.defined, high.defined, defined)
        return [variable, *variables], z3.Implies(is_inside, matrix), defined

    def _sum(self, element: ast.expr, clauses: Sequence[ast.comprehension], scope: Scope) -> Value:
        """Z3 has no sums, so this one is written out. That takes a range with fixed ends."""
        if not clauses:
            return self.value(element, scope)
        low, high, variable, inner = self._loop(clauses[0], scope)
        ends = [z3.simplify(end.number) for end in (low, high)]
        if not all(map(z3.is_int_value, ends)):
            raise Unencodable
        first, stop = (end.as_long() for end in ends)
        if stop - first > self.summands:
            raise Unencodable
        within = evolve(self, summands=self.summands // max(1, stop - first))
        item = within._sum(element, clauses[1:], inner)
        for test in reversed([within.value(test, inner) for test in clauses[0].ifs]):
            defined = z3.And(test.defined, z3.Implies(test.truth, item.defined))
            item = Value(z3.If(test.truth, item.number, 0), defined)

        def each(term: Term) -> list[Term]:
            return [z3.substitute(term, (variable, z3.IntVal(i))) for i in range(first, stop)]

        total = z3.Sum([z3.IntVal(0), *each(item.number)])
        return Value(total, z3.And(low.defined, high.defined, *each(item.defined)))

    def _loop(self, clause: ast.comprehension, scope: Scope) -> tuple[Value, Value, Term, Scope]:
        """The ends of the range, the variable, and the scope inside."""
        assert isinstance(clause.target, ast.Name)
        low, high = (Value(end, z3.BoolVal(True)) for end in (z3.IntVal(1), self.side + 1))
        if isinstance(clause.iter, ast.Call):
            low, high = (self.value(end, scope) for end in clause.iter.args)
        variable = z3.FreshInt("v")
        return low, high, variable, {**scope, clause.target.id: variable}
