"""Archives, messages, and files under the wrong name."""

from datetime import date
from email.message import EmailMessage

import pytest

CV = "Zoë Marchand\nSkills: Gilding"


def mail(body, **attachments):
    message = EmailMessage()
    message["From"], message["Date"] = "Ivo Brandt <ivo@example.org>", "Thu, 04 Mar 2021 12:00:00 +0000"
    message.set_content(body)
    for name, data in attachments.items():
        message.add_attachment(data, "application", "octet-stream", filename=name.replace("_", "."))
    return message


def test_zip(read_all, zipped, fixture):
    members = {"cvs/zoe.txt": CV, "../staff.xls": fixture("staff.xls"), "__MACOSX/._zoe.txt": "x", "a.exe": "MZ\0\0"}
    contents = read_all("a.zip", zipped(members | {"more.zip": zipped({"ivo.md": "# Ivo Brandt"})}))
    assert [content.member for content in contents] == [*["../staff.xls"] * 2, "cvs/zoe.txt", "more.zip/ivo.md"]
    assert contents[2].text == CV
    (note,) = (note for content in contents for note in content.notes)
    assert note.startswith("a.exe was left out: .exe files are not supported")


def test_archives_keep_to_the_limits(refusal, zipped):
    nested = zipped({"a.txt": CV})
    for _ in range(5):
        nested = zipped({"a.zip": nested})
    assert "too deep" in refusal("a.zip", nested)
    large = zipped({"a.txt": "Ivo " * 10_000})
    assert "WHOKNOWS_MAX_UNPACKED_MB" in refusal("a.zip", large, max_unpacked_bytes=30_000)
    assert "WHOKNOWS_MAX_DOCUMENT_MB" in refusal("a.zip", large, max_document_bytes=30_000)
    assert "WHOKNOWS_MAX_UNPACKED_MB" in refusal(
        "a.zip", zipped({"a.zip": large, "b.zip": large}), max_unpacked_bytes=50_000
    )


@pytest.mark.parametrize("suffix", ["eml", "msg"])
def test_the_attachment_is_the_document(read_one, fixture, suffix):
    card = b"BEGIN:VCARD\nFN:Ivo Brandt\nEND:VCARD"
    sent = mail("Here is a fine candidate.\nIvo Brandt", cv_txt=CV.encode(), ivo_vcf=card).as_bytes()
    content = read_one(f"a.{suffix}", sent if suffix == "eml" else fixture("application.msg"))
    assert (content.text, content.member, content.saved) == (CV, "cv.txt", date(2021, 3, 4))
    assert "own text was left out" in content.notes[0]


def test_a_space_after_a_header_leaves_no_part_undecoded(read_one):
    sent = mail("My CV.", cv_txt=CV.encode()).as_bytes()
    assert read_one("a.eml", sent.replace(b"base64\n", b"base64 \n")).text == CV


def test_forwarded_mail(read_one):
    outer = mail("See below.")
    outer.add_attachment(mail("My CV.", cv_txt=CV.encode()))
    assert read_one("a.eml", outer.as_bytes()).text == CV


def test_mail_with_no_readable_attachment_is_its_own_text(read_one):
    content = read_one("a.eml", mail(CV, cv_pages=b"PK").as_bytes())
    assert (content.text, content.title) == (CV, "Ivo Brandt")
    assert content.notes[0].startswith("cv.pages was left out")


@pytest.mark.parametrize("name", ["a", "J. Smith CV", "a.txt", "a.pdf", "a.doc", "a.docx", "a.csv", "a.bak"])
def test_a_file_is_read_as_what_it_is(read_all, fixture, pdf, name):
    for real in ("cv.doc", "cv.odt", "cv.rtf", "staff.xls", "application.msg"):
        assert read_all(name, fixture(real)) == read_all(real, fixture(real))
    assert read_all(name, pdf([(50, 700, 10, "Ivo Brandt")]))[0].text == "Ivo Brandt"


@pytest.mark.parametrize(
    ("name", "data", "text"),
    [
        ("a", CV, CV),
        ("a.doc", CV, CV),
        ("a.xls", "Name\tSkills\nIvo Brandt\tSewing", "Name: Ivo Brandt\nSkills: Sewing"),
        ("a.xls", "<table><tr><th>Name<th>Skills<tr><td>Ivo Brandt<td>Sewing", "Ivo Brandt\nSkills: Sewing"),
        ("a.txt", "BMW engineer", "BMW engineer"),
        ("a", "From Orléans, a binder.", "From Orléans, a binder."),
    ],
)
def test_text_under_other_names(read_one, name, data, text):
    assert read_one(name, data).text == text


def test_a_presentation_is_named_as_one(refusal, zipped):
    assert ".pptx files are not" in refusal("a.docx", zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}))
