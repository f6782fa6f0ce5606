"""The characters of a PDF page, with their place and type. Callers hold the package's lock."""

import ctypes
import math
import re
import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from whoknows.readers.formats.pdf import calls

# Left, bottom, right and top, as the file gives them.
Box = tuple[float, float, float, float]

_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|bx\d|-medi$|-bd", re.IGNORECASE)
_ITALIC_FONT = re.compile(rb"ital|obli|ti\d|-\w*it$", re.IGNORECASE)
_ICON_FONT = re.compile(rb"awesome|icon|picto|ding|icomoon|entypo|marvosym", re.IGNORECASE)
_FORCE_BOLD, _ITALIC = 1 << 18, 1 << 6
_HYPHEN_CODES = (0x2, 0xAD, 0xFFFE)
# A font of pictures may put them in the place of letters. Cleaning drops this character.
_ICON = "\ue000"
# Google Docs puts one wherever the type changes, and sets it in the type before.
_ZERO_WIDTH_SPACE = "\u200b"
_NAME_BYTES = 128
_SAMPLES = 40
# Their ink reaches over their neighbours, and over a space.
_OVERHANGING = "fj"
# As a share of the type size. Any wider gap may be a space.
_TOUCHING = 0.03
# A file may give the text that an icon and the words after it stand for. PDFium packs it all into the icon's box.
_SQUEEZED = 0.06
_STEEPEST = 0.35
_FEWEST_OVERLAPS = 8


class Type(NamedTuple):
    """`turns` counts the quarter turns, anticlockwise, of the line of text.

    `slant` is how far an upright font has been sheared to pass for italic, as a share of its height.
    """

    size: float
    bold: bool
    italic: bool
    turns: int
    colour: tuple[int, int, int]
    is_inked: bool
    is_pictorial: bool
    slant: float


@dataclass(slots=True)
class Cluster:
    """Glyphs that touch: a word or a part of one. Its place is on the page as turned for reading it.

    `gaps` are those between its glyphs, and `after_space` is true if the file has a space before it.
    """

    text: str
    left: float
    right: float
    baseline: float
    type: Type
    drawn: int
    after_space: bool
    gaps: list[float]


def turned(box: Box, turns: int) -> Box:
    """A box as left, top, right and bottom, measured downwards on a page turned so that such text is level."""
    left, bottom, right, top = box
    if turns == 0:
        return left, -top, right, -bottom
    if turns == 1:
        return bottom, left, top, right
    return (-right, bottom, -left, top) if turns == 2 else (-top, -right, -bottom, -left)


def unturned(box: Box, turns: int) -> Box:
    left, top, right, bottom = box
    return (
        (left, -bottom, right, -top),
        (top, left, bottom, right),
        (-right, top, -left, bottom),
        (-bottom, -right, -top, -left),
    )[turns]


