"""Tables of the partizan values born by day 3. Fractions are exact, as text such as `5/8`."""

from cgtatlas.schemas.table import Column, Table

VALUE_ID = Column(
    "value_id",
    "int16",
    "The value's place, from 0: by birthday, then by the length of `canonical`, then by its text.",
)
CANONICAL = Column(
    "canonical",
    "string",
    "The canonical form, as `cgtatlas value` reads it: ^ is up, v is down and * is star.",
)
BIRTHDAY = Column("birthday", "int8", "The day on which the value is born.")
DAY = Column("day", "int8", "The row covers all values born by this day.")
OUTCOME = Column(
    "outcome",
    "string",
    "The winner under alternating play: Left, Right, the next player or the previous one.",
    choices=("L", "R", "N", "P"),
)
RICHMAN = Column(
    "richman",
    "string",
    "The Richman value of the canonical form. Right wins with more than this share of the money.",
)
RICHMAN_DECIMAL = Column("richman_decimal", "float64", "The Richman value as a number, unrounded.")
AUCTION_WINNER = Column(
    "auction_winner",
    "string",
    "Who wins the bidding game from an even split of the money. A tie is a Richman value of 1/2.",
    choices=("L", "R", "tie"),
)
VALUE_COUNT = Column("value_count", "int64", "How many distinct values there are.")
STOPS = (
    Column("left_stop", "string", "The number that best play reaches when Left starts."),
    Column("right_stop", "string", "The number that best play reaches when Right starts."),
)
KINDS = (
    Column("is_number", "bool", "Whether the value is a number."),
    Column("is_infinitesimal", "bool", "Whether both stops are 0, as they are for 0 itself."),
    Column("is_all_small", "bool", "Whether, in every position, both can move or neither can."),
)
DRAW = Column("draw", "int64", "The place in the order of drawing, from 0.")
INTERVAL = (
    Column("interval_low", "float64", "The lower end of the estimate's 95% interval."),
    Column("interval_high", "float64", "The upper end of the estimate's 95% interval."),
)
SUMMAND_IDS = (
    Column("first_id", "int16", "The `value_id` of one summand, the smaller."),
    Column("second_id", "int16", "The `value_id` of the other summand."),
)
SUMMAND_RICHMANS = (
    Column("first_richman", "string", "The Richman value of one summand."),
    Column("second_richman", "string", "The Richman value of the other summand."),
)
SUM = (
    CANONICAL,
    BIRTHDAY,
    OUTCOME,
    Column("richman_canonical", "string", "The Richman value of the sum's canonical form."),
    Column(
        "richman_components",
        "string",
        "The Richman value of the two canonical forms played side by side, with no simplifying.",
    ),
)
_PAIR_IDS = (
    Column("lower_id", "int16", "The `value_id` of the lesser value."),
    Column("upper_id", "int16", "The `value_id` of the greater value."),
)
_PAIR = (
    *_PAIR_IDS,
    Column("lower", "string", "The canonical form of the lesser value."),
    Column("upper", "string", "The canonical form of the greater value."),
)
_PAIR_KEY = ("lower_id", "upper_id")
_SAMPLE_COUNT = Column("sample_count", "int16", "The sample's values with this Richman value.")

