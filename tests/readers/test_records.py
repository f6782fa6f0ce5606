import io
import json
from datetime import datetime

import openpyxl
import pytest

from whoknows.readers import ReadOptions, holds_records, read

EXPECTED = ["Name: Zoë Marchand\nCompany: Quire\nSkills: Gilding", "Name: Ivo Brandt\nCompany: Platen"]
ZOE = {"name": "Zoë Marchand", "company": "Quire", "skills": ["Gilding"]}
IVO = {"name": "Ivo Brandt", "company": "Platen", "skills": None}
ROWS = "Zoë Marchand,Quire,Gilding\nIvo Brandt,Platen,\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", f"name,company,skills\n{ROWS}"),
        ("a.CSV", f"FULL_NAME;Current Employer;Expertise\n{ROWS.replace(',', ';')}"),
        ("a.tsv", f"name,company,skills\n{ROWS}".replace(",", "\t").encode("utf-16")),
        ("a.csv", f"sep=|\nname,company,skills\n{ROWS}".replace(",", "|")),
        ("a.csv", f'Notes:\n"Exported, with gaps"\n\nname,company,skills\n,,\n{ROWS}Total,2,\n'),
        ("a.csv", f"```csv\nname,company,skills\n{ROWS}```"),
        ("a.csv", f"Crew Mate,company,skills\n{ROWS}"),
        ("a.csv", "lastName,firstName,org,skills\nMarchand,Zoë,Quire,<b>Gilding</b>\nBrandt,Ivo,Platen,N/A"),
        ("a.json", json.dumps([ZOE, IVO])),
        ("a.json", json.dumps({"count": 2, "data": {"people": [ZOE, IVO]}})),
        ("a.json", json.dumps({"name": "The Guild", "members": [ZOE, IVO]})),
        ("a.json", json.dumps({"z1": ZOE, "i2": IVO})),
        ("a.jsonl", f"{json.dumps(ZOE)}\n\n{json.dumps(IVO)}"),
        ("a.jsonl", json.dumps([ZOE, IVO], indent=1)),
        ("a.yaml", f"- {json.dumps(ZOE)}\n- {json.dumps(IVO)}"),
        ("a.yaml", f"{json.dumps(ZOE)}\n---\n{json.dumps(IVO)}"),
        ("a.yml", "Zoë Marchand:\n  company: Quire\n  skills: [Gilding]\nIvo Brandt:\n  company: Platen"),
        (
            "a.vcf",
            "BEGIN:VCARD\nVERSION:2.1\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Marchand;Zo=C3=\n=AB\nORG:Quire\n"
            "X-SKILLS:Gilding\nEND:VCARD\n"
            "BEGIN:VCARD\nVERSION:3.0\nFN:Ivo Br\n andt\nitem1.ORG:Platen;\nPHOTO:abc\nEND:VCARD",
        ),
    ],
)
def test_every_shape_gives_the_same_records(read_all, name, data):
    records = read_all(name, data)
    assert [record.text for record in records] == EXPECTED
    assert [record.names for record in records] == [("Zoë Marchand",), ("Ivo Brandt",)]
    assert holds_records(name) and all(record.is_record for record in records)


def test_labels(read_one):
    data = (
        "Title,Name,Surname,Country,City,Age,Manager,Shoe size,About\n"
        'Dr,Zoë,Marchand,FR,Orléans,41,Ivo Brandt,39,"<p>Glue &amp; List<Page>.</p><p>Thread.</p>",spare'
    )
    assert read_one("a.csv", data).text.splitlines() == [
        *("Name: Zoë Marchand", "Honorific: Dr", "Location: Orléans, FR", "Age: 41", "Manager: Ivo Brandt"),
        *("Shoe size: 39", "Bio: Glue & List<Page>.", "Thread.", "Column 10: spare"),
    ]


def test_mapped_columns(read_one):
    record = read_one("a.csv", "Wie,Baas,Title\nzoë,Quire,Binder", columns={"wie": "name", "Baas": "Employer"})
    assert record.text == "Name: zoë\nCompany: Quire\nPosition: Binder"


def test_table_without_a_header(read_all):
    assert [record.names for record in read_all("a.csv", ROWS)] == [("Zoë Marchand",), ("Ivo Brandt",)]


def test_row_without_a_name_is_kept(read_one):
    record = read_one("a.csv", "name,company\n,Quire")
    assert (record.text, record.names) == ("Company: Quire", ())


@pytest.mark.parametrize(("name", "data"), [("a.csv", "sku,price\nA1,3\nB2,4"), ("a.json", '[{"sku": "A1"}]')])
def test_table_without_names_is_refused(refusal, name, data):
    assert "WHOKNOWS_COLUMNS" in refusal(name, data)


def test_open_quote_does_not_swallow_rows(refusal):
    assert "line 2" in refusal("a.csv", 'name,bio\nZoë Marchand,"Binds\nIvo Brandt,Prints\n')


