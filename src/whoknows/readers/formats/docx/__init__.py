"""Word documents and templates."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.formats.docx.body import Walker
from whoknows.readers.formats.docx.styles import Styles, switch
from whoknows.readers.markup.archive import open_archive, parse_member
from whoknows.readers.markup.xml import Element, attribute, text_of
from whoknows.readers.members import read_member
from whoknows.readers.text.lines import Line, compose, lines_in, once_each
from whoknows.readers.text.metadata import saved_on
from whoknows.readers.text.runs import Style
from whoknows.readers.text.visibility import WHITE, Backdrop, Colour, hex_colour


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    with open_archive(stream, options) as archive:
        package = _Package(archive, options)
        header_parts, footer_parts = package.margins("header"), package.margins("footer")
        page = Style(backdrop=_page_colour([package.document, *header_parts, *footer_parts]))
        walker = Walker(Styles(package.part("word/styles.xml")), package.imported, options)
        main_parts = [package.document, package.part("word/footnotes.xml"), package.part("word/endnotes.xml")]
        headers = once_each(line for part in header_parts for line in walker.lines(part, page))
        body = [line for part in main_parts for line in walker.lines(part, page)]
        footers = once_each((line for part in footer_parts for line in walker.lines(part, page)), headers + body)
        core = package.part("docProps/core.xml")
    title, *dates = (text_of(core.find(f"{{*}}{name}")) for name in ("title", "modified", "created"))
    content = compose([*headers, *body, Line(""), *footers], title=title)
    yield replace(content, saved=saved_on(*dates), notes=(*content.notes, *package.notes))


class _Package:
    """The parts of a document. `notes` are those of the files that it embeds."""

    def __init__(self, archive: ZipFile, options: ReadOptions) -> None:
        self._archive, self._options = archive, options
        main = min((name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)), default=None)
        if main is None:
            raise BadZipFile("It is some other kind of archive.")
        self.document = self.part(main)
        self.notes: list[str] = []
        self._targets = {
            attribute(link, "Id"): posixpath.normpath(posixpath.join("/word", attribute(link, "Target")))[1:]
            for link in self.part(f"word/_rels/{posixpath.basename(main)}.rels")
        }

    def part(self, name: str) -> Element:
        return parse_member(self._archive, name, self._options)

    def margins(self, kind: str) -> list[Element]:
        """The headers or footers that a page shows. Word keeps others, which may be left from someone else's CV."""
        has_even_pages = switch(self.part("word/settings.xml"), "evenAndOddHeaders")
        ids: dict[str, str] = {}
        shown = []
        for section in self.document.iter("{*}sectPr"):
            # A section that names none has those of the section before.
            ids |= {
                attribute(each, "type"): attribute(each, "id") for each in section.iterfind(f"{{*}}{kind}Reference")
            }
            in_use = {"first": switch(section, "titlePg"), "default": True, "even": has_even_pages}
            shown += [self._targets.get(ids[page], "") for page in in_use if in_use[page] and page in ids]
        return [self.part(name) for name in dict.fromkeys(shown)]

    def imported(self, link: str) -> list[Line]:
        name = self._targets.pop(link, "")
        if name not in self._archive.NameToInfo:
            return []
        inner = replace(self._options, max_unpacked_bytes=self._options.max_unpacked_bytes // (len(self._targets) + 1))
        contents = list(read_member(posixpath.basename(name), self._archive.read(name), None, 1, inner))
        self.notes += [note for content in contents for note in content.notes]
        return [line for content in contents for line in lines_in(content)]


def _page_colour(parts: list[Element]) -> Colour | Backdrop:
    """Where a floating shape or picture lies is known only once the pages are laid out."""
    for part in parts:
        is_behind = (attribute(anchor, "behindDoc") in ("1", "true") for anchor in part.iter("{*}anchor"))
        is_old_shape = ("z-index:-" in attribute(shape, "style") for old in part.iter("{*}pict") for shape in old)
        if any(is_behind) or any(is_old_shape):
            return Backdrop.UNKNOWN
    background = parts[0].find("{*}background")
    return WHITE if background is None else hex_colour(attribute(background, "color")) or WHITE
