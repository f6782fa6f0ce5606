"""What a file is, by its first bytes and not by its name."""

import re
import zipfile
from typing import BinaryIO

_HEAD = 2048
# Mail has no signature, and the library takes any text that begins with "From" for it.
_MAIL = re.compile(rb"(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+)*?(?:MIME-Version|Received|Message-ID):", re.IGNORECASE)
_SIGNED = (".pdf", ".rtf", ".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".webp", ".vcf", ".html")
# Office formats share two containers, and differ by the part that holds their content.
_ZIP_PARTS = {"word/": ".docx", "xl/": ".xlsx", "ppt/": ".pptx", "content.xml": ".odt"}
_COMPOUND_PARTS = {"WordDocument": ".doc", "Workbook": ".xls", "Book": ".xls", "__properties_version1.0": ".msg"}


def true_suffix(stream: BinaryIO) -> str | None:
    """The usual suffix of what the stream holds, or None if it has no signature, as plain text has none."""
    import puremagic

    stream.seek(0)
    head = stream.read(_HEAD).removeprefix(b"\xef\xbb\xbf").lstrip()
    if _MAIL.match(head):
        return ".eml"
    try:
        suffixes = [match.extension for match in puremagic.magic_string(head)]
    except (puremagic.PureError, ValueError):
        return None
    if head.startswith(b"PK") and zipfile.is_zipfile(stream):
        names = zipfile.ZipFile(stream).namelist()
        is_package = not {"[Content_Types].xml", "mimetype"}.isdisjoint(names)
        parts = (suffix for part, suffix in _ZIP_PARTS.items() if any(name.startswith(part) for name in names))
        return next(parts, ".zip") if is_package else ".zip"
    if ".doc" in suffixes and (suffix := _compound_suffix(stream)):
        return suffix
    return next((suffix.replace(".jfif", ".jpg") for suffix in suffixes if suffix in _SIGNED), None)


def _compound_suffix(stream: BinaryIO) -> str | None:
    import olefile

    try:
        container = olefile.OleFileIO(stream)
    except OSError:
        return None
    return next((suffix for part, suffix in _COMPOUND_PARTS.items() if container.exists(part)), None)
