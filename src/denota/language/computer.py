"""Code assistance: the choices that are valid at each step of writing a program."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from denota.language.operators import MAX_ARITY, Operator
from denota.language.terms import ANSWER, Call, Constant, Term, Type
from denota.language.world import Context

END = 0
FIRST_VARIABLE = 1
MAX_VARIABLES = 12
FIRST_OPERATOR = FIRST_VARIABLE + MAX_VARIABLES
"""Actions are numbered: the end, then the variables, the operators and the context's items."""

MAX_PENDING = 3
"""How many results may wait to be used at once."""

Actions = tuple[int, ...]
"""A program, or the start of one, as every action that writes it: chosen and forced alike."""


class State(NamedTuple):
    """A program in the writing, stopped where there is a choice to make."""

    variables: tuple[Call, ...]
    pending: frozenset[int]
    """The variables that nothing uses yet."""
    operator: int
    """The operator being applied, or -1 between expressions."""
    arguments: tuple[Term, ...]
    options: Sequence[int]
    """Empty once the program has ended, and at a dead end."""
    taken: tuple[int, ...] = ()
    """The last choice, then the actions that it left no choice about."""

    @property
    def program(self) -> Call | None:
        return self.variables[-1] if self.taken and self.taken[-1] == END else None

    @property
    def slot(self) -> int:
        """0 between expressions, and otherwise a number for the parameter to be filled."""
        return 0 if self.operator < 0 else 1 + self.operator * MAX_ARITY + len(self.arguments)


class Rewritten(NamedTuple):
    program: Call
    """Its constants are the context's items, which know the words that they explain."""
    actions: Actions


@cache
def _shapes(
    operators: tuple[Operator, ...],
) -> tuple[list[tuple[Type, ...]], frozenset[str], list[list[int]]]:
    """Each operator's parameters; the types that some operator takes; and, for each operator and position,
    how many parameters from there on can take a variable."""
    parameters = [tuple(operator.parameters.values()) for operator in operators]
    consumed = frozenset().union(*(parameter.names for own in parameters for parameter in own))
    given = frozenset().union(*(operator.gives for operator in operators))
    slots = [
        [
            sum(not given.isdisjoint(parameter.names) for parameter in own[start:])
            for start in range(len(own) + 1)
        ]
        for own in parameters
    ]
    return parameters, consumed, slots


@lru_cache(maxsize=4096)
def _applicable(
    operators: tuple[Operator, ...], without: frozenset[str], types: frozenset[str], pending: int, left: int
) -> list[int]:
    """The actions that may begin an expression, given the types on offer, how many results wait to be used
    and how many expressions are left. Few such cases occur, so questions share them."""
    parameters, consumed, variable_slots = _shapes(operators)

    def can_apply(number: int, operator: Operator) -> bool:
        if left == 0 or operator.name in without:
            return False
        if any(types.isdisjoint(parameter.names) for parameter in parameters[number]):
            return False
        if left == 1 or consumed.isdisjoint(operator.gives):
            return ANSWER in operator.gives and variable_slots[number][0] >= pending
        return pending - variable_slots[number][0] < MAX_PENDING

    return [FIRST_OPERATOR + number for number, own in enumerate(operators) if can_apply(number, own)]


