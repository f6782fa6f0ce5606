"""A PDF is read by where its text stands."""

import random
from datetime import date

import pytest

PROSE = (
    "She has led the careful conservation of atlases and charts at the",
    "Royal Library, where she also trains the apprentices and keeps all",
    "the records.",
)


def column(x, top, *lines, leading=12):
    return [(x, top - leading * at, 10, line) for at, line in enumerate(lines) if line]


@pytest.fixture
def lines(read_one, pdf):
    return lambda *pages, **how: read_one("a.pdf", pdf(*pages, **how)).text.splitlines()


SIDEBAR = column(40, 700, "Skills", "Gilding", "Sewing", "", "Languages", "French")
MAIN = [(200, 720, 20, "Zoë Marchand"), *column(200, 700, "Experience", "Binder", "Quire Press", "", "Printer")]
DATES = column(480, 688, "2019 – 2023", "", "", "2015 – 2019")
JOBS = ["Experience", "Binder | 2019 – 2023", "Quire Press", "Printer | 2015 – 2019"]
ASIDE = ["Skills", "Gilding", "Sewing", "Languages", "French"]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_drawing_does_not_matter(lines, seed):
    page = SIDEBAR + MAIN + DATES
    random.Random(seed).shuffle(page)
    assert lines(page) == ["Zoë Marchand", *JOBS, *ASIDE]


def test_a_sidebar_does_not_interrupt_a_column_that_runs_on(lines):
    assert lines(SIDEBAR + MAIN + DATES, column(200, 700, "Platen")) == ["Zoë Marchand", *ASIDE, *JOBS, "Platen"]


def test_dates_in_the_left_margin_stay_with_their_entry(lines):
    dates = column(40, 700, "May 2019 –", "June 2023", "", "", "2015 – 2019", "Orléans")
    entries = column(150, 700, "Binder", "• Mended maps", "• Sewed books", "", "Printer", "• Set type")
    assert lines(dates + entries) == [
        *("May 2019 – June 2023 | Binder", "- Mended maps", "- Sewed books"),
        *("2015 – 2019 | Printer | Orléans", "- Set type"),
    ]


def test_dates_on_lines_of_their_own_are_no_column(lines):
    page = column(40, 700, "Binder", "", "Printer", "") + column(450, 700, "", "2019 – 2023", "", "2015 – 2019")
    assert lines(page) == ["Binder", "2019 – 2023", "Printer", "2015 – 2019"]


def test_headings_in_the_margin_have_their_own_lines(lines):
    headings = column(40, 700, "WORK", "EXPERIENCE", "", "EDUCATION")
    body = column(150, 700, "Binder", "Quire Press", "", "Loire College")
    assert lines(headings + body) == ["WORK EXPERIENCE", "Binder", "Quire Press", "EDUCATION", "Loire College"]


def test_a_list_in_two_columns_ends_with_its_section(lines):
    page = column(40, 700, "Skills", "• Gilding", "• Sewing", "Experience", "Binder")
    page += column(300, 688, "• Marbling", "• Tooling")
    assert lines(page) == ["Skills", "- Gilding", "- Sewing", "- Marbling", "- Tooling", "Experience", "Binder"]


def test_a_table_is_read_across_and_its_cells_unwrapped(lines):
    page = [(40, 700, 10, "2019"), (100, 700, 10, "Senior Map"), (180, 700, 10, "Quire Press")]
    page += [(100, 688, 10, "Conservator"), (40, 670, 10, "2015"), (100, 670, 10, "Printer"), (180, 670, 10, "Platen")]
    assert lines(page) == ["2019 | Senior Map Conservator | Quire Press", "2015 | Printer | Platen"]


def test_prose_is_joined_and_a_heading_is_not(lines):
    heading = ("Head of Conservation and Binding Services", "eBooks of the Loire", "Keeps the maps of the river")
    assert lines(column(40, 700, *heading, "", *PROSE)) == [*heading, " ".join(PROSE)]


@pytest.mark.parametrize("turn", ["0 1 -1 0 790 0", "-1 0 0 -1 600 800", "0 -1 1 0 -200 700", "1 0 0 1 0 0"])
@pytest.mark.parametrize("rotation", [0, 90])
def test_turned_pages(lines, turn, rotation):
    page = [f"{turn} cm", *column(40, 600, *PROSE, "Skills: Gilding")]
    assert lines(page, entries=f"/Rotate {rotation}") == [" ".join(PROSE), "Skills: Gilding"]