def test_accent_far_down_decides_the_encoding(read_all):
    data = "name\n" + "Ivo Brandt\n" * 7000 + "Zoë Marchand\n"
    assert read_all("a.csv", data.encode("cp1252"))[-1].names == ("Zoë Marchand",)


@pytest.mark.parametrize("tree", [[IVO] * 40_000, {"people": [IVO] * 40_000}], ids=["list", "wrapped"])
def test_large_json_is_streamed(tree):
    stream = io.BytesIO(json.dumps(tree).encode())
    records = read("a.json", stream, ReadOptions(max_document_bytes=1000))
    assert next(records).text == EXPECTED[1]
    assert stream.tell() < 500_000
    records.close()
    assert not stream.closed


def test_yaml_values_stay_as_typed(read_one):
    assert read_one("a.yaml", "name: Ivo Brandt\ncountry: NO\nphone: 0123").text.endswith("Location: NO\nPhone: 0123")


def test_json_resume(read_one, headings):
    resume = {
        "basics": {"name": "Zoë Marchand", "label": "Binder", "location": {"city": "Orléans", "countryCode": "FR"}},
        "work": [{"name": "Quire", "position": "Binder", "startDate": "2019-03-01", "highlights": ["Saved a map"]}],
        "education": [{"institution": "Loire College", "studyType": "MA", "area": "Craft", "endDate": "2012"}],
        "skills": [{"name": "Binding", "level": "Master", "keywords": ["Gilding", "Sewing"]}],
        "references": [{"name": "Ivo Brandt", "reference": "Superb."}],
    }
    person = read_one("a.json", json.dumps(resume))
    assert person.text.splitlines() == [
        *("Name: Zoë Marchand", "Position: Binder", "Location: Orléans, FR"),
        *("Experience", "Binder, Quire, 2019-03 – present", "- Saved a map"),
        *("Education", "MA in Craft, Loire College, 2012", "Skills", "Binding (Master): Gilding; Sewing"),
        *("References", "Ivo Brandt", "Superb."),
    ]
    assert (person.names, person.is_record) == (("Zoë Marchand",), False)
    assert [text for text, _ in headings(person)] == ["Experience", "Education", "Skills", "References"]


def test_workbook(read_all, saved):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Exported in spring"])
    sheet = workbook.create_sheet()
    for row in (["Staff"], [], [None, "Name", "Joined", "YOE"], [None, "Ivo Brandt", datetime(2020, 5, 1), 7.0]):
        sheet.append(row)
    person, cover = read_all("a.xlsx", saved(workbook))
    assert person.text == "Name: Ivo Brandt\nJoined: 2020-05-01\nYears of experience: 7"
    assert (cover.text, cover.names) == ("Exported in spring", ())
    assert "no column of names" in cover.notes[0]


@pytest.mark.parametrize("written", ["12.5", "12,5", "1.25E+01", "1,25E+01", "１２．５"])
def test_spellings_of_a_number(read_one, written):
    assert read_one("a.csv", f"Name;YOE\nIvo Brandt;{written}\n").text.endswith("experience: 12.5")


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (b"VERSION:2.1\nFN:Ivo Brandt\nNOTE:Prints and\n binds", "Bio: Prints and binds"),
        (b"VERSION:3.0\nFN:Ivo Brandt\nNOTE:Prints in K\xc3\r\n \xb6ln", "Bio: Prints in Köln"),
        (b"VERSION:4.0\nFN:Ivo Brandt\nLANG;PREF=1:de-CH\nLANG:fr", "Languages: German; French"),
        (b"FN:Ivo Brandt\nAGENT:\nBEGIN:VCARD\nFN:Oona Pike\nEND:VCARD\nORG:Platen", "Company: Platen"),
    ],
)
def test_vcard(read_one, card, text):
    assert read_one("a.vcf", b"BEGIN:VCARD\n" + card + b"\nEND:VCARD").text == f"Name: Ivo Brandt\n{text}"


@pytest.mark.parametrize(
    "card", ["KIND:group\nFN:Book Club", "KIND:org\nFN:Quire Press", "FN:Quire\nORG:Quire;\nN:;;;;"]
)
def test_cards_that_are_not_people(read_one, card):
    person = read_one("a.vcf", f"BEGIN:VCARD\n{card}\nEND:VCARD\nBEGIN:VCARD\nFN:Ivo Brandt\nEND:VCARD")
    assert person.names == ("Ivo Brandt",)
    assert "left out (1)" in person.notes[0]


def test_a_note_with_bare_line_breaks_is_read_whole(read_one):
    card = "BEGIN:VCARD\nFN:Ivo Brandt\nNOTE:Sets type.\nAlso binds books.\nPHOTO;ENCODING=b:QUJD\nREVG\nEND:VCARD"
    text = read_one("a.vcf", card).text
    assert "Also binds books." in text
    assert "REVG" not in text


def test_spreadsheet_errors_and_bold_marks_are_no_values(read_one):
    person = read_one("a.csv", "Name,Company,Years\n**Ivo Brandt**,#REF!,#DIV/0!\n")
    assert person.text == "Name: Ivo Brandt"