class Computer:
    """Offers the steps that are valid in syntax and in meaning, for one question."""

    def __init__(
        self,
        context: Context,
        operators: tuple[Operator, ...],
        max_expressions: int = MAX_VARIABLES,
        without: frozenset[str] = frozenset(),
    ) -> None:
        self.context = context
        self.operators = operators
        self.max_expressions = min(max_expressions, MAX_VARIABLES)
        self.first_item = FIRST_OPERATOR + len(operators)
        self._without = without
        self._item_types = frozenset().union(*(item.types for item in context.items))
        self._parameters, self._consumed, self._variable_slots = _shapes(operators)
        self._items_by_type: dict[Type, list[tuple[int, Term]]] = {}
        self._item_options: dict[tuple[Type, tuple[Term, ...]], list[int]] = {}
        # One object per distinct call, so that programs in a beam share the work of running.
        self._calls: dict[tuple[int, tuple[Term, ...]], Call] = {}

    def start(self) -> State:
        return State((), frozenset(), -1, (), self._next_operators((), frozenset()))

    def advance(self, state: State, action: int) -> State:
        """Take `action`, and then every action that is forced."""
        variables, pending, operator, arguments = state[:4]
        taken = [action]
        while action != END:
            if action >= self.first_item:
                arguments += (self.context.items[action - self.first_item],)
            elif action >= FIRST_OPERATOR:
                operator = action - FIRST_OPERATOR
            else:
                arguments += (variables[action - FIRST_VARIABLE],)
                pending -= {action - FIRST_VARIABLE}
            if len(arguments) < len(self._parameters[operator]):
                options = self._next_arguments(variables, pending, operator, arguments)
            else:
                call = self._calls.setdefault(
                    (operator, arguments), Call(self.operators[operator], arguments)
                )
                repeated = call in variables
                pending |= {len(variables)}
                variables, operator, arguments = (*variables, call), -1, ()
                options = [] if repeated else self._next_operators(variables, pending)
            # The network must see each new expression begin, since its state there is a variable's key.
            if len(options) != 1 or (operator < 0 and options[0] != END):
                return State(variables, pending, operator, arguments, options, tuple(taken))
            action = options[0]
            taken.append(action)
        return State(variables, pending, -1, (), (), tuple(taken))

    def program_of(self, actions: Actions) -> Call | None:
        """The program that `actions` write, or None if code assistance does not offer it."""
        state, length = self.start(), 0
        while length < len(actions) and actions[length] in state.options:
            state = self.advance(state, actions[length])
            if actions[length : (length := length + len(state.taken))] != state.taken:
                return None
        return state.program

    def rewrite(self, program: Call) -> Rewritten | None:
        """`program` as this computer writes it, or None if code assistance does not offer it."""
        variables: dict[tuple[int | str, ...], int] = {}
        spellings: dict[Term, int | str] = {}
        wanted: list[int | str] = []
        for step in program.steps():
            if step.operator not in self.operators:
                return None
            spellings |= {term: term.text.lower() for term in step.arguments if isinstance(term, Constant)}
            expression = (
                FIRST_OPERATOR + self.operators.index(step.operator),
                *(spellings[term] for term in step.arguments),
            )
            if expression not in variables:  # a nested program may say twice what is written once
                variables[expression] = FIRST_VARIABLE + len(variables)
                wanted += expression
            spellings[step] = variables[expression]
        return next(self._spell(self.start(), [*wanted, END], (), ()), None)

    def _spell(
        self, state: State, wanted: Sequence[int | str], choices: tuple[int, ...], actions: Actions
    ) -> Iterator[Rewritten]:
        if state.program:
            yield Rewritten(state.program, actions)
            return
        # Several items can be written alike: one value in two columns, or one number said twice.
        matching = [option for option in state.options if self._is(option, wanted[0])]
        for option in sorted(matching, key=choices.__contains__):
            after = self.advance(state, option)
            if len(after.taken) <= len(wanted) and all(map(self._is, after.taken, wanted)):
                rest = wanted[len(after.taken) :]
                yield from self._spell(after, rest, (*choices, option), actions + after.taken)

    def _is(self, action: int, wanted: int | str) -> bool:
        if isinstance(wanted, int) or action < self.first_item:
            return action == wanted
        return self.context.items[action - self.first_item].text.lower() == wanted

    def _next_operators(self, variables: tuple[Call, ...], pending: frozenset[int]) -> list[int]:
        ending = [END] if len(pending) == 1 and ANSWER in variables[-1].types else []
        if variables and self._consumed.isdisjoint(variables[-1].types):
            return ending
        types = self._item_types.union(*(variable.types for variable in variables))
        left = min(self.max_expressions - len(variables), 2)
        return ending + _applicable(self.operators, self._without, types, len(pending), left)

    def _next_arguments(
        self, variables: tuple[Call, ...], pending: frozenset[int], operator: int, arguments: tuple[Term, ...]
    ) -> list[int]:
        parameter = self._parameters[operator][len(arguments)]
        is_last = len(variables) + 1 == self.max_expressions or self._consumed.isdisjoint(
            self.operators[operator].gives
        )
        may_stay = 0 if is_last else MAX_PENDING - 1
        must_use = len(pending) - may_stay > self._variable_slots[operator][len(arguments) + 1]
        options = [
            FIRST_VARIABLE + number
            for number, variable in enumerate(variables)
            if (number in pending or not must_use) and parameter.accepts(arguments, variable)
        ]
        return options if must_use else options + self._items_for(parameter, arguments)

    def _items_for(self, parameter: Type, arguments: tuple[Term, ...]) -> list[int]:
        if parameter not in self._items_by_type:
            numbered = enumerate(self.context.items, self.first_item)
            self._items_by_type[parameter] = [
                (n, item) for n, item in numbered if not parameter.names.isdisjoint(item.types)
            ]
        key = (parameter, arguments)
        if key not in self._item_options:
            fits = parameter.fits
            self._item_options[key] = [
                n for n, item in self._items_by_type[parameter] if fits is None or fits(arguments, item)
            ]
        return self._item_options[key]
