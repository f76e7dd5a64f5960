"""One small context in each kind of file that fcasite reads."""

import zipfile

import openpyxl
import pyarrow
import pyarrow.parquet
import xlwt

import fcasite

ROWS = [["name", "größer", "süß"], ["Bär", "x", "x"], ["Löwe", "x", ""], ["Käfer", "", "x"]]
INTENTS = {"Bär": ["größer", "süß"], "Löwe": ["größer"], "Käfer": ["süß"]}
TEXT_FILES = {
    "sample.oal": "Bär:größer;süß\nLöwe:größer\nKäfer:süß\n",
    "sample.slf": "[Lattice]\n3\n2\n[Objects]\nBär\nLöwe\nKäfer\n[Attributes]\ngrößer\nsüß\n"
    "[relation]\n1 1\n1 0\n0 1\n",
}
ODS_NAMESPACE = "urn:oasis:names:tc:opendocument:xmlns"


def write_samples(directory):
    """Write the files, and return the intents that each must give, by its name."""
    directory.mkdir()
    for name, delimiter, encoding in [
        ("sample.csv", ",", "utf-8"),
        ("sample.tsv", "\t", "utf-16"),
        ("legacy.csv", ";", "cp1252"),
    ]:
        (directory / name).write_text("".join(delimiter.join(r) + "\n" for r in ROWS), encoding)
    context = fcasite.read_context(directory / "sample.csv")
    for extension in ("cxt", "cex", "json"):
        fcasite.write_context(context, directory / f"sample.{extension}")
    for name, text in TEXT_FILES.items():
        (directory / name).write_text(text, "utf-8")
    write_workbooks(directory)
    write_ods(directory / "sample.ods")
    columns = {column[0]: list(column[1:]) for column in zip(*ROWS, strict=True)}
    pyarrow.parquet.write_table(pyarrow.table(columns), directory / "sample.parquet")
    return {file.name: INTENTS for file in directory.iterdir()}


def write_workbooks(directory):
    xlsx, xls = openpyxl.Workbook(), xlwt.Workbook()
    sheet = xls.add_sheet("data")
    for row_index, row in enumerate(ROWS):
        xlsx.active.append(row)
        for column_index, cell in enumerate(row):
            sheet.write(row_index, column_index, cell)
    xlsx.save(directory / "sample.xlsx")
    xls.save(str(directory / "sample.xls"))


def write_ods(path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = ("".join(map(cell.format, row)) for row in ROWS)
    rows = "".join(map("<table:table-row>{}</table:table-row>".format, cells))
    prefixes = ("office", "table", "text")
    namespaces = " ".join(f'xmlns:{name}="{ODS_NAMESPACE}:{name}:1.0"' for name in prefixes)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
