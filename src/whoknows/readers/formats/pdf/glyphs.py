"""The characters of a PDF page, with their place and type. Callers hold the package's lock."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

# Left, bottom, right and top, as the file gives them.
Box = tuple[float, float, float, float]

_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|bx\d|-medi$|-bd", re.IGNORECASE)
_ITALIC_FONT = re.compile(rb"ital|obli|ti\d|-\w*it$", re.IGNORECASE)
_ICON_FONT = re.compile(rb"awesome|icon|picto|ding|icomoon|entypo|marvosym", re.IGNORECASE)
_FORCE_BOLD, _ITALIC = 1 << 18, 1 << 6
_HYPHEN_CODES = (0x2, 0xAD, 0xFFFE)
# A font of pictures may put them in the place of letters. Cleaning drops this character.
_ICON = "\ue000"
_NAME_BYTES = 128
_SAMPLES = 40
# Their ink reaches over their neighbours, and over a space.
_OVERHANGING = "fj"
# As a share of the type size. Any wider gap may be a space.
_TOUCHING = 0.03


class Type(NamedTuple):
    """`turns` counts the quarter turns, anticlockwise, of the line of text."""

    size: float
    bold: bool
    italic: bool
    turns: int
    colour: tuple[int, int, int]
    is_inked: bool
    is_pictorial: bool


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
    rectangle = pdfium.FS_RECTF()
    cluster: Cluster | None = None
    after_space = False
    last_box: Box | None = None
    for place in range(pdfium.FPDFText_CountChars(text_page)):
        code = pdfium.FPDFText_GetUnicode(text_page, place)
        character = "-" if code in _HYPHEN_CODES else chr(min(code, 0x10FFFF))
        if character.isspace():
            after_space = after_space or pdfium.FPDFText_IsGenerated(text_page, place) != 1
            continue
        pdfium.FPDFText_GetLooseCharBox(text_page, place, rectangle)
        box = rectangle.left, rectangle.bottom, rectangle.right, rectangle.top
        is_ligature, last_box = box == last_box, box
        if cluster is not None and not after_space and not cluster.type.is_pictorial:
            left, top, right, bottom = turned(box, cluster.type.turns)
            if character in _OVERHANGING and not is_ligature:
                left, right = _without_overhang(text_page, place, cluster.type, left, right)
            gap, size = left - cluster.right, cluster.type.size
            if is_ligature or (-size / 2 < gap < _TOUCHING * size and top < cluster.baseline - size / 4 < bottom):
                cluster.text += character
                cluster.right = max(right, cluster.right)
                cluster.gaps.append(gap)
                continue
        if cluster is not None:
            yield cluster
        cluster, after_space = _first_glyph(text_page, place, character, box, after_space), False
    if cluster is not None:
        yield cluster


def _first_glyph(text_page: Any, place: int, character: str, box: Box, after_space: bool) -> Cluster:
    type_ = _type_at(text_page, place, box)
    left, _, right, _ = turned(box, type_.turns)
    if character in _OVERHANGING:
        left, right = _without_overhang(text_page, place, type_, left, right)
    if type_.is_pictorial and character.isalnum():
        character = _ICON
    return Cluster(character, left, right, _origin(text_page, place, type_.turns)[1], type_, place, after_space, [])


def _origin(text_page: Any, place: int, turns: int) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(text_page, place, x, y)
    return turned((x.value, y.value, x.value, y.value), turns)[:2]


def _without_overhang(text_page: Any, place: int, type_: Type, left: float, right: float) -> tuple[float, float]:
    start, width = _origin(text_page, place, type_.turns)[0], ctypes.c_float()
    font = pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(text_page, place))
    pdfium.FPDFFont_GetGlyphWidth(font, pdfium.FPDFText_GetUnicode(text_page, place), type_.size, width)
    end = start + width.value
    return max(left, min(start, right)), end if right - type_.size / 5 < end < right else right


def _type_at(text_page: Any, place: int, box: Box) -> Type:
    matrix, name, flags = pdfium.FS_MATRIX(), ctypes.create_string_buffer(_NAME_BYTES), ctypes.c_int()
    pdfium.FPDFText_GetMatrix(text_page, place, matrix)
    pdfium.FPDFText_GetFontInfo(text_page, place, name, _NAME_BYTES, flags)
    # Many writers use a font of size 1 and scale it, and some draw a font of their own at any scale.
    scale = pdfium.FPDFText_GetFontSize(text_page, place)
    size = abs(scale) * math.hypot(matrix.c, matrix.d)
    turns = round(math.atan2(matrix.b * scale, matrix.a * scale) / (math.pi / 2)) % 4 if math.isfinite(size) else 0
    _, top, _, bottom = turned(box, turns)
    if not size > (bottom - top) / 4:
        size = bottom - top
    mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text_page, place))
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(255)
    is_outlined = mode == pdfium.FPDF_TEXTRENDERMODE_STROKE
    colour_at = pdfium.FPDFText_GetStrokeColor if is_outlined else pdfium.FPDFText_GetFillColor
    colour_at(text_page, place, red, green, blue, alpha)
    is_thickened = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE or bool(flags.value & _FORCE_BOLD)
    is_slanted = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 0.1 * (matrix.a**2 + matrix.b**2)
    return Type(
        size=max(round(size, 1), 0.1),
        bold=is_thickened or _BOLD_FONT.search(name.value) is not None,
        italic=is_slanted or bool(flags.value & _ITALIC) or _ITALIC_FONT.search(name.value) is not None,
        turns=turns,
        colour=(red.value, green.value, blue.value),
        is_inked=mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE and alpha.value > 12,
        is_pictorial=_ICON_FONT.search(name.value) is not None,
    )
