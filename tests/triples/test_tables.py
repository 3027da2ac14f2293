"""Tables of things, of nodes and edges, and of names."""

import datetime
import io
import json

import pyarrow
import pytest
from pyarrow import parquet

from linked_wikitext import open_kb

FILMS = {
    "Night Ferry | director | Ivo Tarrant",
    "Night Ferry | year | 1975",
    "Cold Orchard | director | Edda Quarles",
    "Cold Orchard | year | 1982",
}
CSV = "title,director,year\nNight Ferry,Ivo Tarrant,1975\nCold Orchard,Edda Quarles,1982\n"


def as_parquet(**columns):
    parquet.write_table(pyarrow.table(columns), stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": CSV},
        {"a.tsv": CSV.replace(",", "\t")},
        {"a.csv": "\ufeffMy films\r\n\r\n" + CSV.replace(",", ";").replace("\n", "\r\n")},
        {"a.csv": CSV.replace("title,director,year", "TITLE,Director,Year")},
        {"a.csv": CSV.replace("year", "year,margin").replace("1975", "1975,#DIV/0!")},
        {"a.csv": "director,title,year\nIvo Tarrant,Night Ferry,1975\n"
                  "Edda Quarles,Cold Orchard,1982"},
        {"a.csv": ",film_id,name,director,year,seen\n0,7,Night Ferry,Ivo Tarrant,1975,yes\n"
                  "1,8,Cold Orchard,Edda Quarles,1982,N/A\n"},
        {"a.parquet": as_parquet(title=["Night Ferry", "Cold Orchard"], year=[1975.0, 1982.0],
                                 director=[["Ivo Tarrant"], ["Edda Quarles"]])},
        {"n.csv": "id:ID,name,year:int\nm1,Night Ferry,1975\nm2,Cold Orchard,1982\np1,Ivo Tarrant\n"
                  "p2,Edda Quarles\n",
         "e.csv": ":START_ID,role,:END_ID,:TYPE\nm1,x,p1,DIRECTOR\nm2,y,p2,DIRECTOR\n"},
        {"m.csv": ":ID(Film),name,year:int\n1,Night Ferry,1975\n2,Cold Orchard,1982\n",
         "p.csv": ":ID(Person),name\n1,Ivo Tarrant\n2,Edda Quarles\n",
         "e.csv": ":START_ID(Film),:END_ID(Person),:TYPE\n1,1,director\n2,2,director\n"},
        {"n.csv": "id,label,year\n1,Night Ferry,1975\n2,Cold Orchard,1982\n3,Ivo Tarrant\n"
                  "4,Edda Quarles\n",
         "director.csv": "source,target,weight\n1,3,0.5\n2,4,1\n"},
        {"f.csv": "id,title,director,year\nf1,Night Ferry,p1,1975\n"
                  "f2,Cold Orchard,Edda Quarles,1982",
         "p.csv": "id,name\np1,Ivo Tarrant\np2,Edda Quarles\n"},
        {"t.txt": "Q1\tP1\tQ3\nQ2\tP1\tQ4\nQ1\tP2\t1975\nQ2\tP2\t1982\n",
         "e.txt": "Q1\tNight Ferry\nQ2\tCold Orchard\tThe Orchard\n"
                  "Q3\tIvo Tarrant\nQ4\tEdda Quarles",
         "r.txt": "P1\tdirector\tdirected by\tfilm director\nP2\tyear\n"},
    ],
)  # fmt: skip
def test_every_layout_gives_the_same_facts(facts_of, files):
    assert {each.lower() for each in facts_of(files)} == {each.lower() for each in FILMS}


def test_options_name_split_and_leave_out_columns(facts_of, build_files):
    files = {"a.csv": 'ref,called,made of,margin\n1,Harbour Lamp,"brass, oak",40\n'}
    assert "--name-column" in build_files(files, code=1).stderr
    keys = ("--id-column", "ref", "--name-column", "called")
    assert facts_of(files, *keys, "--split", "made of", "--leave-out", "Margin") == {
        "Harbour Lamp | made of | brass",
        "Harbour Lamp | made of | oak",
    }
    assert (
        "'margn', and no column" in build_files(files, *keys, "--leave-out", "margn", code=1).stderr
    )


def test_lists_are_split_and_a_place_is_not(facts_of):
    table = 'name,genres,cast,setting,label\nDust,"Drama, Noir",A Lee|B Roe,"Paris, Texas",Epic\n'
    assert {each.partition(" | ")[2] for each in facts_of({"a.csv": table})} == {
        *("genres | Drama", "genres | Noir", "cast | A Lee", "cast | B Roe"),
        *("setting | Paris, Texas", "label | Epic"),
    }


