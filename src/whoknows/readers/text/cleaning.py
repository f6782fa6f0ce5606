"""Normalises the characters of a line."""

import html
import re
import unicodedata

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|"  # A terminal's colour code.
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\uf8ff\ufeff\ufffc\ufffe\uffff\U000e0000-\U0010ffff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BULLET = re.compile(r"(?:[•●○◦▪▫■□‣⁃∙·➢➤►▶✓✔❖◆❑➔⦁\uf076\uf0a7\uf0a8\uf0b7\uf0d8\uf0fc]\s*|[-–*]\s+)")

_BLOCK_TAGS = "p|div|br|hr|ul|ol|li|h[1-6]|blockquote|pre|table|tbody|thead|tr|dl|dt|dd|section|html|body"
INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|code|small|big|sub|sup|mark|abbr|img|td|th|center|kbd|del|ins|o:p"
# Only real tag names count, so that "List<String>" and "<ana@example.org>" survive.
_TAG = re.compile(rf"<(/?)(?:({_BLOCK_TAGS})|({INLINE_TAGS}))(?:\s[^<>]*+)?/?>", re.IGNORECASE)
_SCRIPT = re.compile(r"<(script|style)\b[^<>]*+>[^<]*+</\1>|<!--[^<>]*+>", re.IGNORECASE)
# A name typed as "A N N   L E E": only the wider gaps part its words.
_LETTER_SPACED = re.compile(r"(?:[^\W\d_] ){2,}+(?: ++(?:[^\W\d_](?: |$))++)++")
_ENTITY = re.compile(r"&#?\w{1,30};")


def clean(line: str) -> str:
    """One line in NFC, with single spaces and nothing invisible."""
    if not line.isprintable():
        line = _INVISIBLE.sub("", line)
    if not line.isascii():
        line = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), line)
        line = unicodedata.normalize("NFC", line)
    if "  " in line and _LETTER_SPACED.fullmatch(line.strip()):
        line = re.sub(r"(?<=\S) (?=\S)", "", line)
    return " ".join(line.split())


def clean_lines(value: str) -> list[str]:
    """The non-empty lines of a cell or field, without any HTML that it holds."""
    if "<" in value:
        value = _TAG.sub(_tag_as_text, _SCRIPT.sub("", value))
    if "&" in value:
        value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)
    return [line for line in map(clean, value.splitlines()) if line]


def with_plain_bullet(line: str) -> str:
    """Rewrites a leading bullet glyph as "- ". Call before `clean`, which drops the bullets of symbol fonts."""
    line = line.lstrip()
    bullet = _BULLET.match(line)
    return f"- {line[bullet.end() :]}" if bullet else line


def is_bullet(text: str) -> bool:
    return _BULLET.fullmatch(f"{text} ") is not None


def _tag_as_text(tag: re.Match[str]) -> str:
    closing, block, inline = tag.groups()
    if block:
        return "\n- " if block.lower() == "li" and not closing else "\n"
    return " " if inline.lower() in ("td", "th") else ""
