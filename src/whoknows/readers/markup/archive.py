"""Opens the zip archives that office files are, within the limits."""

from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import ReadOptions
from whoknows.readers.markup.xml import Element, check_element_nesting

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_FLAG = 0x1
_CHUNK = 1 << 16
# What a parsed tag costs in memory: a few megabytes of empty tags would otherwise take gigabytes.
_TAG_BYTES = 100


def open_archive(stream: BinaryIO, options: ReadOptions) -> ZipFile:
    """Declared sizes can be trusted, since `zipfile` stops reading a member at its declared size."""
    if stream.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
        # Office uses this one container for both.
        raise UnreadableError("it is encrypted or in a pre-2007 format; save it anew, without a password")
    archive = ZipFile(stream)
    members = archive.infolist()
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise limits.encrypted()
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise BadZipFile("Office files use no other method, and others cannot be unpacked in bounded memory.")
    limits.check_unpacked_size(sum(member.file_size for member in members), options)
    return archive


def parse_member(archive: ZipFile, name: str, options: ReadOptions) -> Element:
    """An XML member's root, or an empty element if there is no such member."""
    if name not in archive.NameToInfo:
        return etree.Element("missing")
    limits.check_document_size(archive.getinfo(name).file_size, options, "its text")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    tags = 0
    with archive.open(name) as member:
        while chunk := member.read(_CHUNK):
            if b"<!ENTITY" in chunk:
                raise UnreadableError("it declares XML entities, which no office program writes; save it again")
            tags += chunk.count(b"<")
            limits.check_unpacked_size(tags * _TAG_BYTES, options)
            try:
                parser.feed(chunk)
            except etree.XMLSyntaxError as error:
                if "depth" in str(error):
                    raise limits.too_deep(options) from error
                raise
    root = parser.close()
    check_element_nesting(root, options)
    return root
