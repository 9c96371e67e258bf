"""A copy of a workbook with only the sheets that a game read, for a run's folder."""

import io
import warnings
import zipfile
from collections.abc import Collection
from datetime import datetime

_NO_DATE = datetime(2000, 1, 1)


def only_sheets(data: bytes, titles: Collection[str]) -> bytes:
    """Copy some sheets of a workbook, with values for formulas, and always to the same bytes."""
    import openpyxl
    from openpyxl.writer.excel import ExcelWriter

    with warnings.catch_warnings(action="ignore"):
        if {*openpyxl.load_workbook(io.BytesIO(data), read_only=True).sheetnames} <= {*titles}:
            return data
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    for title in {*book.sheetnames} - {*titles}:
        del book[title]
    for sheet in book.worksheets:
        sheet.sheet_state = "visible"
    book.active = 0
    book.defined_names.clear()
    book.properties.created = book.properties.modified = _NO_DATE
    ExcelWriter(book, zipfile.ZipFile(dated := io.BytesIO(), "w")).save()
    with zipfile.ZipFile(dated) as parts, zipfile.ZipFile(plain := io.BytesIO(), "w") as copy:
        for name in parts.namelist():
            copy.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return plain.getvalue()
