"""Numbers as a sheet writes them: 1,250.5 in some countries, and 1.250,5 in others."""

import re
from collections.abc import Iterable
from decimal import Decimal

from daybreak.model.problems import Mistake

_SPACE = "[ \xa0\u202f\u2009'\u2019]"  # between groups of digits, in any country
_NUMBER = re.compile(
    rf"(?<![\w:.])[0-9]+(?:[.,][0-9]+|{_SPACE}[0-9]{{3}}(?![0-9a-z]))*(?:[eE][-+]?[0-9]{{1,2}}\b)?"
)
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_LONGEST = 40  # a longer cell is no plain number
_MARKS = {".": "point", ",": "comma"}
_BY_DECIMAL_MARK = {
    mark: re.compile(rf"([0-9]+|[1-9][0-9]{{0,2}}((\{group}|{_SPACE})[0-9]{{3}})+)(\{mark}[0-9]+)?([eE].+)?")
    for mark, group in (".,", ",.")
}


class Notation:
    """The delimiter says which decimal mark to expect, and the sheet's own numbers may gainsay it."""

    def __init__(self, delimiter: str, cells: Iterable[str]) -> None:
        self._delimiter = delimiter
        short = {cell for cell in cells if len(cell) <= _LONGEST and "(" not in cell}
        readings = (_marks_of(number) for cell in short for number in _NUMBER.findall(cell))
        self._shown = {marks[0] for marks in readings if len(marks) == 1}

    def plain(self, text: str, is_whole: bool) -> str:
        """A number, a duration or an expression, as a pack writes it."""
        if text.isdigit():
            return text
        if re.fullmatch(r"\([\d.,\s]+%?\)", text):
            raise Mistake(f"`{text}` could be {text[1:-1]} or -{text[1:-1]}. Write one of those.")
        text = text.replace("\u2212", "-").removeprefix("+")
        if "(" in text:
            self.check_commas(text)
            return text
        is_whole = is_whole and bool(_NUMBER.fullmatch(text.removeprefix("-")))
        return re.sub(r"\s%", "%", _NUMBER.sub(lambda number: self._plain(number[0], is_whole), text))

    def check_commas(self, text: str) -> None:
        """For a list or a call, where a comma also parts one value from the next."""
        pair = re.search(r"(?<![\d.])(?<!\d,)(\d+),(\d+)(?!,?\d)", text)
        if pair and (self._delimiter == ";" or "," in self._shown):
            one, two = f"{pair[1]}.{pair[2]}", f"{pair[1]}, {pair[2]}"
            raise Mistake(f"Here `{pair[0]}` could be one number or two. Write `{one}` or `{two}`.")

    def _plain(self, number: str, is_whole: bool) -> str:
        if not (marks := _marks_of(number)):
            raise Mistake(f"`{number}` is not a number: its digits are not in groups of three.")
        mark = self._choose(number, is_whole) if _TWO_WAYS.fullmatch(number) else marks[0]
        digits = re.sub(rf"[^0-9eE+\-{mark}]", "", number).replace(",", ".")
        if mark == self._delimiter and "." in digits:
            message = f"Where commas part the cells, decimals follow a point. Write `{number}` as {digits}."
            raise Mistake(message)
        return format(Decimal(digits), "f")

    def _choose(self, number: str, is_whole: bool) -> str:
        """The decimal mark for a number like 1,250 or 1.250, where only one reading is likely."""
        mark = number[-4]
        if self._delimiter != ";":
            is_clear = self._delimiter == "," or "," not in self._shown
            if is_clear and not (is_whole and mark == "."):
                return "."
        elif not is_whole:
            if (self._shown or {","}) == {mark}:
                return mark
        elif mark == "." and "." not in self._shown and (self._shown or not number.endswith("000")):
            return ","  # as decimals, they would make no whole number
        thousands, decimal = number.replace(mark, ""), number.rstrip("0").rstrip(mark)
        raise Mistake(
            f"`{number}` could be {thousands} or {decimal}{'0' * (decimal == number)}. Write one of those.",
            None,
            f"A {_MARKS[mark]} before three digits means thousands in some places, and decimals in others.",
        )


def _marks_of(number: str) -> list[str]:
    """The decimal marks under which it can be read."""
    return [mark for mark, pattern in _BY_DECIMAL_MARK.items() if pattern.fullmatch(number)]
