"""The moves of sums as they are played, with no component simplified.

A sum is an ascending list of terms: 2c for component c, and 2c + 1 for its negative. In a list of
moves, number 2n + side has the sums to which that player can move from n.
"""

from typing import Any

from cgtatlas.kernels.jit import kernel
from cgtatlas.kernels.partizan.pointer import pointer
from cgtatlas.kernels.rulesets.lists import COUNT, Lists, append, insert_sorted, intern, opened


@kernel
def play_sums(
    component_arrays: Lists, sum_arrays: Lists, move_arrays: Lists, buffers: Any, fuel: int
) -> None:
    """List the moves of further sums, until all have them or the fuel or the room is spent.

    `buffers` has room for the terms of any sum, and for its options.
    """
    components, sums, moves = opened(component_arrays), opened(sum_arrays), opened(move_arrays)
    terms, options = pointer(buffers[0]), pointer(buffers[1])
    while fuel > 0 and moves.state[COUNT] < 2 * sums.state[COUNT]:
        side, count = moves.state[COUNT] & 1, 0
        first, last = (
            sums.starts[moves.state[COUNT] >> 1],
            sums.starts[(moves.state[COUNT] >> 1) + 1],
        )
        for moved in range(first, last):
            term = sums.items[moved]
            if moved > first and term == sums.items[moved - 1]:
                continue
            # Left's moves in a negative are the negatives of Right's moves.
            for move in range(components.starts[term ^ side], components.starts[(term ^ side) + 1]):
                size, option = 0, components.items[move]
                for place in range(first, last):
                    terms[size] = sums.items[place]
                    size += place != moved
                for place in range(sums.starts[option], sums.starts[option + 1]):
                    insert_sorted(terms, 0, size, sums.items[place] ^ term & 1)
                    size += 1
                options[count] = intern(sums, terms, 0, size)
                if options[count] < 0:
                    return
                count += 1
                fuel -= size
        if append(moves, options, 0, count) < 0:
            return
        fuel -= 1 + count
