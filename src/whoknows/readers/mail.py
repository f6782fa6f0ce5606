"""What an email holds about people, whichever format it was saved in."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from email.utils import parseaddr
from pathlib import PurePath

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.formats import html, plain
from whoknows.readers.members import read_member
from whoknows.readers.text.cleaning import clean

_LETTER_LEFT_OUT = "the message's own text was left out, since its sender may not be the person in the attachment"
# Alone, these are as likely to be the sender's logo, signature or card as a document.
_SIGNATURES = (".p7s", ".asc", ".ics", ".gif")
_CARDS = (".vcf", ".vcard")


@dataclass(frozen=True, slots=True)
class Mail:
    """`attachments` are names with their bytes, without the pictures that are shown within the body."""

    sender: str
    sent: date | None
    body: str
    is_html: bool
    attachments: list[tuple[str, bytes]]


def mail_contents(mail: Mail, options: ReadOptions) -> Iterator[Content]:
    """The attachments, each about its own subject. The body is a document only if none of them is one."""
    files = [(name, data) for name, data in mail.attachments if PurePath(name).suffix.lower() not in _SIGNATURES]
    documents = [(name, data) for name, data in files if PurePath(name).suffix.lower() not in _CARDS]
    total = sum(len(data) for _, data in files)
    has_document = False
    for name, data in documents or files:
        for content in read_member(name, data, mail.sent, len(data) / max(total, 1), options):
            has_document |= bool(content.text and documents)
            yield content
    if not mail.body.strip():
        return
    if has_document:
        yield Content("", notes=(_LETTER_LEFT_OUT,))
        return
    # The mark outranks any other encoding that the markup declares.
    body = io.BytesIO(mail.body.encode("utf-8-sig", "replace"))
    for content in (html if mail.is_html else plain).read(body, options):
        yield replace(content, title=content.title or clean(parseaddr(mail.sender)[0]), saved=mail.sent)
