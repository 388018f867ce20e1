"""What the results of all studies share: rows for pandas, and a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from typing import Any

from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.files import StrPath, write_atomically
from odd_solver.tabletop.names import escape_controls

Row = dict[str, Any]

# A spreadsheet may read these as a formula, a number, a truth value or a date: all that starts with no letter, and
# a few words.
_NOT_READ_AS_TEXT = re.compile(
    r"[\W\d_]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d", re.IGNORECASE
)


class Result(Value, frozen=True, omit_defaults=False, kw_only=True):
    """The result of a study. It prints as a table, and draws itself in a notebook.

    Attributes:
        notes: Sentences that qualify the figures, such as that the policy has changed since the checkpoint began.
    """

    notes: tuple[str, ...] = ()

    def to_rows(self) -> list[Row]:
        """The result as a list of dicts with the same keys, as `pandas.DataFrame` takes it."""
        raise NotImplementedError

    def to_csv(self, path: StrPath) -> None:
        """Write the rows of `to_rows` to a CSV file.

        A list is joined with ` | `. A text that a spreadsheet would take for a formula or a number, such as
        `+1 magic`, gets an apostrophe in front.

        Args:
            path: The file, which is replaced if it exists.
        """
        rows, text = self.to_rows(), io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(rows[0])
        writer.writerows(map(_format_cell, row.values()) for row in rows)
        # Without the byte order mark, Excel misreads accented names.
        write_atomically(path, text.getvalue().encode("utf-8-sig"))


def _format_cell(value: object) -> object:
    if isinstance(value, tuple):
        value = " | ".join(value)
    if not isinstance(value, str):
        return value
    text = escape_controls(value)
    return f"'{text}" if _NOT_READ_AS_TEXT.match(text) else text
