import docx
from docx.shared import Pt


def test_docx(read_one, headings, saved):
    document = docx.Document()
    document.core_properties.title = "Curriculum"
    document.sections[0].header.paragraphs[0].add_run("Zoë Marchand").font.size = Pt(30)
    document.sections[0].first_page_header.paragraphs[0].text = "Zoë Marchand"
    document.sections[0].footer.paragraphs[0].text = "Page 1 of 2"
    document.add_heading("Experience", 1)
    document.add_paragraph("Binder\t2019 – 2023")
    document.add_paragraph("Saved a very old map of the river", style="List Bullet")
    document.add_paragraph().add_run("Secret").font.hidden = True
    label, value = document.add_table(1, 2).rows[0].cells
    label.text, value.text = "Languages", "French"
    content = read_one("a.docx", saved(document))
    assert content.text.splitlines() == [
        *("Zoë Marchand", "Experience", "Binder | 2019 – 2023", "- Saved a very old map of the river"),
        *("", "Languages: French"),
    ]
    assert headings(content) == [("Zoë Marchand", 1), ("Experience", 3)]
    assert content.title == "Curriculum"


def test_docx_text_boxes_controls_and_tracked_changes(read_one, zipped):
    box = "<txbxContent><p><r><t>In a box</t></r></p></txbxContent>"
    body = (
        "<document><body><sdt><sdtContent><p><r><t>Zoë Marchand</t></r></p></sdtContent></sdt>"
        "<p><del><r><delText>Was</delText></r></del><ins><r><t>Is</t></r></ins>"
        f"<r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></r></p>"
        "</body></document>"
    )
    assert read_one("a.dotx", zipped({"word/document.xml": body})).text == "Zoë Marchand\nIs\nIn a box"


def test_odt(read_one, headings, zipped):
    cells = "".join(f"<table-cell><p>{text}</p></table-cell>" for text in ("Languages", "French"))
    body = (
        '<document xmlns="urn:odf"><style name="big"><text-properties font-size="24pt"/></style><body><text>'
        '<p><span style-name="big">Zoë<s/>Marchand</span><frame><text-box><p>Binder</p></text-box></frame></p>'
        '<h outline-level="1">Skills</h><list><list-item><p>Gilding<annotation><p>Check</p></annotation></p>'
        f"</list-item></list><table><table-row>{cells}</table-row></table></text></body></document>"
    )
    content = read_one("a.odt", zipped({"content.xml": body}))
    assert content.text == "Zoë Marchand\nBinder\nSkills\n- Gilding\nLanguages: French"
    assert headings(content) == [("Zoë Marchand", 1), ("Skills", 3)]


def test_rtf(read_one):
    source = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\header Zo\'eb Marchand\par}\trowd Skills\cell Gilding\cell\row}"
    assert read_one("a.rtf", source).text == "Zoë Marchand\nSkills: Gilding"


def test_text_boxes_and_footers_in_rtf(read_one):
    box = r"{\shp{\*\shpinst{\sp{\sn shapeType}{\sv 202}}{\shptxt Skills: Gilding\par}}{\shprslt{\*\do Gilding}}}"
    content = read_one("a.rtf", r"{\rtf1{\footer zoe@example.org\par}" + box + r"Binder\par Quire Press\par}")
    assert content.text.split() == ["Binder", "Skills:", "Gilding", "Quire", "Press", "zoe@example.org"]


def test_a_file_embedded_in_word(read_one, zipped):
    parts = {
        "word/document.xml": '<d><p><r><t>Ivo Brandt</t></r></p><altChunk id="c"/></d>',
        "word/_rels/document.xml.rels": '<r><Relationship Id="c" Target="/word/more.html"/></r>',
        "word/more.html": "<h2>Skills</h2><p>Gilding",
    }
    assert read_one("a.docx", zipped(parts)).text == "Ivo Brandt\nSkills\nGilding"


def test_blocks(read_one, word):
    runs = "<r><rPr><b/></rPr><t>Binder</t></r><r><rPr><i/></rPr><t> Quire</t><tab/><t>2019</t></r>"
    page = '<b>Binder</b> <i>Quire<span style="float: right">2019</span></i>'
    for content in (read_one("a.docx", word(f"<p>{runs}</p>")), read_one("a.html", page)):
        assert content.text == "Binder Quire | 2019"
        assert [(content.text[block.start : block.end], block.bold, block.italic) for block in content.blocks] == [
            *(("Binder", True, False), ("Quire", False, True), ("2019", False, True))
        ]
