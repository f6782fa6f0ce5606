import textwrap

import pytest

TEXT = "Zoë Marchand\nShe binds books in Orléans – “by hand”."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_text(read_one, encoding, line_end):
    assert read_one("a.TXT", TEXT.replace("\n", line_end).encode(encoding)).text == TEXT


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Bjørn Åsheim and João Nuñez"),
        ("cp1250", "Michał Wąsik mieszka w Łodzi"),
        ("cp1250", "Jiří Dvořáček"),
        ("cp1254", "Ayşe Yıldız, Eskişehir"),
        ("mac_roman", "Jürgen Größel, Orléans"),
        ("cp1251", "Анна Соколова работает инженером в Казани и преподаёт математику."),
        ("cp932", "山田花子は東京で働くエンジニアです。データベースが得意です。"),
    ],
)
def test_code_pages(read_one, encoding, text):
    assert read_one("a.txt", text.encode(encoding)).text == text


def test_characters_and_blanks_are_normalised(read_one):
    raw = "Zoe\u0308\u00a0 \uf0e0 Mar\u00adchand\u200b  \n\n\n\n\x1b[32mOﬃce\x1b[0m\x00\n\n"
    assert read_one("a.txt", raw).text == "Zoë Marchand\n\nOffice"


def test_text_is_never_markup(read_one):
    text = '# Shows <img src="a.png"> and **stars** &amp; more'
    assert read_one("a.txt", text).text == text


def test_tabs(read_one):
    text = "Skills\tGilding\nBinder\tQuire Press\t2019\n•\tSewing"
    assert read_one("a.txt", text).text == "Skills: Gilding\nBinder | Quire Press | 2019\n• Sewing"


def test_hard_wrapped_paragraph_is_joined(read_one):
    paragraph = (
        "Zoë has restored rare books for twelve years, most of them at the Royal Library in Orléans, where she "
        "leads a team of four and teaches apprentices how to repair vellum, mix wheat paste and keep careful records."
    )
    text = f"Zoë Marchand\n{textwrap.fill(paragraph, 64)}\nLocation: Orléans"
    assert read_one("a.txt", text).text == f"Zoë Marchand\n{paragraph}\nLocation: Orléans"


@pytest.mark.parametrize(
    "text",
    [
        "How we mended nine hundred books after the flood of the century\nby Zoë Marchand",
        "She mends the books of the library and trains its apprentices\nIvo Brandt\nIvo is a printer.",
        "Head binder at the Quire Press in Orléans, 2019 – 2023\nLed the repair of the flooded collection.",
        "She mends the books of the library and trains its apprentices\nzoe@example.org",
    ],
)
def test_lines_that_stand_alone_are_not_joined(read_one, text):
    assert read_one("a.txt", text).text == text


def test_wide_gaps_set_parts_apart(read_one):
    text = "Binder      2019 – 2023\nMended maps.   Sewed books."
    assert read_one("a.txt", text).text == "Binder | 2019 – 2023\nMended maps. Sewed books."


def test_columns_typed_with_spaces(read_one):
    text = """\
SKILLS            Zoë Marchand
Gilding
Sewing            EXPERIENCE
                  Binder           2019 – 2023
LANGUAGES         Quire Press
French            Mended maps
"""
    assert read_one("a.txt", text).text.splitlines() == [
        *("Zoë Marchand", "EXPERIENCE", "Binder | 2019 – 2023", "Quire Press", "Mended maps"),
        *("SKILLS", "Gilding", "Sewing", "LANGUAGES", "French"),
    ]
