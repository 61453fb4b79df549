"""Delimited text: separators, quoting, the header, and which rows are data."""

import gzip
import io

import pytest

from denota.errors import InputError
from denota.options import ReadOptions
from denota.tables.reading import limits, read_table


def read(text, **options):
    return read_table(text.encode(), ReadOptions(**options), name="t.csv")


def shown(table):
    """The table as `a|b / 1|2`."""
    columns = [[column.name, *column.cells.to_pylist()] for column in table.columns]
    return " / ".join("|".join(cell or "" for cell in row) for row in zip(*columns, strict=True))


PLAIN = "Item|Qty / Nut|4 / Bolt|7"
LAYOUTS = {
    "separator line": ("sep=;\nItem;Qty\nNut;4\nBolt;7\n", PLAIN),
    "spaces before quotes": ('Item, Qty\n"Nut", "4"\n "Bolt" , 7', PLAIN),
    "blank rows and columns": (",,,\n,Item,Qty,\n,Nut,4,\n,,,\n,Bolt,7,\n\n", PLAIN),
    "title": ("Stock\nItem,Qty\nNut,4\nBolt,7", PLAIN),
    "padded title": ("Stock,\nItem,Qty\nNut,4\nBolt,7", PLAIN),
    "title with a comma": ("Stock, by item\n\nItem,Qty\nNut,4\nBolt,7", PLAIN),
    "export details": ("Report,Stock\nDate,2024-01-05\n\nItem,Qty\nNut,4\nBolt,7", PLAIN),
    "comments": ("# stock\n# in units\nItem,Qty\nNut,4\nBolt,7", PLAIN),
    "source line": ("Item,Qty\nNut,4\nBolt,7\nSource: the stores", PLAIN),
    "remark after a gap": ("Item,Qty\nNut,4\nBolt,7\n\nCounted by hand in May", PLAIN),
    "repeated header": ("Item,Qty\nNut,4\nItem,Qty\nBolt,7", PLAIN),
    "titled sections": ("Item,Qty\nNut,4\n\nBack room\nItem,Qty\nBolt,7", PLAIN),
    "banner": ("Item,Qty\nNut,4\nBack room,Back room\nBolt,7", PLAIN),
    "second table": ("Item,Qty\nNut,4\nBolt,7\n\nShop,Town,Staff\nA,Ely,3\nB,Rye,5", PLAIN),
    "units row": ("Item,Qty\n,kg\nNut,4\nBolt,7", PLAIN),
    "title over words": ("Staff,,\nA,B,C\nx,y,z\np,q,r", "A|B|C / x|y|z / p|q|r"),
    "title over years": ("Sales,,\nShop,2023,2024\nA,1,2\nB,3,4", "Shop|2023|2024 / A|1|2 / B|3|4"),
    "groups": (",X,,Y,\nShop,In,Out,In,Out\nA,1,2,3,4", "Shop|X In|X Out|Y In|Y Out / A|1|2|3|4"),
    "blank corner": (",Name\nA,Bo\nB,Cy", "Column 1|Name / A|Bo / B|Cy"),
    "repeated names": ("Tag,tag,Tag 2\na,b,c", "Tag|tag 3|Tag 2 / a|b|c"),
    "header on two lines": ('"Unit\nprice",B\n1,x', "Unit price|B / 1|x"),
    "short rows": ("A,B,C\nx,1\ny,2,z\nw", "A|B|C / x|1| / y|2|z / w||"),
    "long row": ("A,B\nx,1\ny,2,late\nz,3", "A|B|Column 3 / x|1| / y|2|late / z|3|"),
    "long rows of words": ("A,B\nw,x\ny,z,p\nq,r,s\nt,u", "A|B|Column 3 / w|x| / y|z|p / q|r|s / t|u|"),
    "last row with blanks": ("A,B,C\nx,1,2\nBig red box,,", "A|B|C / x|1|2 / Big red box||"),
    "word after a gap": ("A,B\nx,1\n\ny,absent\nz,3\nw,4", "A|B / x|1 / y|absent / z|3 / w|4"),
    "same answer throughout": (
        "A,B,C,D\nNo,Yes,No,Yes\nYes,Yes,Yes,Yes",
        "A|B|C|D / No|Yes|No|Yes / Yes|Yes|Yes|Yes",
    ),
    "line break in a cell": ('A,B\r\n"x\r\ny",1\r\n', "A|B / x\ny|1"),
    "inch mark": ('A,B\n5" nail,1\n6" nail,2', 'A|B / 5" nail|1 / 6" nail|2'),
    "quoted word": ('A\tB\n"Up" (live)\t1', 'A|B / "Up" (live)|1'),
    "backslashed quotes": ('A,B\n"a \\"b\\", c",1', 'A|B / a "b", c|1'),
    "commas beside semicolons": ("A;B, net\nx, y;1,5\nz, w;2,5", "A|B, net / x, y|1,5 / z, w|2,5"),
    "one column of decimals": ("Price\n1,5\n2,25\n3,5", "Price / 1,5 / 2,25 / 3,5"),
    "one column with a comma": ("Name\nAl\nLee, Jo\nBo\nCy", "Name / Al / Lee, Jo / Bo / Cy"),
    "symbols in UTF-8": ("A,B\nx,−7\ny,→", "A|B / x|−7 / y|→"),
    "Markdown": ("| Item | Qty |\n|:---|---:|\n| Nut | 4 |\n| Bolt | 7 |", PLAIN),
    "database shell": (
        "+----+---+\n| Item | Qty |\n+----+---+\n| Nut | 4 |\n| Bolt | 7 |\n+----+---+",
        PLAIN,
    ),
    "each row in quotes": ('"Item,Qty"\n"Nut,4"\n"Bolt,7"', PLAIN),
    "one column of quoted names": ('"Last, first"\n"Lee, Jo"\n"Kim, Bo"', "Last, first / Lee, Jo / Kim, Bo"),
    "header repeated in capitals": ("Item,Qty\nNut,4\nITEM,QTY\nBolt,7", PLAIN),
    "survey": ('Item,Qty\nWhich?,How many?\n"{""ImportId"":""a""}",x\nNut,4\nBolt,7', PLAIN),
    "end-of-file mark": ("Item,Qty\nNut,4\nBolt,7\n\x1a", PLAIN),
    "labels written once": ("A,B,C\ne,x,1\n,y,2\nw,x,3\n,y,4", "A|B|C / e|x|1 / e|y|2 / w|x|3 / w|y|4"),
    "blanks that are not groups": ("A,B,C\ne,p,1\n,q,2\nw,r,3\n,s,4", "A|B|C / e|p|1 / |q|2 / w|r|3 / |s|4"),
    "header alone": ("A,B\n", "A|B"),
}