def main_turns(clusters: list[Cluster]) -> int:
    """The way that most of the text runs, whatever the page's own rotation says."""
    turns = Counter(cluster.type.turns for cluster in clusters[:: max(1, len(clusters) // _SAMPLES)])
    return max(turns, key=turns.__getitem__, default=0)


def clusters_of(text_page: Any) -> Iterator[Cluster]:
    """PDFium's own spaces and line ends are guesses, and often wrong, so only the file's are kept."""
    glyphs = _Glyphs(text_page)
    cluster: Cluster | None = None
    after_space = False
    last_box: Box | None = None
    for place, (character, box) in enumerate(zip(glyphs.characters, glyphs.boxes, strict=True)):
        if character == _ZERO_WIDTH_SPACE:
            continue
        if character.isspace():
            after_space = after_space or calls.is_generated(glyphs.page, place) != 1
            continue
        is_ligature, last_box = box == last_box, box
        if cluster is not None and not after_space and not (type_ := cluster.type).is_pictorial:
            left, top, right, bottom = turned(box, type_.turns)
            right -= type_.slant * (bottom - top)
            if character in _OVERHANGING and not is_ligature:
                left, right = glyphs.without_overhang(place, type_, left, right)
            gap, size = left - cluster.right, type_.size
            if is_ligature or (-size / 2 < gap < _TOUCHING * size and top < cluster.baseline - size / 4 < bottom):
                cluster.text += character
                if right > cluster.right:
                    cluster.right = right
                cluster.gaps.append(gap)
                continue
        if cluster is not None:
            yield cluster
        cluster, after_space = glyphs.cluster_from(place, after_space), False
    if cluster is not None:
        yield cluster


class _Glyphs:
    """A text page. Characters and boxes are fetched all at once, and each type is worked out once."""

    def __init__(self, text_page: Any) -> None:
        self._handle, self.page = text_page, calls.address(text_page)
        count = max(pdfium.FPDFText_CountChars(text_page), 0)
        codes = list(map(calls.character_code, repeat(self.page), range(count)))
        spelt = {code: "-" if code in _HYPHEN_CODES else chr(min(code, 0x10FFFF)) for code in set(codes)}
        self.characters = list(map(spelt.__getitem__, codes))
        self.boxes = _boxes(self.page, count)
        if _lacks_widths(self.characters, self.boxes):
            self.boxes = [_narrowed(text_page, at, self.characters[at], box) for at, box in enumerate(self.boxes)]
        self._types: dict[object, tuple[Type, float]] = {}
        self._matrix, self._colour = (ctypes.c_float * 6)(), (ctypes.c_uint * 4)()
        self._point = (ctypes.c_double * 2)()
        self._matrix_at = ctypes.addressof(self._matrix)
        self._colour_at, self._point_at = _addresses(self._colour), _addresses(self._point)

    def cluster_from(self, place: int, after_space: bool) -> Cluster:
        character, (type_, size) = self.characters[place], self._type_at(place)
        left, top, right, bottom = turned(self.boxes[place], type_.turns)
        right -= type_.slant * (bottom - top)
        # Some writers draw a font of their own at any scale.
        if not size > (bottom - top) / 4:
            type_ = type_._replace(size=_rounded(bottom - top))
        if character in _OVERHANGING:
            left, right = self.without_overhang(place, type_, left, right)
        if type_.is_pictorial and right - left < _SQUEEZED * size:
            type_ = type_._replace(is_pictorial=False)
        if type_.is_pictorial and character.isalnum():
            character = _ICON
        return Cluster(character, left, right, self._origin(place, type_.turns)[1], type_, place, after_space, [])

    def without_overhang(self, place: int, type_: Type, left: float, right: float) -> tuple[float, float]:
        start, width = self._origin(place, type_.turns)[0], ctypes.c_float()
        font = pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(self._handle, place))
        pdfium.FPDFFont_GetGlyphWidth(font, ord(self.characters[place]), type_.size, width)
        end = start + width.value
        return max(left, min(start, right)), end if right - type_.size / 5 < end < right else right

    def _origin(self, place: int, turns: int) -> Box:
        calls.write_origin(self.page, place, *self._point_at)
        x, y = self._point[:]
        return turned((x, y, x, y), turns)

    def _type_at(self, place: int) -> tuple[Type, float]:
        """The type, and its size before rounding."""
        page, colour = self.page, self._colour
        drawn = calls.text_object(page, place)
        mode, scale = calls.render_mode(drawn), calls.font_size(page, place)
        write_colour = calls.write_stroke if mode == pdfium.FPDF_TEXTRENDERMODE_STROKE else calls.write_fill
        if not write_colour(page, place, *self._colour_at):
            colour[:] = [0, 0, 0, 255]
        calls.write_matrix(page, place, self._matrix_at)
        key = (calls.font_of(drawn), mode, scale, bytes(colour), *self._matrix[:4])
        if (found := self._types.get(key)) is None:
            found = self._types[key] = self._new_type(place, mode, scale)
        return found

    def _new_type(self, place: int, mode: int, scale: float) -> tuple[Type, float]:
        name, flags = ctypes.create_string_buffer(_NAME_BYTES), ctypes.c_int()
        pdfium.FPDFText_GetFontInfo(self._handle, place, name, _NAME_BYTES, flags)
        (a, b, c, d), (red, green, blue, alpha) = self._matrix[:4], self._colour[:]
        # Many writers use a font of size 1 and scale it.
        size = abs(scale) * math.hypot(c, d)
        is_thickened = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE or bool(flags.value & _FORCE_BOLD)
        shear = abs(a * c + b * d)
        is_slanted = shear > 0.1 * (a**2 + b**2)
        type_ = Type(
            size=_rounded(size),
            bold=is_thickened or _BOLD_FONT.search(name.value) is not None,
            italic=is_slanted or bool(flags.value & _ITALIC) or _ITALIC_FONT.search(name.value) is not None,
            turns=round(math.atan2(b * scale, a * scale) / (math.pi / 2)) % 4 if math.isfinite(size) else 0,
            colour=(red, green, blue),
            is_inked=mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE and alpha > 12,
            is_pictorial=_ICON_FONT.search(name.value) is not None,
            slant=min(shear / (a**2 + b**2), _STEEPEST) if is_slanted and (a or b) else 0,
        )
        return type_, size


def _boxes(page: int, count: int) -> list[Box]:
    rectangles = (pdfium.FS_RECTF * count)()
    for _ in map(calls.write_box, repeat(page), range(count), _addresses(rectangles)):
        pass
    return [(left, bottom, right, top) for left, top, right, bottom in struct.iter_unpack("4f", bytes(rectangles))]


def _lacks_widths(characters: list[str], boxes: list[Box]) -> bool:
    """A font that states no widths gives every glyph a full square, which hides the gaps between words."""
    overlapped = (
        right - left > 0.62 * (top - bottom) and left < after[0] < left + 0.45 * (right - left)
        for character, (left, bottom, right, top), after in zip(characters, boxes, boxes[1:], strict=False)
        if character in "il"
    )
    return sum(overlapped) >= _FEWEST_OVERLAPS


def _narrowed(text_page: Any, place: int, character: str, box: Box) -> Box:
    """Leaves as much room after the ink as the font leaves before it. Digits are all of one width."""
    if character.isdigit():
        return box[0], box[1], box[0] + 0.58 * (box[2] - box[0]), box[3]
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    pdfium.FPDFText_GetCharBox(text_page, place, left, right, bottom, top)
    return box[0], box[1], min(box[2], right.value + max(left.value - box[0], 0.05 * (box[3] - box[1]))), box[3]


def _addresses(array: Any) -> range:
    """Of each item."""
    first = ctypes.addressof(array)
    return range(first, first + ctypes.sizeof(array), ctypes.sizeof(array._type_))


def _rounded(size: float) -> float:
    return max(round(size, 1), 0.1)
