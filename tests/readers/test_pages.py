import io

import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFont

from whoknows.readers import ocr_installed
from whoknows.readers.layout import ocr


def column(x, top, *lines):
    return [(x, top - 12 * at, 10, line) for at, line in enumerate(lines)]


@pytest.fixture(scope="module")
def scan():
    picture = Image.new("RGB", (900, 400), "white")
    draw = ImageDraw.Draw(picture)
    for top, size, text in ((50, 64, "Oona Pike"), (170, 28, "Restores old maps."), (230, 28, "Lives in Galway.")):
        draw.text((40, top), text, "black", ImageFont.load_default(size))
    return picture


def test_wrapped_lines_and_hyphens(read_one, pdf, headings):
    lines = ("She has led the careful conser-", "vation of atlases that were water-", "damaged in the flood.")
    content = read_one("a.pdf", pdf([(50, 700, 20, "Zoë Marchand"), *column(50, 670, *lines)]))
    assert content.text.splitlines() == [
        "Zoë Marchand",
        "She has led the careful conservation of atlases that were water-damaged in the flood.",
    ]
    assert headings(content) == [("Zoë Marchand", 1)]


def test_bullets_and_dates(read_one, pdf):
    page = [
        *((50, 700, 10, "Binder"), (450, 700, 10, "2019 – 2023")),
        *((50, 688, 10, "• Mended the atlases of the Royal Loire"), (57, 676, 10, "Library")),
        (50, 664, 10, "Quire Press"),
    ]
    assert read_one("a.pdf", pdf(page)).text.splitlines() == [
        *("Binder | 2019 – 2023", "- Mended the atlases of the Royal Loire Library", "Quire Press")
    ]


def test_a_letter_that_is_drawn_late_goes_back_into_its_word(read_one, pdf):
    drawn = ") Tj [(Ma) -556 (lle) 1556 (ë)] TJ ("  # The numbers move the pen: on to leave a hole, then back.
    assert read_one("a.pdf", pdf([(50, 700, 20, drawn)])).text == "Maëlle"


def test_letter_spaced_name(read_one, pdf):
    lefts = [50, 70, 90, 110, 145, 163, 173, 191]
    page = [(left, 700, 20, letter) for left, letter in zip(lefts, "OONAPIKE", strict=True)]
    assert read_one("a.pdf", pdf(page)).text == "OONA PIKE"


def test_columns_stay_apart(read_one, pdf):
    page = column(50, 700, "Skills", "Gilding") + column(300, 700, "Experience", "Binder")
    assert read_one("a.pdf", pdf(page)).text == "Skills\nGilding\nExperience\nBinder"


def test_running_heads_and_page_starts(read_one, pdf):
    def page(number, text):
        return [(50, 775, 9, "Zoë Marchand"), (50, 600, 10, text), (290, 20, 9, f"Page {number}")]

    content = read_one("a.pdf", pdf(page(1, "First things."), [], page(3, "Last things.")))
    assert content.text == "Zoë Marchand\nFirst things.\nLast things."
    assert content.page_starts == (0, 27, 27)


def test_encrypted_pdf(refusal, pdf):
    key = "ab" * 32
    trailer = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<ab><ab>]"
    assert "encrypted" in refusal("a.pdf", pdf(column(50, 700, "Hidden"), trailer=trailer))


@pytest.mark.skipif(not ocr_installed(), reason="needs the ocr extra")
@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_scans(read_one, saved, headings, scan, kind, capfd):
    content = read_one(f"a.{kind}", saved(scan, format=kind))
    assert content.text == "Oona Pike\nRestores old maps.\nLives in Galway."
    assert headings(content) == [("Oona Pike", 1)]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_scans_without_the_extra(refusal, saved, scan, kind, monkeypatch):
    monkeypatch.setattr(ocr, "ocr_installed", lambda: False)
    assert 'pip install ".[ocr]"' in refusal(f"a.{kind}", saved(scan, format=kind))


@pytest.mark.skipif(not ocr_installed(), reason="needs the ocr extra")
@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_too_many_pixels(refusal, saved, scan, kind):
    assert "WHOKNOWS_MAX_UNPACKED_MB" in refusal(f"a.{kind}", saved(scan, format=kind), max_unpacked_bytes=1000)


def test_without_the_extra_other_pages_are_read(read_one, pdf, saved, scan, monkeypatch):
    monkeypatch.setattr(ocr, "ocr_installed", lambda: False)
    document = pypdfium2.PdfDocument(pdf(column(50, 700, "Oona Pike")))
    document.import_pages(pypdfium2.PdfDocument(saved(scan, format="pdf")))
    document.save(both := io.BytesIO())
    content = read_one("a.pdf", both.getvalue())
    assert content.text == "Oona Pike"
    assert content.notes[0].startswith("page 2 was left out")
