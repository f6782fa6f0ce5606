import subprocess
import sys
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whoknows.readers import SUFFIXES, UnreadableError

QUICK = settings(derandomize=True, max_examples=40, deadline=None, database=None)
ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
TEXT_SAMPLES = {
    ".txt": "Zoë Marchand\nSkills:\tGilding",
    ".md": "---\nname: Zoë Marchand\nwork: [{name: Quire}]\n---\n# Bio\n\n- *Binds* books",
    ".html": "<h1>Zoë Marchand</h1><table><tr><td>Skills</td><td>Gilding</td></tr></table>",
    ".rtf": r"{\rtf1\ansi Zo\'eb Marchand\par}",
    ".csv": 'name,bio\nZoë Marchand,"<p>Binds, sews</p>"\n',
    ".json": '{"name": "Zoë Marchand", "work": [{"name": "Quire"}]}',
    ".jsonl": '{"name": "Zoë Marchand"}\n{"name": "Ivo Brandt"}',
    ".yaml": "- &a {name: Zoë Marchand}\n- *a",
    ".eml": "From: ivo@example.org\nContent-Type: text/html\n\n<p>Binds books</p>",
    ".vcf": "BEGIN:VCARD\nN:Marchand;Zoë\nADR:;;;Orléans\nEND:VCARD",
}


@pytest.mark.parametrize(
    ("name", "data", "options", "reason"),
    [
        ("a.txt", "", {}, "the file is empty"),
        ("a.txt", " \n\t", {}, "no text"),
        ("a.txt", bytes(range(256)), {}, "binary"),
        ("a.csv", "name,company\n", {}, "no records"),
        ("a.pages", "x", {}, "export it as .docx"),
        ("a.doc", b"\xd0\xcf\x11\xe0", {}, "truncated"),
        ("a.xyz", "x", {}, "not supported"),
        ("a.pdf", "%PDF-1.4\n1 0 obj", {}, "truncated"),
        ("a.docx", b"PK\x03\x04", {}, "truncated"),
        ("a.docx", b"\xd0\xcf\x11\xe0", {}, "encrypted"),
        ("a.json", '[{"name": "Ivo', {}, "truncated"),
        ("a.vcf", "BEGIN:VCARD\nFN:Ivo", {}, "truncated"),
        ("a.yaml", "&a [*a]", {}, "contains itself"),
        ("a.txt", "x" * 11, {"max_document_bytes": 10}, "WHOKNOWS_MAX_DOCUMENT_MB"),
        ("a.jsonl", "x" * 11, {"max_document_bytes": 10}, "WHOKNOWS_MAX_DOCUMENT_MB"),
        ("a.csv", "x" * 11, {"max_records_bytes": 10}, "WHOKNOWS_MAX_RECORDS_MB"),
        ("a.yaml", ALIASES, {}, "WHOKNOWS_MAX_UNPACKED_MB"),
        ("a.yaml", "[" * 5000, {}, "WHOKNOWS_MAX_DEPTH"),
        ("a.json", "[" * 5000, {}, "WHOKNOWS_MAX_DEPTH"),
        ("a.json", "[[[[1]]]]", {"max_depth": 3}, "WHOKNOWS_MAX_DEPTH"),
        ("a.html", "<div>" * 5000, {}, "WHOKNOWS_MAX_DEPTH"),
        ("a.md", ">" * 5000 + " x", {}, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_reasons(refusal, name, data, options, reason):
    assert reason in refusal(name, data, **options)


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.xlsx"])
def test_archive_that_unpacks_too_far(refusal, zipped, name):
    assert "WHOKNOWS_MAX_UNPACKED_MB" in refusal(name, zipped({"a": " " * 100_000}), max_unpacked_bytes=50_000)


def test_xml_entities(refusal, zipped):
    body = '<!DOCTYPE d [<!ENTITY a "aaaa">]><d><p><r><t>&a;</t></r></p></d>'
    assert "entities" in refusal("a.docx", zipped({"word/document.xml": body}))


def test_importing_loads_no_parser():
    check = "import sys, whoknows.readers; assert not {'lxml', 'pypdfium2', 'yaml', 'rapidocr'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.fixture(scope="module")
def samples(pdf, zipped, saved, fixture):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Name"])
    workbook.active.append(["Ivo Brandt"])
    return {suffix: text.encode() for suffix, text in TEXT_SAMPLES.items()} | {
        ".pdf": pdf([(50, 700, 10, "Ivo Brandt")]),
        ".docx": zipped({"word/document.xml": "<d><p><r><t>Ivo</t></r></p></d>"}, zipfile.ZIP_STORED),
        ".odt": zipped({"content.xml": "<d><body><text><p>Ivo</p></text></body></d>"}, zipfile.ZIP_STORED),
        ".xlsx": saved(workbook),
        ".zip": zipped({"a.txt": "Ivo Brandt"}, zipfile.ZIP_STORED),
        ".doc": fixture("cv.doc"),
        ".xls": fixture("staff.xls"),
        ".msg": fixture("application.msg"),
    }


def assert_clean_or_refused(read_all, suffix, data):
    try:
        contents = read_all(f"a{suffix}", data)
    except UnreadableError as error:
        assert "\n" not in str(error)
        return
    for content in contents:
        lines = content.text.split("\n")
        assert content.text and "\n\n\n" not in content.text
        assert all(line == " ".join(line.split()) for line in lines)
        assert not any(unicodedata.category(character) in ("Cc", "Co", "Cs") for character in "".join(lines))
        assert all(content.text[heading.start : heading.end] in lines for heading in content.headings)
        assert all(0 <= part.start < part.end <= len(content.text) for part in content.blocks + content.fields)


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
@settings(QUICK, max_examples=15)
@given(data=st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_arbitrary_bytes(read_all, suffix, data):
    assert_clean_or_refused(read_all, suffix, data)


@pytest.mark.parametrize("suffix", [*TEXT_SAMPLES, ".pdf", ".docx", ".odt", ".xlsx", ".zip", ".doc", ".xls", ".msg"])
@QUICK
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=4)), max_size=3))
def test_mutated_files(read_all, samples, suffix, edits):
    data = bytearray(samples[suffix])
    for share, length, replacement in edits:
        start = int(share * len(data))
        data[start : start + length] = replacement
    assert_clean_or_refused(read_all, suffix, bytes(data))
