"""What fills the slots of a column of dates or of years."""

import calendar
import re
from datetime import date, timedelta

from denota.language.question import Question
from denota.synthesis.tables.english import say_day
from denota.synthesis.tables.slots import Filled, Filler, Unfit
from denota.synthesis.tables.written import TODAY
from denota.tables.fields import DAY
from denota.tables.linking.periods import PeriodLinker
from denota.tables.literals import Ranges, constant
from denota.tables.table import Kind

_RECENT = """last month, last month, this month, last year, this year, this year, last quarter,
this quarter, last week, this week, year to date, YTD, month to date, yesterday, today,
in the last 30 days, in the past 90 days, in the last 7 days, over the last 6 months,
in the past year, in the last three months, so far this year, in the last 12 months,
in the past two weeks, in the previous month, in the current year, over the past month"""


class DateFiller(Filler):
    def _date(self) -> date:
        self._pick([True] * (self.column.field.kind is Kind.DATE))
        own = float(self.column.field.numbers[self._row])
        seconds = own if own == own else self.column.field.extent[0]
        return date(1970, 1, 1) + timedelta(seconds // DAY)

    def years(self) -> Filled:
        return Filled("", self.column.atom + ".year" * (self.column.field.kind is Kind.DATE))

    def days(self) -> Filled:
        """The column by day, if days repeat."""
        atom = self.column.atom + ".day" * self.column.field.has_times
        self._pick([True] * (len(self._topic.world.bind(atom).value.distinct) < 0.9 * len(self.column.cells)))
        return Filled("", atom)

    def hours(self) -> Filled:
        return Filled("", self._pick([f"{self.column.atom}.hour"] * self.column.field.has_times))

    def hour(self) -> Filled:
        hour = int(self._pick(self._topic.world.bind(self.hours().written).value.distinct.tolist()))
        return Filled(
            f"{(hour - 1) % 12 + 1}{' ' * (self._style % 2)}{'pm' if hour >= 12 else 'am'}", str(hour)
        )

    def _years(self) -> list[int]:
        return [int(year) for year in self._topic.world.bind(self.years().written).value.distinct]

    def several_years(self) -> Filled:
        self._pick(self._years()[1:])
        return self.years()

    def year(self) -> Filled:
        year = str(self._pick(self._years()) if self.column.field.is_year else self._date().year)
        return Filled(year, year)

    def year2(self) -> Filled:
        year = str(self._pick([year for year in self._years() if year > int(self.fill("year").said)][:4]))
        return Filled(year, year)

    def decade(self) -> Filled:
        start, years = int(self.fill("year").said) // 10 * 10, self._years()
        return Filled(self._pick([f"{start}s"] * (years[-1] - years[0] > 12)), f"{start}..{start + 9}")

    def _later(self, most: int) -> date:
        return self._date() + timedelta(31 + self._style % most)

    def day(self) -> Filled:
        return Filled(say_day(self._date(), self._style), str(self._date()))

    def day2(self) -> Filled:
        return Filled(say_day(self._later(90), self._style), str(self._later(90)))

    def _month_name(self, day: date) -> str:
        return f"{day:%B}" if self._style % 5 else f"{day:%b}"

    def month(self) -> Filled:
        return Filled(f"{self._month_name(self._date())} {self._date().year}", _months(self._date(), 1))

    def month2(self) -> Filled:
        return Filled(
            f"{self._month_name(self._later(60))} {self._later(60).year}", _months(self._later(60), 1)
        )

    def months(self) -> Filled:
        return Filled("", self.month().written[:12] + self.month2().written[12:])

    def month_name(self) -> Filled:
        return Filled(self._month_name(self._date()), str(self._date().month))

    def month_name2(self) -> Filled:
        later = self._pick([day for day in [self._later(60)] if day.year == self._date().year])
        return Filled(self._month_name(later), str(later.month))

    def _quarter(self, number: int) -> Filled:
        nth = self._pick(["first", "second", "third", "fourth"][number - 1 : number])
        return Filled(f"Q{number}" if self._style % 3 else f"the {nth} quarter", str(number))

    def quarter_name(self) -> Filled:
        return self._quarter((self._date().month + 2) // 3)

    def quarter_name2(self) -> Filled:
        return self._quarter((self._date().month + 2) // 3 + 1)

    def quarter(self) -> Filled:
        name, year = self.quarter_name().said, self._date().year
        return Filled(f"{name} {'of ' * (len(name) > 2)}{year}", _months(self._date(), 3))

    def half(self) -> Filled:
        day = self._date()
        name = self._pick([("H1", "H2"), ("the first half of", "the second half of")])[day.month > 6]
        return Filled(f"{name} {day.year}", _months(day, 6))

    def weekday(self) -> Filled:
        return Filled(f"{self._date():%A}", str(self._date().isoweekday()))

    def recently(self) -> Filled:
        field = self.column.field
        for phrase in self._random.sample(re.split(r",\s", _RECENT), 5):
            for mention in PeriodLinker([field]).mentions(Question(phrase), TODAY):
                period = mention.literal
                if isinstance(period, Ranges) and period.spans[0][0] <= field.extent[1]:
                    return Filled(phrase, constant(period).text)
        raise Unfit


def _months(day: date, count: int) -> str:
    """The month, quarter or half-year that holds the day."""
    first = (day.month - 1) // count * count + 1
    last = first + count - 1
    return f"{date(day.year, first, 1)}..{date(day.year, last, calendar.monthrange(day.year, last)[1])}"
