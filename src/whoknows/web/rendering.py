"""HTML from the templates. They escape every value, so text from documents and questions stays text."""

from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from whoknows.answers.markdown import location
from whoknows.web.wording import counted, sync_outcome


def marked(text: str, spans: Iterable[tuple[int, int]]) -> Markup:
    """A text with some spans highlighted."""
    pieces, position = [], 0
    for start, end in sorted(spans):
        pieces.append(Markup("{}<mark>{}</mark>").format(text[position:start], text[start:end]))
        position = end
    return Markup().join([*pieces, text[position:]])


_templates = Environment(
    loader=PackageLoader("whoknows.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"counted": counted, "location": location, "outcome": sync_outcome, "number": "{:,}".format}


def render(template: str, **values: object) -> str:
    """Fills `templates/<template>.html`."""
    html = _templates.get_template(f"{template}.html").render(values)
    # Gradio translates any value that holds this marker. As an entity it shows the same.
    return html.strip().replace("__i18n__", "&#95;_i18n__")
