import io
import zipfile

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
    """Makes a PDF of pages, each a list of (x, y, size, text) in Helvetica."""

    def pdf(*pages, trailer=""):
        kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        ]
        for page in pages:
            drawing = "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in page)
            objects += [
                "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
                f"/Contents {len(objects) + 2} 0 R>>",
                f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
            ]
        body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, start=1))
        return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")

    return pdf
