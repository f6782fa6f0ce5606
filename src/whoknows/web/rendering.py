"""HTML from the templates. They escape every value, so text from documents and questions stays text."""

import zlib
from collections.abc import Iterable, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from whoknows.answers.drafts import counted
from whoknows.answers.markdown import citations, location
from whoknows.web.chips import query_of
from whoknows.web.grids import verdict
from whoknows.web.timeline import duration, timeline, written
from whoknows.web.wording import day, first_line, for_page, one_line, sync_outcome


def marked(text: str, spans: Iterable[tuple[int, int]]) -> Markup:
    """A text with some spans highlighted."""
    pieces, position = [], 0
    for start, end in sorted(spans):
        pieces.append(Markup("{}<mark>{}</mark>").format(text[position:start], text[start:end]))
        position = end
    return Markup().join([*pieces, text[position:]])


def excerpt(text: str, spans: Sequence[tuple[int, int]], length: int) -> Markup:
    """About `length` characters of a text, in whole words, from just before its first highlighted span."""
    first, last = min(spans, default=(0, 0))
    start = 0 if last <= length else text.rfind(" ", 0, max(0, first - length // 4)) + 1
    space = text.find(" ", max(last, start + length))
    end = len(text) if space < 0 else space
    inside = [(left - start, right - start) for left, right in spans if start <= left and right <= end]
    return "… " * (start > 0) + marked(text[start:end], inside) + " …" * (end < len(text))


def checksum(text: str) -> int:
    """Lets a citation tell whether its offsets still point at its quote."""
    return zlib.crc32(text.encode(errors="replace"))


_templates = Environment(
    loader=PackageLoader("whoknows.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"counted": counted, "location": location, "outcome": sync_outcome, "number": "{:,}".format}
_templates.filters |= {"day": day, "duration": duration, "written": written, "for_page": for_page, "one_line": one_line}
_templates.filters |= {"first_line": first_line}
_templates.globals |= {"query_of": query_of, "timeline": timeline, "verdict": verdict}
_templates.globals |= {"checksum": checksum, "citations": citations, "excerpt": excerpt, "marked": marked}


def render(template: str, **values: object) -> str:
    """Fills `templates/<template>.html`."""
    html = _templates.get_template(f"{template}.html").render(values)
    # Gradio translates any value that holds this marker. As an entity it shows the same.
    return html.strip().replace("__i18n__", "&#95;_i18n__")
