"""What calamine leaves out of a workbook's XML: number formats, unsaved formulas and a sheet's extent."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from xml.etree import ElementTree
from zipfile import ZipFile

from denota.errors import InputError
from denota.tables.reading import limits
from denota.tables.reading.units import CURRENCY, known_unit

Cell = tuple[int, int]
"""A row and a column, each counted from 0."""

PERCENT = "%"

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class Markup:
    formats: dict[Cell, str] = field(default_factory=dict)
    """The formats that change what a number means: `PERCENT`, zeros to pad a code with, or a unit."""
    merges: list[tuple[Cell, Cell]] = field(default_factory=list)


def check_extent(archive: ZipFile, name: str) -> None:
    """calamine lays out a sheet's whole rectangle, so one stray cell far away could exhaust memory."""
    limits.UNPACKED_BYTES.check(sum(member.file_size for member in archive.infolist()), name)
    for title, path in _sheet_paths(archive).items():
        rows, letters, tail = 0, {b"A"}, b""
        with archive.open(path) as file:
            while piece := file.read(1 << 18):
                found = re.findall(rb""" r=["']([A-Z]{1,3})(\d{1,9})["'][^>]*(?<!/)>""", tail + piece)
                letters.update(map(itemgetter(0), found))
                rows, tail = max([rows, *map(int, set(map(itemgetter(1), found)))]), piece[-200:]
        columns = max(_column_number(column.decode()) for column in letters)
        limits.SHEET_CELLS.check(rows * columns, f'{name}: sheet "{title}"')


def read_markup(archive: ZipFile, title: str, place: str) -> Markup:
    if path := _sheet_paths(archive).get(title):
        return _xlsx_markup(archive, path, place)
    return _ods_markup(archive, title, place) if "content.xml" in archive.namelist() else Markup()


def _sheet_paths(archive: ZipFile) -> dict[str, str]:
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    paths = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        target = next((targets.get(value) for key, value in sheet.items() if key.endswith("}id")), None)
        if target:
            paths[sheet.attrib["name"]] = target[1:] if target.startswith("/") else f"xl/{target}"
    return paths


def _xlsx_formats(archive: ZipFile) -> dict[str, str]:
    """The formats that matter, by the number of the cell style that has them."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {"9": "0%", "10": "0.00%"} | {
        entry.attrib["numFmtId"]: entry.attrib["formatCode"] for entry in styles.iterfind("{*}numFmts/*")
    }
    formats, units = {}, {}
    for number, style in enumerate(styles.iterfind("{*}cellXfs/*")):
        written = codes.get(style.get("numFmtId", ""), "")
        code = re.sub(r'"[^"]*"|[\\_*].|\[[^\]]*\]', "", written)
        if PERCENT in code or re.fullmatch("000+", code):
            formats[str(number)] = PERCENT if PERCENT in code else code
        elif unit := _unit_in_format(written):
            units[str(number)] = unit
    return formats | units if len(set(units.values())) > 1 else formats


def _unit_in_format(code: str) -> str | None:
    """The `€` of `[$€-407]#,##0.00`, or the `kg` of `0.0 "kg"`."""
    found = re.findall(rf'\[\$([^-\]]*)[^\]]*\]|"([^"]*)"|[_*].|({CURRENCY})', code.partition(";")[0])
    units = (known_unit("".join(groups).strip()) for groups in found)
    return next((unit for unit in units if unit and unit != PERCENT), None)


def _xlsx_markup(archive: ZipFile, path: str, place: str) -> Markup:
    markup, formats = Markup(), _xlsx_formats(archive)
    # A search is far quicker when its pattern starts with a plain letter.
    if not formats and not re.search(rb"f(?<=[<:]f)[ >]", archive.read(path)):
        return markup
    # Some programs that cannot calculate save 0 for every formula, and ask Excel to calculate on opening.
    all_zero = bool(re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml")))
    first_formula, row = None, 0
    with archive.open(path) as file:
        for _, element in ElementTree.iterparse(file):
            if not element.tag.endswith("}row"):
                continue
            row, column, space = int(element.get("r", row + 1)), 0, element.tag.removesuffix("row")
            for cell in element:
                address = cell.get("r")
                column = _column_number(address.rstrip("0123456789")) if address else column + 1
                if code := formats.get(cell.get("s", "0")):
                    markup.formats[row - 1, column - 1] = code
                if cell.find(f"{space}f") is not None:
                    value = cell.findtext(f"{space}v")
                    if value is None or not (value or cell.get("t") == "str"):
                        raise _unsaved(place, (row - 1, column - 1))
                    first_formula = first_formula or (row - 1, column - 1)
                    all_zero &= value == "0"
            element.clear()
    if first_formula and all_zero:
        raise _unsaved(place, first_formula)
    return markup


def _ods_markup(archive: ZipFile, title: str, place: str) -> Markup:
    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{_ODS_TABLE}number-{what}", 1))

    markup, row, is_wanted = Markup(), 0, False
    with archive.open("content.xml") as file:
        for event, element in ElementTree.iterparse(file, ("start", "end")):
            if event == "start" and element.tag == f"{_ODS_TABLE}table":
                row, is_wanted = 0, element.get(f"{_ODS_TABLE}name") == title
            if event == "start" or element.tag != f"{_ODS_TABLE}table-row":
                continue
            column, rows = 0, range(row, row := row + count(element, "rows-repeated"))
            for cell in element if is_wanted else ():
                columns = range(column, column := column + count(cell, "columns-repeated"))
                if cell.get(f"{_ODS_TABLE}formula") and not cell.get(_ODS_TYPE) and not len(cell):
                    raise _unsaved(place, (rows[0], columns[0]))
                if cell.get(_ODS_TYPE) == "percentage":
                    markup.formats.update({(r, c): PERCENT for r in rows for c in columns})
                if (height := count(cell, "rows-spanned")) > 1:
                    markup.merges.append(((rows[0], columns[0]), (rows[0] + height - 1, columns[0])))
            element.clear()
    return markup


@lru_cache(maxsize=1 << 14)
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _unsaved(place: str, cell: Cell) -> InputError:
    letters, column = "", cell[1] + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(65 + letter) + letters
    cause = "the formula has no saved value; open the file in a spreadsheet program and save it again"
    return InputError(f"{place}, cell {letters}{cell[0] + 1}: {cause}")