def test_two_rows_of_one_name_are_two_things(build_files, cli, tmp_path):
    build_files({"a.csv": "title,director,year\nHeat,Ivo Tarrant,1975\nHeat,Edda Quarles,1982\n"})
    assert len(open_kb(tmp_path / "kb").namesakes(["Heat"])["Heat"]) == 2
    assert "Ivo Tarrant" in cli("kb", "show", "ivo tarrant", "--kb", tmp_path / "kb").stdout
    assert "2 entities called" in cli("kb", "show", "heat", "--kb", tmp_path / "kb", code=1).stderr


@pytest.mark.parametrize(
    "header",
    [
        "source,subject,relation,object",
        "label,subject,relation,object",
        "id,subject_id,predicate_id,object_id",
    ],
)
def test_the_surest_headings_are_read(facts_of, header):
    assert facts_of({"a.csv": f"{header}\nx,Ann,employer,Quillby\n"}) == {
        "Ann | employer | Quillby"
    }


@pytest.mark.parametrize(
    ("relation", "cells", "labels"),
    [
        ("price", ["1250", "1999"], ["1,250", "1,999"]),
        ("foundingYear", ["1701", "970"], ["1701", "970"]),
        ("area", ["1.250", "1.250,5"], ["1,250", "1,250.5"]),
        ("area", ["1.250", "3.5"], ["1.25", "3.5"]),
        ("sku", ["12E3", "1250"], ["12E3", "1250"]),
        ("sequel", ["1917", "Dust", "Heat", "Rust"], ["1917", "Dust", "Heat", "Rust"]),
        ("weight", ["2 kg", "3 kg", "unknown"], ["2 kg", "3 kg"]),
        ("sold", ["01/02/2024", "3/25/24"], ["2 January 2024", "25 March 2024"]),
        ("sold", ["01/02/2024", "25/3/24"], ["1 February 2024", "25 March 2024"]),
        ("released", ["43528", "04-Mar-19"], ["4 March 2019", "4 March 2019"]),
        ("launched", ["43528", "43529"], ["4 March 2019", "5 March 2019"]),
    ],
)
def test_a_column_is_read_as_a_whole(facts_of, relation, cells, labels):
    rows = "".join(f"A{n}\t{relation}\t{cell}\n" for n, cell in enumerate(cells))
    assert [each.rpartition(" | ")[2] for each in sorted(facts_of({"a.tsv": rows}))] == labels


@pytest.mark.parametrize(
    ("content", "message", "remedy"),
    [
        ("A,sold,01/02/2024\n", "line 1: '01/02/2024' can be read in two", ["--date-order", "dmy"]),
        ("A;area;1.250\n", "line 1: '1.250' can be read in two", ["--decimal-mark", "comma"]),
        ("A,born,3/25/24\n", "Write each year in four digits", None),
        ("A,sold,2023-02-31\n", "line 1: no calendar has the day", None),
        ("subject,relation,object\nAnn,salary,91,500\n", "line 2 has 4 cells", None),
        ("name,salary\nAnn,91,500\n", "line 2 has more cells than the header", None),
        ("name,maker,price\nLamp,Quillby,3\n,Quillby,4\n", "line 3 has no 'name'", None),
        ("Thriller,label,Epic Records\n", "If it is a name, give --roles", None),
    ],
)
def test_what_stays_ambiguous_is_refused(build_files, content, message, remedy):
    assert message in build_files({"a.csv": content}, code=1).stderr
    if remedy:
        build_files({"a.csv": content}, *remedy)


def test_a_record_label_is_a_fact_and_a_relations_name_may_be_a_value(facts_of):
    rows = "Thriller,label,Epic_Records\nAnn_Lee,occupation,director\nJaws,director,Ann_Lee\n"
    assert facts_of({"a.csv": rows}) == {
        "Thriller | label | Epic Records",
        "Ann Lee | occupation | director",
        "Jaws | director | Ann Lee",
    }


def test_parquets_dates_are_dates(build_files):
    table = as_parquet(name=["Lamp"], sold=[datetime.datetime(2024, 2, 1, 9)])
    assert json.loads(build_files({"a.parquet": table}, "--json").stdout)["dates"] == 1


def test_a_store_of_other_files_is_replaced_only_when_told(cli, tmp_path):
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text(f"Lamp,maker,{name[0]}\n")
    first, second = (
        ("kb", "build", tmp_path / n, "--kb", tmp_path / "kb") for n in ("a.csv", "b.csv")
    )
    cli(*first)
    cli(*first)
    assert "built from a.csv" in cli(*second, code=1).stderr
    assert open_kb(tmp_path / "kb").entity("a")
    cli(*second, "--overwrite")
    assert not open_kb(tmp_path / "kb").entity("a")