@pytest.mark.parametrize("case", LAYOUTS)
def test_layouts(case):
    text, expected = LAYOUTS[case]
    assert shown(read(text)) == expected


TOTALS = {  # the rows under "Name,Group,Amount", and the source rows that stay
    "last": ("a,x,1\nb,y,2\nTotal,,3", [2, 3]),
    "first": ("Total,,6\na,x,1\nb,y,2\nc,y,3", [3, 4, 5]),
    "subtotals": ("a,x,1\nb,x,2\nx total,x,3\nc,y,5\ny total,y,5\nGrand total,,8", [2, 3, 5]),
    "as a category": ("a,m,1\na,f,2\na,Total,3\nb,m,4\nb,f,6\nb,Total,10", [2, 3, 5, 6]),
    "rounded": ("a,x,33.3\nb,y,33.3\nc,z,33.3\nTotal,all,100.0", [2, 3, 4]),
    "stale": ("a,x,10\nb,y,20\nc,z,30\nTotal,,55", [2, 3, 4]),
    "with an average": ("a,x,1\nb,y,3\nSum,,4\nAverage,,2", [2, 3]),
    "unlabelled": ("a,x,1\nb,y,3\n,,4", [2, 3]),
    "a rollup": ("a,m,1\na,f,2\na,NULL,3\nb,m,4\nb,f,6\nb,NULL,10\nNULL,NULL,13", [2, 3, 5, 6]),
    "called all": ("a,All,3\na,m,1\na,f,2\nb,All,10\nb,m,4\nb,f,6", [3, 4, 6, 7]),
    "a pivot table": ("e,x,30\np,x,10\nq,x,20\nw,x,75\np,x,35\nq,x,40\nGrand Total,,105", [3, 4, 6, 7]),
    "quarters": ("Feb,x,20\nMar,x,31\nQ1,x,51\nApr,x,5\nMay,x,6\nQ2,x,11\nYear,x,62", [2, 3, 5, 6]),
    "statistics": ("a,x,10\nb,x,20\nc,x,60\nAverage,,30\nMin,,10\nMax,,60", [2, 3, 4]),
    "group averages": ("e,x,1\ne,x,3\ne Average,,2\nw,x,5\nw Average,,5\nGrand Average,,3", [2, 3, 5]),
    "a person called Max": ("Al,x,1\nBo,x,2\nCy,x,3\nMax,x,3", [2, 3, 4, 5]),
    "blanks that do not add up": ("a,m,1\na,f,2\na,,3\nb,m,4\nb,f,6\nb,,7\nc,,1\nc,m,2", [*range(2, 10)]),
    "an oil company": ("Shell,UK,380\nTotal,FR,200\nBP,UK,240", [2, 3, 4]),
    "an oil company, last and largest": ("Eni,IT,100\nBP,UK,120\nTotal,FR,200", [2, 3, 4]),
    "an oil company with a blank": ("Shell,UK,380\nBP,UK,240\nTotal,,200", [2, 3, 4]),
    "a film": ("Up,x,7\nJaws,y,8\nTotal Recall,,9", [2, 3, 4]),
    "a kind of eclipse": ("a,Total,3\nb,Partial,1\nc,Total,4\nd,Annular,2", [2, 3, 4, 5]),
}


