import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.wikidata.redirects.sql import read_rows

CREATE = "CREATE TABLE `t` (\n  `a` int,\n  `b` blob,\n  PRIMARY KEY (`a`)\n);\n"
ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\0": "\\0", "\x1a": "\\Z", '"': '\\"'}

texts = st.lists(st.sampled_from([*"'\"\\(),; \n\r\0\x1aé0x", "NULL", "),(", "');"])).map("".join)
values = st.none() | st.integers() | texts | st.text()
tables = st.lists(st.tuples(values, values), min_size=1, max_size=6)


def literal(value, quote):
    if isinstance(value, str):
        return "'" + value.translate(str.maketrans(ESCAPES | {"'": quote})) + "'"
    return "NULL" if value is None else str(value)


def insert(rows, quote="\\'", gap=""):
    tuples = [f"{gap}({literal(a, quote)},{literal(b, quote)})" for a, b in rows]
    return f"INSERT INTO `t` VALUES {','.join(tuples)};"


def parse(text):
    return [tuple(row.values.values()) for row in read_rows(text.split("\n"), "t.sql")]


@given(tables, st.sampled_from(["\\'", "''"]), st.sampled_from(["", " ", "\n", "\r\n"]))
def test_rows_come_back_as_they_were_written(rows, quote, gap):
    expected = [tuple(None if value is None else str(value) for value in row) for row in rows]
    statement = insert(rows, quote, gap)
    assert parse(f"{CREATE}{statement}\n-- again\n{statement}\n") == expected * 2


@given(tables, st.sampled_from(["", "\n"]), st.data())
def test_a_statement_cut_anywhere_is_refused(rows, gap, data):
    statement = insert(rows, gap=gap)
    size = data.draw(st.integers(len("INSERT INTO `t` "), len(statement) - 1))
    with pytest.raises(LinkedWikitextError, match=r"t\.sql.*cut short"):
        parse(CREATE + statement[:size])


def test_named_columns_and_binary_literals():
    line = "insert into t (`b`, a) values (_binary 'x', 0xC3A9);"
    assert [row.values for row in read_rows([line], "t.sql")] == [{"b": "x", "a": "é"}]


def test_a_row_that_does_not_fit_its_table():
    with pytest.raises(LinkedWikitextError, match="line 6: a row has 3 values"):
        parse(CREATE + "INSERT INTO `t` VALUES (1,2,3);")