VALUES = Table(
    "values",
    "Every partizan value born by day 3.",
    (
        VALUE_ID,
        CANONICAL,
        BIRTHDAY,
        OUTCOME,
        RICHMAN,
        RICHMAN_DECIMAL,
        Column(
            "first_bid",
            "string",
            "The optimal first bid, as a share of all the money: half of Left's best Richman "
            "value less Right's. Below 0, both players would pay that much not to move.",
        ),
        AUCTION_WINNER,
        *STOPS,
        Column(
            "temperature",
            "string",
            "How urgent a move is: the least tax on each move that cools the value to a number, up "
            "to an infinitesimal. For a number with denominator d, it is -1/d.",
        ),
        Column("mean", "string", "The mean value: the mast of the thermograph."),
        *KINDS,
        Column(
            "atomic_weight",
            "string",
            "How many copies of ↑ the value is nearest to, as a canonical form. Null unless the "
            "value is all-small.",
            nullable=True,
        ),
        Column("negative", "string", "The canonical form of the value's negative."),
        Column("level", "int8", "The steps in the longest chain of day-3 values below it."),
        Column("left_options", "list<int16>", "The `value_id` of each of Left's options."),
        Column("right_options", "list<int16>", "The `value_id` of each of Right's options."),
        Column("braces", "string", "The canonical form in braces, bars and commas alone."),
    ),
    key=("value_id",),
)
ORDER = Table(
    "values_order", "Every pair of day-3 values of which one is the greater.", _PAIR_IDS, _PAIR_KEY
)
COVERS = Table(
    "values_covers", "The ordered pairs with no day-3 value between them.", _PAIR, _PAIR_KEY
)
REVERSALS = Table(
    "values_reversals",
    "The ordered pairs of day-3 values in which the lesser has the greater Richman value.",
    (
        *_PAIR,
        Column("lower_richman", "string", "The Richman value of the lesser value."),
        Column("upper_richman", "string", "The Richman value of the greater value."),
    ),
    _PAIR_KEY,
)
AUCTION = Table(
    "values_auction",
    "The outcome under alternating play against the auction's winner, by days 2 and 3.",
    (DAY, OUTCOME, AUCTION_WINNER, VALUE_COUNT),
    key=("day", "outcome", "auction_winner"),
)
DAY2_SUMS = Table(
    "values_day2_sums",
    "The sum of every unordered pair of values born by day 2.",
    (
        *SUMMAND_IDS,
        Column("first", "string", "The canonical form of one summand."),
        Column("second", "string", "The canonical form of the other summand."),
        *SUMMAND_RICHMANS,
        *SUM,
    ),
    key=("first_id", "second_id"),
)
SAMPLE = Table(
    "values_sample",
    "A seeded uniform sample of the day-3 values, without replacement. It is replicate 0.",
    (DRAW, VALUE_ID, CANONICAL, OUTCOME, RICHMAN),
    key=("draw",),
)
REPLICATES = Table(
    "values_replicates",
    "The Richman values in many independent samples of day 3, all of one size.",
    (Column("replicate", "int32", "Which sample, from 0."), RICHMAN, _SAMPLE_COUNT),
    key=("replicate", "richman"),
)
DISTRIBUTION = Table(
    "values_distribution",
    "The exact distribution of Richman values on day 3, beside the sample and its spread.",
    (
        RICHMAN,
        RICHMAN_DECIMAL,
        VALUE_COUNT,
        Column("sample_size", "int16", "How many values each sample has."),
        _SAMPLE_COUNT,
        Column("expected_count", "float64", "The mean of that count over all possible samples."),
        Column("expected_low", "int16", "Its exact 2.5% point, which is hypergeometric."),
        Column("expected_high", "int16", "Its exact 97.5% point."),
        Column("replicates", "int32", "How many samples were drawn."),
        Column("replicate_mean", "float64", "The mean count in those samples."),
        Column("replicate_low", "int16", "The 2.5% point of the count in those samples."),
        Column("replicate_high", "int16", "The 97.5% point of the count in those samples."),
    ),
    key=("richman",),
)
COIN_FLIPS = Table(
    "values_coin_flips",
    "Simulated games from each day-3 value in which a fair coin says who moves. Each player "
    "moves to the option with the best Richman value.",
    (
        VALUE_ID,
        CANONICAL,
        RICHMAN,
        Column("games", "int64", "How many games were played."),
        Column("left_wins", "int64", "How many of them Left won."),
        Column("estimate", "float64", "The share that Left won. Its interval is Wilson's."),
        *INTERVAL,
        Column("z_score", "float64", "The estimate less the Richman value, in standard errors."),
    ),
    key=("value_id",),
)