@pytest.mark.parametrize("case", TOTALS)
def test_totals(case):
    rows, kept = TOTALS[case]
    table = read(f"Name,Group,Amount\n{rows}")
    assert table.source_rows.tolist() == kept
    assert any("Left out" in note for note in table.notes) == (len(kept) <= rows.count("\n"))


def test_a_total_does_not_spoil_the_column_that_holds_its_label():
    table = read("Day,Sold\n2024-01-05,1\n2024-01-06,2\nTotal,3")
    assert table.columns[0].kind == "date"
    assert table.notes == ('Left out a total: row 4 ("Total").',)


def test_a_sum_with_a_name_of_its_own_stays_and_is_noted():
    table = read("Place,People\nWorld,100\nA,20\nB,30\nC,45\nD,5")
    assert (len(table), table.notes) == (
        5,
        ('Kept rows that are the sum of others, and so count twice: row 2 ("World").',),
    )


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert read('Title\n\nA,B\n"x\ny",1\n\nz,2\nw').source_rows.tolist() == [4, 6, 7]


def test_the_header_row_can_be_named():
    assert shown(read("a,b\nc,d\ne,f", header_row=2)) == "c|d / e|f"
    with pytest.raises(InputError, match="--header-row 9"):
        read("a,b\nc,d", header_row=9)


def test_a_first_row_that_may_be_data_is_a_doubt():
    (doubt,) = read("Nut,4.5\nBolt,7.25").doubts
    assert "--header-row 0" in doubt.reason
    assert shown(doubt.other_readings()[0]) == "Column 1|Column 2 / Nut|4.5 / Bolt|7.25"
    assert not read("Shop,2023,2024\nA,1,2").doubts


REFUSED = {
    "empty": (b"", "nothing in it"),
    "only separators": (b",,\n,,\n", "nothing in it"),
    "binary": (bytes(range(256)) * 4, "not a table"),
    "web page": (b"<!DOCTYPE html><table>", "web page"),
    "open quote": (b'A,B\nx,1\n"y,2\nz,3', "line 3: a quote"),
    "open quote before quoted cells": (b'A,B\n"y,2\n"z",3', "line 2: a quote"),
    "unquoted comma": (b"A,B\nx,1\nLee, Jo,2\ny,3\nz,4", "row 3 has more cells"),
    "unquoted thousands": (b"A,B\nx,1\ny,2,500\nz,3", "row 3 has more cells"),
    "lost cell": (b"A,B,C\nx,Ely,1\ny,3\nz,Rye,2\nw,Rye,4", "row 3 has fewer cells"),
    "unquoted line break": (b"A,B,C\nx,ok,1\ny,two\nlines,2\nz,ok,3\nw,ok,4", "row 4 has fewer cells"),
    "columns in another order": (b"A,B,C\nx,1,10\nA,C,B\ny,30,3", "row 3 repeats the header"),
    "cut gzip": (gzip.compress(b"A,B\n" * 99)[:-9], "cannot read"),
    "too wide": (b"a," * 6000, "5,000 columns"),
    "long cell": (b"A,B\n1," + b"x" * 1_000_001, "characters in a cell"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_file_and_the_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(InputError, match=f"^t.csv: .*{cause}"):
        read_table(data, name="t.csv")


def test_unpacking_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.Limit(1000, "bytes once unpacked"))
    with pytest.raises(InputError, match="1,000 bytes once unpacked"):
        read_table(gzip.compress(b"1,2\n" * 1000))


def test_paths_open_files_and_standard_input(tmp_path, monkeypatch):
    text = "Item,Qty\nNut,4\nBolt,7"
    path = tmp_path / "stock.csv.gz"
    path.write_bytes(gzip.compress(text.encode()))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    for source in (path, str(path), "-", io.StringIO(text), io.BytesIO(text.encode())):
        assert shown(read_table(source)) == PLAIN
    assert read_table(path).name == "stock.csv.gz"
    for unreadable in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match="cannot read"):
            read_table(unreadable)
