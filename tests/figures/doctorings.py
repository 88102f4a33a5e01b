"""For every claim, a change to one of its tables that must change its status.

Each breaks a claim that reproduces, or gives the essay's own values to one that does not.
"""

DOCTORINGS = {}


def change(ids, table, rows, **values):
    for claim in ids.split():
        DOCTORINGS.setdefault(claim, []).append((table, rows, values))


def more(value):
    return value + 1


_T = "sylver_census"
change("census-lost-to-16 census-genus-10", _T, "genus == 10", lost=12)
change("census-moves-to-16", _T, "genus == 5", winning_moves=more)
change("census-odd-rows census-parity-leans", _T, "genus == 9", lost=0)
change("census-even-rows", _T, "genus == 12", lost=45)
change("census-parity-wears-away", _T, "genus in [10, 12]", lost=lambda lost: lost // 2)
change("census-first-even-rows census-first-exception", _T, "genus == 4", lost=1)

_T = "sylver_pairing_census"
change("pairing-irreducible-lost pairing-the-rest", _T, "genus == 5", irreducible_lost=1)
change("pairing-struck-moves", _T, "genus == 5", struck_moves=more)
change("pairing-no-winner-struck", _T, "genus == 5", winning_struck_moves=1)
change("pairing-naming-two", _T, "genus == 5", two_struck=0)
_T = "sylver_pairing_positions"
change("pairing-never-lost", _T, "position == '5 7'", outcome="P")
change("pairing-closes-largest-gap", _T, "position == '5 7'", moves_closing_frobenius=10)
change("pairing-one-winner", _T, "position == '5 7 9 11'", winning_moves=2)
change("pairing-formulas", "sylver_pairing_descriptions", "formula == 'm - 1'", names_a_winner=0)

_T = "sylver_shortlists_positions"
change("shortlists-length", _T, "genus == 16", survivors=more)
change("shortlists-one-ply-proofs", _T, "genus == 2", unanswered_survivors=0)
change("shortlists-proof-depth", _T, "position == '5 7'", proof_depth=15)
change("shortlists-chance", "sylver_shortlists_chance", "genus == 16", expected_winner_first="0")
_T = "sylver_shortlists_orders"
change("shortlists-frobenius-first shortlists-replies-first", _T, "genus == 16", winner_first=more)
change("shortlists-best-order", _T, "quantity != 'frobenius_left'", winner_first=0)
change("shortlists-deeper-than-chance", _T, "genus == 16", winner_place_sum=2000)
change("shortlists-replies-deeper", _T, "genus == 16", winner_place_sum=144)
change("shortlists-sieves", _T, "genus == 16", sieve_drops_only_winner=more)
_T = "sylver_shortlists_moves"
change(
    "shortlists-no-reply-wins shortlists-example",
    _T,
    "position == '5 11 19' and move == 4",
    is_winning=False,
)

_T = "sylver_search_summary"
change("pairing-saves-a-quarter", _T, "search == 'full'", closures=lambda n: n * 106 // 100)
change(
    "proofs-fresh-depths proofs-mover-bounds proofs-both-bounds", _T, "genus == 9", median_ratio="1"
)
change("proofs-price-grows", _T, "genus == 15", median_ratio="2")
change("proofs-told-depth", _T, "genus < 20", median_ratio="3/2")
change(
    "orders-winners-first orders-from-four orders-history orders-odd-genus-free "
    "orders-smallest-first orders-odd-genus-paid",
    _T,
    "genus == 20",
    closures=more,
)
for _order, _total in (
    ("learned", 1_235_721),
    ("history_then_parity", 1_418_022),
    ("random", 2_529_255),
):
    _id, _rows = f"orders-{_order.replace('_', '-')}", f"move_order == '{_order}'"
    change(_id, _T, _rows, closures=0)
    change(_id, _T, f"{_rows} and genus == 20", closures=_total)
change("orders-first-tries-were-dearer", _T, "move_order == 'random'", closures=1)
change(
    "orders-oracle-under-a-third orders-history-wins-back orders-from-four-wins-back",
    _T,
    "move_order == 'winners_first'",
    closures=lambda n: n * 6 // 5,
)
change(
    "orders-learned-wins-back", _T, "move_order == 'learned'", closures=lambda n: n * 925 // 1000
)
_T = "sylver_search_costs"
change("proofs-positions", _T, "position == '5 7'", genus=21)
change("proofs-keeping-saves", _T, "search == 'mover_bounds'", closures=lambda n: n // 2)
change("proofs-keeping-both-saves-more", _T, "search == 'both_bounds'", closures=lambda n: n * 2)
change("proofs-never-cheaper", _T, "position == '5 7' and search == 'both_bounds'", closures=1)
change(
    "proofs-seven-exceptions proofs-largest-first proofs-winners-first",
    _T,
    "position == '5 7' and search == 'told_depth'",
    closures=1,
)
change("proofs-winner-came-fifth", _T, "root_moves_tried == 6", root_moves_tried=5)
change(
    "proofs-the-seven-vanish",
    _T,
    "move_order == 'odd_genus_paid' and search == 'finishing'",
    closures=1,
)
change(
    "orders-from-four-positions", _T, "genus == 20 and move_order == 'from_four'", closures=10**6
)

change("termination-heights", "termination_heights", "generators == '16'", height="ω")
_T = "termination_moves"
change("termination-height-falls", _T, "generators == '4' and move == 6", has_height_fallen=False)
change("termination-distinct-primes", _T, "generators == '4' and move == 6", scaled_genus_after=0)
change("termination-no-number-bounds", _T, "generators == '2' and move == 9", height_after="4")
change("termination-gap-closed", _T, "generators == '5 7' and move == 23", scaled_genus_after=12)
change("termination-moves-checked", _T, "move > 0", row_count=42_519)
change(
    "termination-height-exact termination-longest-play",
    "termination_plays",
    "genus == 12",
    longest_length=11,
)
change("hydra-chain-of-four hydra-five-nodes", "hydra_exact", "chops in ['20', '21']", chops="22")
_T = "hydra_chops"
change("hydra-forty-thousand", _T, "chop < 279", nodes_after=2)
change("hydra-chain-of-five-outlasts", _T, "chop == 279", nodes_after=1)
_RISING = iter(range(5, 10**6))
change("hydra-grows", _T, "tree == '(((())))'", nodes_after=lambda _: next(_RISING))
change("hydra-ordinal-falls", "hydra_fights", "nodes == 4", has_ordinal_fallen=False)

_T = "nim_closure"
change(
    "nim-normal-no-move-within nim-misere-no-move-within", _T, "heap_count == 3", with_move_inside=1
)
change(
    "nim-normal-always-a-move-in nim-misere-always-a-move-in",
    _T,
    "heap_count == 3",
    without_move_in=1,
)
change("nim-empty-position", _T, "heap_count == 3", has_empty_position=False)
change("nim-lost-list-is-quadratic", _T, "heap_count == 3", in_set=64**3)
change("nim-misere-clause", _T, "heap_count == 3", unlike_nim_sum=9)

_T = "subtraction_games"
change("subtraction-all-periodic", _T, "game == '{6}'", period=None)
change("subtraction-96-heaps-suffice", _T, "game == '{6}'", heaps=98)
change("subtraction-low-bits subtraction-six-bits-suffice", _T, "game == '{6}'", low_bits=7)
change(
    "subtraction-literal-seven subtraction-shares subtraction-literal-has-one "
    "subtraction-literal-counts-up subtraction-two-shapes",
    _T,
    "game == '{6}'",
    literal_mask=1,
)
change("subtraction-no-one-no-value", _T, "game == '{6}'", grundy_values=[0, 1])
change("subtraction-nineteen-masks", _T, "low_bits.notna()", literal_mask=1)
change(
    "subtraction-odd-sets-alternate subtraction-runs-truncate",
    _T,
    "game in ['{3}', '{5}', '{3,5}', '{1,2}', '{1,2,3,4}']",
    literal_mask=1,
)
change("subtraction-large-extra-move", "subtraction_wider", "game == '{1,2,3,8}'", literal_mask=3)
change("subtraction-wider-family", "subtraction_wider", "max_move == 7", literal_mask=None)
_T = "subtraction_criterion"
change(
    "subtraction-criterion-one-way subtraction-extra-columns",
    _T,
    "game == '{1,2,3}'",
    false_losses=1,
)
change("subtraction-misere-both-ways", _T, "game == '{6}'", false_losses=0)
change("subtraction-misere-clause", _T, "is_misere", false_losses=1)
change(
    "octal-no-period-at-1000 octal-periods-found-at-1000",
    "octal_checkpoints",
    "code == '0.6'",
    status="apparent",
    period=5,
)
change("octal-no-description", "octal_survey", "code in ['0.16', '0.56']", status="open")

_T = "wythoff_cold"
change("wythoff-greedy", _T, "pair == 700", greedy_larger=more)
change("wythoff-zeckendorf wythoff-difference", _T, "pair == 700", zeckendorf_larger=more)
change("wythoff-first-ten", _T, "pair == 7", table_smaller=more)
change("wythoff-wrong-bound", _T, "pair == 7", larger=17)
change("wythoff-densities", _T, "pair == 7", greedy_larger=10**6)
change("wythoff-slopes", _T, "pair == 10000", greedy_smaller=2618, greedy_larger=1000)
change("wythoff-rays-never-repeat", _T, "pair > 0", smaller=lambda _: next(_RISING))
_DOUBLED = iter(range(2, 10**6, 2))
change(
    "wythoff-wrong-constants",
    _T,
    "pair > 0 and table_smaller.notna()",
    table_smaller=lambda _: next(_DOUBLED),
)
change("wythoff-partition", "wythoff_partition", "pairs == 10", repeated=1)
change("wythoff-doubles", "wythoff_doubles", "first_wrong_pair > 0", first_wrong_pair=5)
_T = "wythoff_corner"
change(
    "wythoff-zeros-are-the-pairs wythoff-digits-name-the-move",
    _T,
    "row == 3 and column == 5",
    grundy=1,
)
change("wythoff-equal-heaps wythoff-no-periodic-row", _T, "row == 9 and column == 9", grundy=0)
change("wythoff-four-nine", _T, "row == 4 and column == 9", grundy=0)
change("wythoff-window-is-small wythoff-values-grow", _T, "grundy > 3", grundy=3)
change("wythoff-rows-never-settle", "wythoff_rows", "row >= 0", additive_period=None)

_T = "welter_readings"
change(
    "welter-closed-form welter-some-matching welter-low-bits welter-parity-term welter-odd-coin "
    "welter-four-readings",
    _T,
    "coin_count == 4 and top_square == 9",
    read_correctly=0,
)
change("welter-rivals", _T, "reading == 'nested'", read_correctly=lambda n: 2 * n)
change("welter-usually-one-matching", "welter_census", "coin_count > 3", with_one_matching=0)
change(
    "welter-answered-in-pair",
    "welter_census",
    "coin_count != 4",
    answered_in_pair=0,
    paired_moves_from_lost=0,
)
change(
    "welter-example-pairs welter-odd-forks",
    "welter_positions",
    "coin_count == 6",
    partners=[2, 1, 7, 4, 11, 9],
)
change("welter-pair-value", "welter_positions", "coin_count == 2 and rank == 7", grundy=more)

_T = "values"
change(
    "richman-eight-at-a-half richman-which-at-a-half richman-infinitesimals-at-a-half "
    "richman-symmetric-at-a-half richman-dyadic richman-day2-counts",
    _T,
    "canonical == '*'",
    richman="2/3",
)
change(
    "richman-two-kinds-at-a-half richman-switch-own-negative",
    _T,
    "canonical == '{1|-1}'",
    negative="0",
)
change("richman-hottest", _T, "canonical == '{1|0}'", temperature="1")
change(
    "richman-small-outcomes richman-lead-of-three-outcome",
    _T,
    "canonical in ['^', '3']",
    outcome="N",
)
change(
    "richman-star-bid richman-switch-bid richman-bid-falls-with-lead",
    _T,
    "canonical in ['*', '{1|-1}', '2']",
    first_bid="1/2",
)
change(
    "richman-follows-advantage richman-never-contradict", _T, "canonical == '1'", auction_winner="R"
)
change(
    "richman-integer-formula richman-leads richman-sixteenth-is-enough",
    _T,
    "canonical == '3'",
    richman="1/16",
)
change("richman-other-fractions", _T, "canonical == '{1|0}'", richman="9/16")
change("richman-other-fractions", _T, "canonical == '{0|-1}'", richman="7/16")
change("richman-worked-auction", _T, "canonical == '1'", first_bid="-3/16")
change("richman-denominator-bound", _T, "birthday <= 2", richman="1")
change("richman-order-survives", _T, "canonical == '1'", richman_decimal=0.1)
change("richman-decisive-agree", _T, "canonical in ['^', 'v']", outcome="N")
change("richman-money-decides", _T, "outcome == 'N'", auction_winner="tie")
change(
    "richman-not-additive richman-not-interchangeable richman-five-eighths",
    "values_day2_sums",
    "first_id >= 0",
    richman_canonical="1/2",
)
change(
    "richman-a-third-ambiguous",
    "sums_richman_pairs",
    "first_richman == '1/8' and second_richman == '1/8'",
    is_canonical_fixed=False,
)
change(
    "richman-coin-flips richman-coin-flips-one",
    "values_coin_flips",
    "canonical == '1'",
    left_wins=5000,
    z_score=-57.7,
)
_T = "values_sample"
for _draw, _missing in enumerate(("1/32", "3/32", "5/32")):
    change("richman-sample-distinct", _T, f"draw == {_draw}", richman=_missing)
change("richman-sample-at-a-half", _T, "draw >= 0", richman="1/4")
change("richman-sample-at-a-half", _T, "draw < 79", richman="1/2")
