"""How often a won position of Sylver Coinage has just one winning move.

Each genus of `sylver_positions` is one shard, so a deeper census adds only its new genera.
"""

from cgtatlas import (
    Column,
    Drawing,
    Figure,
    Ledger,
    Shard,
    Stage,
    Step,
    Study,
    Table,
    canvas,
    require,
)

UNIQUE = Table(
    "unique_moves",
    "The won positions of each genus, and those that have one winning move.",
    [
        Column("genus", "int16", "How many gaps there are."),
        Column("won", "int64", "How many positions the player to move wins."),
        Column("with_one_move", "int64", "How many of those have exactly one winning move."),
    ],
    key="genus",
)


def count(context, genus):
    won = with_one_move = 0
    for rows in context.parts("won", columns=["winning_moves"]):
        won += rows.num_rows
        with_one_move += sum(len(moves) == 1 for moves in rows["winning_moves"].to_pylist())
    return [{"genus": genus, "won": won, "with_one_move": with_one_move}]


COUNT = Step(count, writes=UNIQUE)


def plan(params, sylver_positions):
    shards = []
    for genus in sylver_positions.span("genus"):
        won = sylver_positions.where(genus=genus, outcome="N")
        shards.append(Shard(COUNT, f"genus {genus}", {"genus": genus}, {"won": won}, won.rows))
    yield Stage("count", shards)


STUDY = Study("unique_moves", "Sylver Coinage positions with one winning move.", plan=plan)


def share(tables):
    rows = tables.frame("unique_moves", where="won>0")
    require(len(rows), "the census to genus 2")
    shares = 100 * rows.with_one_move / rows.won
    figure, axes = canvas()
    axes.plot(rows.genus, shares, marker="o")
    axes.set(xlabel="genus", ylabel="% of won positions", xticks=rows.genus, ylim=(0, 105))
    caption = f"At genus {rows.genus.max()}, {shares.iloc[-1]:.1f}% have one winning move."
    return Drawing(figure, caption, f"A line through {len(rows)} points, one for each genus.", rows)


SHARE = Figure("unique-moves-share", "Won positions with one winning move", share)
LEDGER = Ledger()


@LEDGER.claim(
    "unique-moves-at-2",
    "Both positions of genus 2 are won, each by one move alone.",
    published=(2, 2),
    definition="The won positions, and those with one winning move. Naming 1 is not a move.",
)
def at_genus_2(tables):
    rows = tables.frame("unique_moves", where={"genus": 2})
    require(len(rows), "the census to genus 2")
    return rows.won.item(), rows.with_one_move.item()
