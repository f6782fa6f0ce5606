"""What a reader of the page cannot see is not read, and the file says so."""

import pytest

HIDDEN = ("it holds hidden text, which was left out",)
NAME = (50, 700, 10, "Ivo Brandt")
IVO = "<p><r><t>Ivo Brandt</t></r></p>"
WHITE = '<p><r><rPr><color val="FFFFFF"/></rPr><t>Welding</t></r></p>'


@pytest.mark.parametrize(
    "drawing",
    [
        ["1 g", (50, 600, 10, "Welding")],
        [(50, 600, 1, "Welding")],
        [(900, 600, 10, "Welding")],
        ["3 Tr", (50, 600, 10, "Welding")],
        ["0.2 0.3 0.5 rg 40 580 200 50 re f", (50, 600, 10, "Welding")],
    ],
)
def test_pdf(read_one, pdf, drawing):
    content = read_one("a.pdf", pdf([NAME, *drawing]))
    assert (content.text, content.notes) == ("Ivo Brandt", HIDDEN)


@pytest.mark.parametrize(
    "backdrop",
    [
        "0.1 0.2 0.3 rg 40 580 200 50 re f 1 g",
        "q 200 0 0 50 40 580 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID F0> EI Q 3 Tr",
    ],
    ids=["white on a dark sidebar", "the OCR layer of a scan"],
)
def test_pdf_text_that_shows(read_one, pdf, backdrop):
    content = read_one("a.pdf", pdf([NAME, backdrop, (50, 600, 10, "Gilding")]))
    assert (content.text, content.notes) == ("Ivo Brandt\nGilding", ())


@pytest.mark.parametrize("name", ["cv.doc", "cv.odt", "cv.rtf"])
def test_hidden_white_tiny_and_deleted_runs(read_one, fixture, name):
    """Each file has one of each after "Gilding", and "Location" in white on a dark cell."""
    content = read_one(name, fixture(name))
    assert list(filter(None, content.text.splitlines())) == [
        *("Zoë Marchand", "Experience", "Binder, Quire Press | 2019 – 2023", "- Saved a very old map of Łódź"),
        *("Skills: Gilding", "Languages: French", "Location: Orléans"),
    ]
    assert (content.notes, str(content.saved)) == (HIDDEN, "2021-03-04")


@pytest.mark.parametrize("look", ['<color val="FEFEFE"/>', '<sz val="2"/>', "<vanish/>", "<strike/>"])
def test_word(read_one, word, look):
    content = read_one("a.docx", word(f"{IVO}<p><r><rPr>{look}</rPr><t>Welding</t></r></p>"))
    assert (content.text, content.notes) == ("Ivo Brandt", HIDDEN)


@pytest.mark.parametrize(
    "body",
    [
        f'<tbl><tr><tc><tcPr><shd fill="203050"/></tcPr>{WHITE}</tc></tr></tbl>',
        f"<p><r><txbxContent>{WHITE}</txbxContent></r></p>",
        f'<p><r><drawing><anchor behindDoc="1"/></drawing></r></p>{WHITE}',
    ],
)
def test_white_text_that_shows_in_word(read_one, word, body):
    assert read_one("a.docx", word(body)).text == "Welding"


def test_unfilled_placeholder(read_one, word):
    prompt = "<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent><p><r><t>Your skills</t></r></p></sdtContent></sdt>"
    assert read_one("a.docx", word(IVO + prompt)).text == "Ivo Brandt"


@pytest.mark.parametrize(("setting", "text"), [("", "Ivo Brandt"), ("<titlePg/>", "Oona Pike\nIvo Brandt")])
def test_only_headers_in_use(read_one, word, setting, text):
    document = word(
        f'{IVO}<sectPr><headerReference type="first" id="h"/>{setting}</sectPr>',
        header1="<hdr><p><r><t>Oona Pike</t></r></p></hdr>",
        links='<Relationship Id="h" Target="header1.xml"/>',
    )
    assert read_one("a.docx", document).text == text
    rtf = r"{\rtf1" + ("\\titlepg" if setting else "") + r"{\headerf Oona Pike\par}Ivo Brandt\par}"
    assert read_one("a.rtf", rtf).text == text


def test_hidden_section_and_placeholder_in_odt(read_one, zipped):
    body = '<p>Ivo Brandt<placeholder>Skills</placeholder></p><section display="none"><p>Welding</p></section>'
    content = read_one("a.odt", zipped({"content.xml": f"<d><body><text>{body}</text></body></d>"}))
    assert (content.text, content.notes) == ("Ivo Brandt", HIDDEN)


@pytest.mark.parametrize(
    "markup",
    [
        '<p style="color: #fff">Welding',
        '<p style="font-size: 0"><b>Welding</b>',
        '<p style="opacity: 0">Welding',
        '<p style="position: absolute; left: -9999px">Welding',
        '<style>div > .k { display: none }</style><div><p class="k">Welding',
        '<table bgcolor="navy"><tr><td><font color="navy">Welding',
        "<del>Welding</del>",
    ],
)
def test_html(read_one, markup):
    content = read_one("a.html", f"<h1>Ivo Brandt</h1>{markup}")
    assert (content.text, content.notes) == ("Ivo Brandt", HIDDEN)


@pytest.mark.parametrize(
    "markup",
    [
        "<style>aside { background: #123; color: white }</style><aside><p>Gilding",
        '<link rel="stylesheet" href="a.css"><p style="color: white">Gilding',
        '<div style="font-size: 0"><p style="font-size: 12px">Gilding',
        "<style>@media print { p { display: none } }</style><p>Gilding",
        "<style>p { display: none } @media (min-width: 40em) { p { display: block } }</style><p>Gilding",
        "<style>p { opacity: 0; animation: appear 1s forwards }</style><p>Gilding",
    ],
)
def test_html_that_shows(read_one, markup):
    content = read_one("a.html", markup)
    assert (content.text, content.notes) == ("Gilding", ())


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("☐ Welding", []),
        ("Skills: ☒ Gilding ☐ Welding ☒ Sewing", ["Skills: Gilding, Sewing"]),
        ("Skills: Welding ☐ Gilding ☑", ["Skills: Gilding"]),
        ("Gilding\t☐\t☒\t☐", ["Gilding"]),
        ("Driving licence? ☐ Yes ☒ No", ["Driving licence: No"]),
    ],
)
def test_an_unticked_box_is_no_claim(read_one, line, read):
    assert read_one("a.txt", f"Ivo Brandt\n{line}").text.splitlines()[1:] == read


def test_boxes_in_word_and_html_forms(read_one, word):
    box = '<r><fldChar><ffData><checkBox><default val="{}"/></checkBox></ffData></fldChar></r><r><t>{}</t></r>'
    assert read_one("a.docx", word(f"<p>{box.format(0, 'Welding')}{box.format(1, 'Gilding')}</p>")).text == "Gilding"
    assert read_one("a.html", "<input type=checkbox>Welding<input type=checkbox checked>Gilding").text == "Gilding"
