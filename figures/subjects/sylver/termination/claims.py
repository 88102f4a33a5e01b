"""What the essays say of why Sylver Coinage ends."""

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases
from cgtatlas.figures.claims.claim import Ledger
from cgtatlas.figures.tables import Tables, require
from cgtatlas.sylver.height import prime_factors

LEDGER = Ledger()
_HEIGHTS = {"": "ω²", "16": "ω·4", "2": "ω", "3 5": "3", "2 3": "0"}
_HEIGHT = (
    "The height is ω for each prime of the gcd, repeats included, plus the gaps of the position "
    "divided by its gcd, less one when the gcd is 1."
)
_OUR_MOVES = (
    "The essay does not say which moves it checked. We take every move up to 100, from every "
    "position of at most three generators up to 20."
)
_OUR_OPENINGS = "The essay does not list its openings. Ours are the rows of `termination_plays`."


def _moves(tables: Tables) -> Cases:
    name = "termination_moves"
    moves = tables.frame(name, where={"largest_generator": range(21), "move": range(101)})
    is_whole = len(moves) and (moves.largest_generator.max(), moves.move.max()) == (20, 100)
    require(is_whole, "generators to 20 and moves to 100")
    total = tables.rows(name)
    return Cases(moves, tables.pieces(name), f"{total:,} moves" if total > len(moves) else None)


def _plays(tables: Tables) -> Cases:
    plays = tables.frame("termination_plays")
    require(len(plays), "an opening")
    return Cases(plays.astype({"height": int}))


def _heights(tables: Tables) -> list[str]:
    heights = tables.frame("termination_heights").set_index("generators").height
    require(set(_HEIGHTS) <= set(heights.index), "the heights of these five positions")
    return heights[list(_HEIGHTS)].tolist()


def _distinct_primes(tables: Tables) -> list[object]:
    move = _moves(tables).within.query("generators == '4' and move == 6").iloc[0]
    before = len(set(prime_factors(int(move.gcd)))), int(move.scaled_genus)
    after = len(set(prime_factors(int(move.gcd_after)))), int(move.scaled_genus_after)
    return [after > before, before, after]


def _lengths_after_two(tables: Tables) -> list[int]:
    heights = set(_moves(tables).within.query("generators == '2'").height_after.astype(int))
    return [max(heights) + 1 - len(heights), max(heights)]


claim = LEDGER.section("No number bounds it", "termination-heights", _HEIGHT)
claim(
    "termination-heights",
    "In Sylver Coinage the empty position has height ω², {16} has ω·4, {2} has ω, {3, 5} has 3 and "
    "{2, 3} has 0.",
    {f"after {named.replace(' ', ' and ') or 'nothing'}": h for named, h in _HEIGHTS.items()},
    _heights,
)
claim(
    "termination-height-falls",
    "Every move of Sylver Coinage lowers the position's height.",
    NO_EXCEPTION,
    lambda tables: _moves(tables).exceptions(
        "not has_height_fallen", "naming {move} in {{{generators}}} does not"
    ),
    figure="termination-measures",
    assumed=_OUR_MOVES,
)
claim(
    "termination-moves-checked",
    "The height of a Sylver Coinage position was seen to fall on 42,519 moves.",
    {"moves": 42_519},
    lambda tables: _moves(tables).within.has_height_fallen.sum(),
    figure="termination-measures",
    assumed=_OUR_MOVES,
    differs="Our set of moves is not the essay's, so it has another size.",
)
claim(
    "termination-distinct-primes",
    "A measure of Sylver Coinage that counts each prime of the gcd once rises when 6 is named "
    "after 4.",
    {"rises": True, "before": None, "after": None},
    _distinct_primes,
    "The measure is the pair of the distinct primes of the gcd and the gaps after dividing by it.",
    figure="termination-measures",
)
claim(
    "termination-no-number-bounds",
    "From the Sylver Coinage position {2}, one move can leave a game of any finite length.",
    {"lengths left out": 0, "greatest length": None},
    _lengths_after_two,
    "The heights after each move up to 100 must run from 0 without a gap.",
)
claim(
    "termination-height-exact",
    "The height of a Sylver Coinage position is that of its game tree, and no mere bound on it.",
    NO_EXCEPTION,
    lambda tables: _plays(tables).exceptions(
        "height != longest_length - 1", "{{{generators}}} has a play of {longest_length} moves"
    ),
    "Where it is finite, it must be the longest play that a search finds, without the final 1.",
    figure="termination-longest-plays",
    assumed=_OUR_OPENINGS,
)
claim = LEDGER.section(
    "Two ways to end with no bound",
    "termination-longest-plays",
    "A gap is a number that can still be named.",
)
claim(
    "termination-gap-closed",
    "Once a Sylver Coinage position has finitely many gaps, each move leaves fewer.",
    NO_EXCEPTION,
    lambda tables: _moves(tables).exceptions(
        "gcd == 1 and scaled_genus_after >= scaled_genus",
        "naming {move} in {{{generators}}} does not",
    ),
    assumed=_OUR_MOVES,
)
claim(
    "termination-longest-play",
    "From each of ten Sylver Coinage openings, some play names every gap.",
    NO_EXCEPTION,
    lambda tables: _plays(tables).exceptions(
        "longest_length != genus", "{{{generators}}} lasts {longest_length} moves of {genus}"
    ),
    assumed=_OUR_OPENINGS,
)