def test_words_of_tightly_set_type_with_no_spaces_stay_apart(lines):
    assert lines(["BT /F 10 Tf -0.6 Tc 50 700 Td [(Master) -170 (of) -170 (Fine) -170 (Arts)] TJ ET"]) == [
        "Master of Fine Arts"
    ]


@pytest.mark.parametrize("drawing", ["3 Tc (WORK HISTORY) Tj", "(W O R K   H I S T O R Y) Tj"])
def test_letter_spaced_headings(lines, drawing):
    assert lines([f"BT /F 12 Tf 50 700 Td {drawing} ET"]) == ["WORK HISTORY"]


def test_words_of_an_upright_font_sheared_into_italics_stay_apart(lines):
    assert lines(["BT /F 10 Tf 1 0 0.3 1 40 700 Tm [(Quire) -280 (Bindery) -280 (Limited)] TJ ET"]) == [
        "Quire Bindery Limited"
    ]


def test_an_accent_that_is_drawn_before_its_letter_and_small_capitals(lines):
    page = ["BT /F 10 Tf 40 700 Td [(Universit) (\xa8) 333 (at Ulm)] TJ ET", (40, 600, 10, "SENiOR BiNDER, iOS")]
    assert lines(page) == ["Universität Ulm", "SENIOR BINDER, iOS"]


def test_a_centred_heading_does_not_part_dates_from_their_entries(lines):
    tools = [*column(40, 740, "- Gilding", "- Sewing"), *column(320, 740, "- Casing", "- Paring")]
    jobs = [(40, 680, 10, "2019 – 2023"), *column(150, 680, "Binder", "- Bound atlases", "- Sewed maps")]
    jobs += [(40, 630, 10, "2015 – 2019"), *column(150, 630, "Printer", "- Set type", "- Mixed ink")]
    found = lines([*tools, (250, 700, 14, "Work experience"), *jobs])
    assert {"2019 – 2023 | Binder", "2015 – 2019 | Printer"} <= set(found)


def test_letter_spaced_dates(lines):
    assert lines(["BT /F 10 Tf 3 Tc 40 700 Td (Feb 2014 - Jun 2015) Tj ET"]) == ["Feb 2014 - Jun 2015"]


def test_blocks_and_date(read_one, pdf):
    page = ["BT /B 15 Tf 60 700 Td (Binder) Tj /F 10 Tf ( at Quire Press) Tj ET", (450, 700, 10, "2019")]
    content = read_one("a.pdf", pdf(page, trailer="/Info 7 0 R").replace(b"trailer", INFO + b"trailer"))
    assert [(content.text[b.start : b.end], b.size, b.bold, round(b.left, 1)) for b in content.blocks] == [
        *(("Binder", 1.5, True, 0.1), ("at Quire Press", 1, False, 0.2), ("2019", 1, False, 0.8))
    ]
    assert content.saved == date(2021, 3, 4)


INFO = b"7 0 obj\n<</CreationDate(D:20190101)/ModDate(D:20210304120000Z)>>\nendobj\n"


@pytest.mark.parametrize("catalog", ["", "/AcroForm<</Fields[]>>"])
def test_forms_and_typed_annotations(lines, catalog):
    marks = [
        "/Subtype/Widget/FT/Tx/T(a)/V(Quire Press)/Rect[150 695 400 711]",
        "/Subtype/Widget/FT/Btn/T(b)/V/Yes/AS/Yes/Rect[50 678 60 688]",
        "/Subtype/Widget/FT/Btn/T(c)/V/Off/AS/Off/Rect[50 658 60 668]",
        "/Subtype/FreeText/Contents(Also marbling)/Rect[50 600 300 615]",
        "/Subtype/Text/Contents(Ask about sailing)/Rect[50 500 70 520]",
    ]
    page = [(50, 700, 10, "Employer:"), (65, 680, 10, "Gilding"), (65, 660, 10, "Welding")]
    entries = f"/Annots[{''.join(f'<</Type/Annot{mark}>>' for mark in marks)}]"
    assert lines(page, entries=entries, catalog=catalog) == ["Employer: Quire Press", "Gilding", "Also marbling"]
