"""Zip archives, such as a job board's export. Nothing is unpacked to disk."""

import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.members import left_out, read_member
from whoknows.readers.text.metadata import saved_on

_ENCRYPTED_FLAG = 0x1
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    with ZipFile(stream) as archive:
        members = sorted(filter(_is_document, archive.infolist()), key=lambda member: member.filename)
        total = sum(member.file_size for member in members)
        limits.check_unpacked_size(round(total / options.archive_share), options)
        for member in members:
            if member.flag_bits & _ENCRYPTED_FLAG:
                yield left_out(member.filename, str(limits.encrypted()))
            elif member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                yield left_out(member.filename, "it is packed by an unusual method; unpack it into the folder")
            else:
                yield from _read(archive, member, member.file_size / max(total, 1), options)


def _read(archive: ZipFile, member: ZipInfo, share: float, options: ReadOptions) -> Iterator[Content]:
    try:
        with archive.open(member) as packed:
            data = packed.read(member.file_size)
    except (BadZipFile, zlib.error, EOFError):
        yield left_out(member.filename, "it is damaged; export the archive again")
        return
    dated = saved_on("{:04}-{:02}-{:02}".format(*member.date_time))
    yield from read_member(member.filename, data, dated, share, options)


def _is_document(member: ZipInfo) -> bool:
    parts = PurePosixPath(member.filename.replace("\\", "/")).parts
    is_litter = any(part in _LITTER or (part.startswith((".", "~$")) and part != "..") for part in parts)
    return not member.is_dir() and not is_litter
