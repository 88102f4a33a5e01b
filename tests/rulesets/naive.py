"""Each ruleset's whole game tree, from its rules alone. A game is as in `tests.partizan.naive`."""

from functools import cache

_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_trees = {}


def game(left, right):
    """Equal trees are one object, or comparing them would take exponential time."""
    tree = frozenset(left), frozenset(right)
    return _trees.setdefault(tree, tree)


def cells(board, sign):
    rows = enumerate(board.split("|"))
    return frozenset((r, c) for r, row in rows for c, cell in enumerate(row) if cell == sign)


@cache
def _domineering(free):
    def after(down, across):
        pairs = ({(r, c), (r + down, c + across)} for r, c in free)
        return [_domineering(free - pair) for pair in pairs if pair <= free]

    return game(after(1, 0), after(0, 1))


def domineering(board):
    return _domineering(cells(board, "."))


@cache
def _clobber(left, right):
    def captures(own, other):
        steps = (((r, c), (r + dr, c + dc)) for r, c in own for dr, dc in _STEPS)
        return [(own - {start} | {end}, other - {end}) for start, end in steps if end in other]

    return game(
        [_clobber(*after) for after in captures(left, right)],
        [_clobber(*after[::-1]) for after in captures(right, left)],
    )


def clobber(board):
    return _clobber(cells(board, "x"), cells(board, "o"))


@cache
def toads_and_frogs(board):
    def after(own, other, step):
        for start, piece in enumerate(board):
            near = start + step
            end = near + step if 0 <= near < len(board) and board[near] == other else near
            if piece == own and 0 <= end < len(board) and board[end] == ".":
                changed = list(board)
                changed[start], changed[end] = ".", own
                yield toads_and_frogs("".join(changed))

    return game(after("t", "f", 1), after("f", "t", -1))


@cache
def hackenbush(edges):
    """From a tuple of (vertex, vertex, colour), with the ground as vertex 0."""
    grounded = {0}
    for _ in edges:
        grounded |= {v for edge in edges if grounded & {*edge[:2]} for v in edge[:2]}
    edges = tuple(edge for edge in edges if edge[0] in grounded)

    def after(colours):
        cuts = (place for place, edge in enumerate(edges) if edge[2] in colours)
        return [hackenbush(edges[:place] + edges[place + 1 :]) for place in cuts]

    return game(after("le"), after("re"))


_LINES = [
    {(r + n * dr, c + n * dc) for n in range(3)}
    for r in range(3)
    for c in range(3)
    for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1))
]


@cache
def tic_tac_toe(board):
    for mark, player in ("xL", "oR"):
        if any(line <= cells(board, mark) for line in _LINES):
            return player
    free = [place for place, cell in enumerate(board) if cell == "."]
    sides = ([tic_tac_toe(f"{board[:p]}{mark}{board[p + 1 :]}") for p in free] for mark in "xo")
    return game(*sides) if free else "R"
