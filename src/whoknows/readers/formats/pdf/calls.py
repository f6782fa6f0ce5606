"""The PDFium functions that are called for every glyph, bound to take plain addresses.

The library's own bindings check each pointer's type and release the interpreter lock, which costs more than the calls.
"""

from collections.abc import Callable
from ctypes import PYFUNCTYPE, c_double, c_int, c_uint, c_void_p, cast
from typing import Any

import pypdfium2.raw as pdfium


def address(pointer: Any) -> int:
    return cast(pointer, c_void_p).value or 0


def _bound(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    return PYFUNCTYPE(result, *arguments)(address(function))


# These take a text page and a character's place on it, and then the addresses to write to.
character_code = _bound(pdfium.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
is_generated = _bound(pdfium.FPDFText_IsGenerated, c_int, c_void_p, c_int)
font_size = _bound(pdfium.FPDFText_GetFontSize, c_double, c_void_p, c_int)
text_object = _bound(pdfium.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
write_box = _bound(pdfium.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
write_matrix = _bound(pdfium.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
write_origin = _bound(pdfium.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
write_fill = _bound(pdfium.FPDFText_GetFillColor, c_int, c_void_p, c_int, *[c_void_p] * 4)
write_stroke = _bound(pdfium.FPDFText_GetStrokeColor, c_int, c_void_p, c_int, *[c_void_p] * 4)

# These take one of a page's objects, of which some writers make one for each glyph.
font_of = _bound(pdfium.FPDFTextObj_GetFont, c_void_p, c_void_p)
render_mode = _bound(pdfium.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
object_type = _bound(pdfium.FPDFPageObj_GetType, c_int, c_void_p)
page_object = _bound(pdfium.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
