"""The shapes and pictures on a PDF page, and whether its text shows against them."""

import ctypes
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from whoknows.readers.formats.pdf import calls
from whoknows.readers.formats.pdf.glyphs import Box, Cluster, unturned
from whoknows.readers.text.visibility import LEAST_CONTRAST, SMALLEST_TYPE, WHITE, blends_in

# The sides of a drawn bullet, in points.
_SMALLEST_DOT, _LARGEST_DOT = 1.5, 7
_LARGEST_ICON, _MOST_ICONS = 20, 200
_LONGEST_SIDE = 900
_USUAL_PAGE = 800
_DEEPEST_FORM = 8
# Around visible letters, more than this share of the pixels are of another colour.
_LEAST_BACKGROUND = 0.3


@dataclass(slots=True)
class Artwork:
    """`pictured` is the share of the page under pictures, and `pixels` the size of the largest."""

    dots: list[Box] = field(default_factory=list)
    panels: list[Box] = field(default_factory=list)
    paths: int = 0
    pictured: float = 0
    pixels: tuple[int, int] = (0, 0)


def artwork_of(page: Any) -> Artwork:
    artwork, icons = Artwork(), []
    width, height = page.get_size()
    # The library's own iterator makes an object of every glyph.
    objects = map(calls.page_object, repeat(calls.address(page.raw)), range(pdfium.FPDFPage_CountObjects(page.raw)))
    kinds = enumerate(map(calls.object_type, objects))
    others = [pdfium.FPDFPage_GetObject(page.raw, at) for at, kind in kinds if kind != pdfium.FPDF_PAGEOBJ_TEXT]
    for item, box in _shapes(page, others):
        sides = box[2] - box[0], box[3] - box[1]
        artwork.paths += item.type == pdfium.FPDF_PAGEOBJ_PATH
        if item.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            artwork.pictured += sides[0] * sides[1] / (width * height)
            artwork.pixels = max(artwork.pixels, item.get_px_size(), key=lambda size: size[0] * size[1])
        if min(sides) > _LARGEST_DOT and (item.type != pdfium.FPDF_PAGEOBJ_PATH or not _is_white(item)):
            artwork.panels.append(box)
        elif min(sides) >= _SMALLEST_DOT and max(sides) <= min(_LARGEST_DOT, 1.5 * min(sides)):
            artwork.dots.append(box)
        if min(sides) >= _SMALLEST_DOT and _LARGEST_DOT < max(sides) < _LARGEST_ICON:
            icons.append(box)
    if len(icons) < _MOST_ICONS:
        artwork.dots = [dot for dot in artwork.dots if not any(_meet(dot, icon) for icon in icons)]
    return artwork


def visible(clusters: list[Cluster], page: Any, artwork: Artwork) -> list[Cluster]:
    """Without text that is tiny, off the page, or in the colour of its background. A scan's OCR layer is kept."""
    left, bottom, right, top = page.get_bbox()
    smallest = SMALLEST_TYPE * min(1, max(right - left, top - bottom) / _USUAL_PAGE)
    picture: _Picture | None = None
    kept = []
    shows_on_white = {colour: not blends_in(colour, WHITE) for colour in {cluster.type.colour for cluster in clusters}}
    for cluster in clusters:
        type_ = cluster.type
        box = unturned((cluster.left, cluster.baseline - type_.size, cluster.right, cluster.baseline), type_.turns)
        if type_.size < smallest or not _meet(box, (left, bottom, right, top)):
            continue
        has_backdrop = bool(artwork.panels) and any(_meet(box, panel) for panel in artwork.panels)
        if not type_.is_inked:
            shows = has_backdrop and artwork.pictured > 0
        elif has_backdrop:
            picture = picture or _Picture(page)
            shows = picture.contrasts(box, type_.colour)
        else:
            shows = shows_on_white[type_.colour]
        if shows:
            kept.append(cluster)
    return kept


class _Picture:
    """The page as it is seen, which settles what lies behind a word better than its shapes can."""

    def __init__(self, page: Any) -> None:
        bitmap = page.render(scale=_LONGEST_SIDE / max(page.get_size()), rev_byteorder=True)
        self._pixels = bitmap.to_numpy()[:, :, :3].astype(np.int16)
        self._to_bitmap = bitmap.get_posconv(page).to_bitmap
        bitmap.close()

    def contrasts(self, box: Box, colour: tuple[int, int, int]) -> bool:
        (left, right), (top, bottom) = map(
            sorted, zip(self._to_bitmap(*box[:2]), self._to_bitmap(*box[2:]), strict=True)
        )
        pixels = self._pixels[max(top, 0) : bottom + 1, max(left, 0) : right + 1]
        differences = np.abs(pixels - colour).max(axis=2)
        return not differences.size or bool((differences >= LEAST_CONTRAST).mean() > _LEAST_BACKGROUND)


def _shapes(page: Any, handles: list[Any], depth: int = 0) -> list[tuple[Any, Box]]:
    """Paths, pictures and shadings with their boxes, those inside forms included."""
    shapes = []
    for item in (pypdfium2.PdfObject(handle, page=page, pdf=page.pdf) for handle in handles):
        if item.type == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner = [pdfium.FPDFFormObj_GetObject(item.raw, at) for at in range(pdfium.FPDFFormObj_CountObjects(item))]
            matrix = item.get_matrix()
            shapes += [(shape, matrix.on_rect(*box)) for shape, box in _shapes(page, inner, depth + 1)]
        elif item.type != pdfium.FPDF_PAGEOBJ_TEXT:
            shapes.append((item, item.get_bounds()))
    return shapes


def _is_white(path: Any) -> bool:
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    pdfium.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    return (red.value, green.value, blue.value) == WHITE


def _meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
