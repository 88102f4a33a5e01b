"""Files of codes and of positions, as people save and paste them."""

from itertools import islice, product

import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import read_text
from cgtatlas.octal.options import parse_codes
from cgtatlas.sylver.position_file import POSITION_FILE

CODES = ["0.07", "0.77", "4.0"]
POSITIONS = [(5, 7), (6, 9, 20), (4, 5, 11)]


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding="utf-8"):
        (tmp_path / "mine.txt").write_bytes(text.encode(encoding))
        return tmp_path / "mine.txt"

    return saved


def codes_in(file):
    return parse_codes(file.name, file.parent)


def positions_in(file):
    return [position.generators for position, _ in POSITION_FILE.read(file)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["·77", "é", "½ – “5 7”", "0.77\n", "Spiele für später"])
def test_short_texts_in_every_usual_encoding(saved, text, encoding):
    assert read_text(saved(text, encoding)) == text


def test_a_workbook_is_no_text(saved):
    with pytest.raises(InputError, match="not a text file"):
        read_text(saved("PK\x03\x04\x00\x00\x81", "latin-1"))


@pytest.mark.parametrize(
    "layout",
    [
        "{0}\n{1}\n{2}",
        "# mine\r\n\r\n{0}  # first\r\n{1}\r{2}\r\n",
        "# {h}s, from a book\n{0}\n{1}\n{2}\n",
        '"{0}"\n"{1}"\n"{2}"\n',
        "{0},,\n,,\n{1},,\n{2},,\n",
        "- {0}\n- `{1}`\n* {2}\n",
        "\ufeff{H}\n{0}\n{1}\n{H}\n{2}\n",
        'genus,{h},outcome\n12,{0},N\n,,\n22,"{1}",N\n# a remark\n3,{2},P\n',
        "My {h}s;\n\nname;{h}\na;{0}\nb;{1}\n;\nc;{2}\n",
        "{H}\n\nname,{h}\na,{0}\nb,{1}\nc,{2}\n",
        "sep=;\n{h};note\n{0};a, b\n{1};\n{2};c\n",
        "#\t{h}\n#1\t{0}\n# a remark\n#2\t{1}\n#3\t{2}\n",
        'note,{h}\n"a, b\nc",{0}\n,{1}\nx, {2}\n',
        "| {h} | period |\n|---|---|\n| {0} | 20 |\n| {1} | 3 |\n| {2} | 1 |\n",
        "| {h} |\n|:-:|\n| {0} |\n| {1} |\n| {2} |\n",
        "period | {h}\n--- | ---\n20 | {0}\n3 | {1}\n1 | {2}\n",
        "Here:\n\n| n | **{H}** |\n|-|-|\n| 1 | `{0}` |\n| 2 | {1} |\n| 3 | {2} |\n\nEnjoy!",
        "```csv\nname,{h}\na,{0}\nb,{1}\nc,{2}\n```\n",
        "Try these:\n~~~\n{0}\n{1}\n~~~\nAnd this one:\n{2}\n",
        "name    {h}\n----    ------\na b     {0}\nc       {1}\nd       {2}\n",
    ],
)
def test_codes_and_positions_read_alike(saved, layout):
    assert codes_in(saved(layout.format(".07", "0.77", "4.0", h="code", H="Code"))) == CODES
    texts = "5 7", "6 9 20", "4 5 11"
    assert positions_in(saved(layout.format(*texts, h="position", H="Position"))) == POSITIONS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("·77\n·07\n4·0", "utf-8"),
        ("code\r\n0,77\r\n0,07\r\n4,0\r\n", "utf-8-sig"),
        ('Code\n"0,77"\n"0,07"\n"4,0"\n', "utf-8"),
        ("0,77\n0,07\n4,0\n", "utf-8"),
        ("# games, solved\n0.77, 0.07; 4.0", "utf-8"),
        ("# code,period\n0.77,12\n0.07,34\n4.0,2", "utf-8"),
        ("sep=;\nSpiele für später;\n;\nName;Code\nA;0,770\nB;0,070\n;\nC;4,000\n", "cp1252"),
        ("period\tcode\n12\t0.77\n34\t'0.07\n2\t4.0\n", "utf-16"),
        ('note,code\na,0.77\n,"=""0.07"""\nno code,\nx, 4.0\n', "utf-8"),
        ("game | period\n---|---\nKayles | 12\n.07 | 34\n4.0 | 2", "utf-8"),
    ],
)
def test_files_of_codes(saved, text, encoding):
    assert codes_in(saved(text, encoding)) == CODES


@pytest.mark.parametrize(
    "text",
    [
        "{5, 7}\n⟨6,9,20⟩\nNumericalSemigroup( 4, 5, 11 );",
        "5,7,\n,,\n6,9,20\n4,5,11\n",
        "5\t7\t\n6\t9\t20\n4\t5\t11\n",
        "# gaps, sorted\n5,7\n6,9,20\n4,5,11\n",
        "5;7\n{6; 9; 20}\n4;5;11\n",
        "5,7\tN\t8\n6 9 20 N\n4,5,11\tP\n",
        '"5,7",N\n6,9,20,unknown\n{4, 5, 11}: P-position\n',
        "Positions, 2024\n\ngenerators\n5,7\n6,9,20\n4,5,11\n",
    ],
)
def test_files_of_positions(saved, text):
    assert positions_in(saved(text)) == POSITIONS


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (codes_in, "code,period\n0.77,12\n4,2\n", "line 3: '4' could be.*spreadsheet"),
        (codes_in, "code,period\n0,77,12\n", "line 2: it has more cells"),
        (codes_in, "rule,period\n0.77,12\n", "line 1: .*column named code"),
        (codes_in, "0.45 1054\n", "line 1: '1054' stands beside the code, like a heap limit"),
        (codes_in, "name,code\na,0.77\n0.07\n", "line 3: it has fewer cells"),
        (codes_in, "code\n", "holds no codes"),
        (positions_in, "5 7\n\n5 x\n0 3\n", "line 3: 'x' is not .*; line 4: '0' is not"),
        (positions_in, "generators,outcome\n5 7,N\n5,7,N\n", "line 3: it has more cells"),
        (positions_in, "generators,outcome\n,N\n", "line 2: no position"),
        (positions_in, "5 7,12,23\n", "line 1: .* is ambiguous"),
        (positions_in, "4 5 11\t13\n", "line 1: .* has several columns"),
        (positions_in, "generators\n4 5 11\t13\n", "line 2: .* has several columns"),
        (positions_in, '"4,5,11",13\n', "line 1: .* has several columns"),
        (positions_in, "Positions, 2024\n5,7\n", "line 1: 'Positions' is not"),
        (positions_in, "gaps\n1 2 3\n1 4\n", "line 3: these are not the gaps"),
        (positions_in, "x\n" * 5000, "and at least 995 more bad lines"),
        (positions_in, "# nothing\n", "no positions"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_a_bad_line_is_reported_by_number(saved, read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(text))


def test_a_name_stays_as_it_was_written(saved):
    name = "a – b\u200d,\n**c**"
    ((_, row),) = POSITION_FILE.read(saved(f'Name,gaps\n"{name}",1 2\n'))
    assert row.name == name


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        codes_in(tmp_path / "codes.csv")


def test_too_many_codes_are_refused_without_reading_on(saved):
    digits = islice(product("1234567", repeat=6), 100_000)
    with pytest.raises(InputError, match="over 10,000 codes, the limit, by line 10,001"):
        codes_in(saved("".join(f"0.{''.join(code)}\n" for code in digits)))
