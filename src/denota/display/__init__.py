"""Answers for people: as text, as HTML and as CSV. Users' text stays text in each."""

from denota.display.notebook import to_html
from denota.display.numbers import display_number, display_rows, display_values
from denota.display.spreadsheet import to_csv
from denota.display.terminal import printable, to_text

__all__ = ["display_number", "display_rows", "display_values", "printable", "to_csv", "to_html", "to_text"]
