"""Cells mean what they say."""

import io
import json
import zipfile

import openpyxl
import pytest


def answers(content):
    return {content.text[f.start : f.value_start - 2]: f.answer for f in content.fields if f.name is None}


@pytest.mark.parametrize(
    ("yes", "no"), [("Yes", "No"), ("Y", "N"), ("TRUE", "false"), ("✓", "✗"), ("✓", "x"), ("x", "0"), ("☒", "☐")]
)
def test_skills_matrix(read_one, yes, no):
    record = read_one("a.csv", f"Name,Gilding,Welding,Sewing,Country\nIvo Brandt,{yes},{no},Expert,NO")
    assert answers(record) == {"Gilding": True, "Welding": False, "Sewing": None}
    assert record.text.endswith("Location: NO")


def test_skills_matrix_in_a_document(read_one):
    content = read_one("a.md", "|Name|Gilding|Welding|\n|-|-|-|\n|Ivo Brandt|Y|N|")
    assert content.text == "Ivo Brandt\nGilding: yes\nWelding: no"


def test_skills_as_a_mapping(read_one):
    person = {"name": "Ivo Brandt", "skills": {"Gilding": True, "Welding": False, "Sewing": 4, "Baking": 0}}
    assert read_one("a.json", json.dumps(person)).text == "Name: Ivo Brandt\nSkills: Gilding; Sewing (4)"


def test_fields(read_one):
    record = read_one("a.csv", 'Name;YOE;About;Town\nIvo Brandt;7,5;"Prints.\nBinds.";Mainz')
    assert [(f.name, record.text[f.value_start : f.end]) for f in record.fields] == [
        *(("name", "Ivo Brandt"), ("years", "7.5"), ("bio", "Prints.\nBinds."), ("location", "Mainz"))
    ]


def test_a_later_quote_does_not_close_an_open_one(refusal):
    assert "line 2" in refusal("a.csv", 'name,bio\nZoë Marchand,"Binds\nIvo Brandt,"Prints, sews"\n')


@pytest.fixture
def staff():
    workbook = openpyxl.Workbook()
    for row in (["Name", "Company"], ["Zoë Marchand", "Quire"], ["Ivo Brandt"]):
        workbook.active.append(row)
    return workbook


def test_merged_cells_in_excel(read_all, saved, staff, fixture):
    staff.active.merge_cells("B2:B3")
    assert read_all("a.xlsx", saved(staff))[1].text == "Name: Ivo Brandt\nCompany: Quire"
    zoe, ivo = read_all("a.xls", fixture("staff.xls"))
    assert zoe.text == "Name: Zoë Marchand\nCompany: Quire\nJoined: 2020-05-01\nYears of experience: 7.5\nGilding: yes"
    assert ivo.text == "Name: Ivo Brandt\nCompany: Quire\nYears of experience: 3\nGilding: no"


def test_what_a_workbook_does_not_show_is_reported(read_all, saved, staff):
    staff.active["B3"] = '="Platen"'
    staff.create_sheet("Pay").sheet_state = "hidden"
    formulas, sheet = read_all("a.xlsx", saved(staff))[-1].notes
    assert "no stored value" in formulas and "B3" in formulas and "'Pay'" in sheet


def test_a_far_cell_is_refused_before_it_fills_memory(refusal, saved, staff):
    staff.active["XFD1000000"] = "x"
    assert "WHOKNOWS_MAX_UNPACKED_MB" in refusal("a.xlsx", saved(staff))


def test_strict_workbook(read_all, saved, staff, zipped):
    archive = zipfile.ZipFile(io.BytesIO(saved(staff)))
    usual, strict = b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
    data = zipped({name: archive.read(name).replace(usual, strict) for name in archive.namelist()})
    assert [record.names for record in read_all("a.xlsx", data)] == [("Zoë Marchand",), ("Ivo Brandt",)]


def cell(text, properties=""):
    paragraphs = "".join(f"<p><r><t>{line}</t></r></p>" for line in text.split("\n"))
    return f"<tc><tcPr>{properties}</tcPr>{paragraphs}</tc>"


def test_merged_cells_in_documents(read_one, word):
    rows = [
        cell("Name") + cell("Company") + cell("City"),
        cell("Zoë Marchand") + cell("Quire", '<vMerge val="restart"/>') + cell("Orléans"),
        cell("Ivo Brandt") + cell("", "<vMerge/>") + cell("Mainz"),
        cell("Oona Pike", '<gridSpan val="2"/>') + cell("Galway"),
    ]
    page = (
        "<table><tr><th>Name<th>Company<th>City<tr><td>Zoë Marchand<td rowspan=2>Quire<td>Orléans"
        "<tr><td>Ivo Brandt<td>Mainz<tr><td colspan=2>Oona Pike<td>Galway"
    )
    for content in (
        read_one("a.docx", word(f"<tbl><tr>{'</tr><tr>'.join(rows)}</tr></tbl>")),
        read_one("a.html", page),
    ):
        assert content.text.endswith("Ivo Brandt\nCompany: Quire\nLocation: Mainz\nOona Pike\nLocation: Galway")


def test_a_cell_of_dates_stays_on_its_entrys_line(read_one, word):
    row = cell("2019 –\n2023") + cell("Binder\nMended maps.")
    assert read_one("a.docx", word(f"<tbl><tr>{row}</tr></tbl>")).text == "2019 – 2023 | Binder\nMended maps."
