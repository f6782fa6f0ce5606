import io
import zipfile
from pathlib import Path

import pytest

from whoknows.readers import ReadOptions, UnreadableError, read


@pytest.fixture(scope="session")
def read_all():
    def read_all(name, data, **options):
        stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
        return list(read(name, stream, ReadOptions(**options)))

    return read_all


@pytest.fixture(scope="session")
def read_one(read_all):
    def read_one(name, data, **options):
        (content,) = read_all(name, data, **options)
        return content

    return read_one


@pytest.fixture(scope="session")
def refusal(read_all):
    def refusal(name, data, **options):
        with pytest.raises(UnreadableError) as caught:
            read_all(name, data, **options)
        return str(caught.value)

    return refusal


@pytest.fixture(scope="session")
def headings():
    return lambda content: [(content.text[h.start : h.end], h.level) for h in content.headings]


@pytest.fixture(scope="session")
def zipped():
    def zipped(members, compression=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", compression) as archive:
            for name, text in members.items():
                archive.writestr(zipfile.ZipInfo(name), text, compression)
        return buffer.getvalue()

    return zipped


@pytest.fixture(scope="session")
def saved():
    def saved(document, **how):
        buffer = io.BytesIO()
        document.save(buffer, **how)
        return buffer.getvalue()

    return saved


@pytest.fixture(scope="session")
def pdf():
    """Makes a PDF of pages. Each is a list of (x, y, size, text) in Helvetica, and of any other operators."""

    def drawn(item):
        return item if isinstance(item, str) else "BT /F {2} Tf {0} {1} Td ({3}) Tj ET".format(*item)

    def pdf(*pages, trailer="", entries="", catalog=""):
        kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
        objects = [
            f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
            f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold/Encoding/WinAnsiEncoding>>",
        ]
        for page in pages:
            drawing = "\n".join(map(drawn, page))
            objects += [
                "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R/B 4 0 R>>>>"
                f"/Contents {len(objects) + 2} 0 R{entries}>>",
                f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
            ]
        body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, start=1))
        return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")

    return pdf


@pytest.fixture(scope="session")
def fixture():
    """Files about invented people, in formats that no library here writes."""
    return lambda name: (Path(__file__).parents[1] / "fixtures" / "formats" / name).read_bytes()


@pytest.fixture(scope="session")
def word(zipped):
    """Makes a Word file of the XML of its body, and of any other parts."""
    return lambda body, **parts: zipped(
        {"word/document.xml": f"<document><body>{body}</body></document>"}
        | {f"word/{name}.xml": source for name, source in parts.items() if name != "links"}
        | {"word/_rels/document.xml.rels": f"<Relationships>{parts.get('links', '')}</Relationships>"}
    )
