"""Markdown, with YAML or TOML front matter."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from markdown_it import MarkdownIt
from markdown_it.token import Token

from whoknows.errors import UnreadableError
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.markup.css import apply_styles
from whoknows.readers.markup.html_text import parse_html, visible_lines
from whoknows.readers.records.nested import Tree, nested_record
from whoknows.readers.text.cleaning import INLINE_TAGS, clean
from whoknows.readers.text.decoding import decode
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.wrapping import continuations, joint

_FRONT_MATTER = re.compile(r"\s*+(---|\+\+\+)[ \t]*+\n(.*?)^(?:\1|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)
_KNOWN_TAG = re.compile(rf"<!--|</?(?:{INLINE_TAGS}|br|p|div|ul|ol|li|h[1-6])[\s/>]", re.IGNORECASE)
_LONG_BLANK = re.compile(r"[ \t]{200,}")
# The parser drops whatever lies deeper than this, and its time on unclosed brackets grows with it.
_DEEPEST = 30


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    front_matter, body = _split_front_matter(decode(stream), options)
    profile = nested_record(front_matter, options, is_front_matter=True)
    root = parse_html(_as_html(body), options)
    hidden = Line("", hides_text=apply_styles(root))
    lines = visible_lines(root, options)
    title = front_matter.get("title")
    # Sections go last, or the body would seem to belong to the final one.
    yield compose(
        [*profile.record.lines, hidden, *lines, *profile.sections],
        names=profile.record.names,
        title=title if isinstance(title, str) else "",
    )


def _split_front_matter(text: str, options: ReadOptions) -> tuple[Tree, str]:
    match = _FRONT_MATTER.match(text)
    if match is None:
        return {}, text
    from whoknows.readers.markup.yaml_loading import InvalidYamlError, load_yaml

    fence, source = match.groups()
    try:
        tree = tomllib.loads(source) if fence == "+++" else next(load_yaml(source, options), {})
    except (InvalidYamlError, tomllib.TOMLDecodeError):
        tree = None
    # What does not parse as fields is still text.
    return (tree, text[match.end() :]) if isinstance(tree, dict) else ({}, f"{source}\n{text[match.end() :]}")


def _as_html(body: str) -> str:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    tokens = parser.parse(_LONG_BLANK.sub(" " * 200, body))
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise UnreadableError("its lists or quotes are nested too deeply; flatten them")
    paragraphs = [token.children for token in tokens if token.children]
    for token in (token for paragraph in paragraphs for token in paragraph):
        if token.type == "html_inline" and not _KNOWN_TAG.match(token.content):
            token.type = "text"  # Such as the second half of "List<String>".
    _settle_line_breaks(paragraphs)
    return str(parser.renderer.render(tokens, parser.options, {}))


def _settle_line_breaks(paragraphs: Sequence[Sequence[Token]]) -> None:
    """Markdown joins all the lines of a paragraph, but people put a name or field on its own line and mean it."""
    lines: list[list[str]] = []
    breaks: dict[int, Token] = {}
    for paragraph in paragraphs:
        lines.append([])
        for token in paragraph:
            if token.type in ("softbreak", "hardbreak"):
                breaks[len(lines)] = token
                lines.append([])
            elif token.type in ("text", "code_inline"):
                lines[-1].append(token.content)
    texts = [clean("".join(parts)) for parts in lines]
    carries_on = continuations(texts)
    for at, token in breaks.items():
        if token.type == "softbreak" and carries_on[at]:
            token.type, token.content = "text", joint(texts[at - 1])
        else:
            token.type = "hardbreak"
