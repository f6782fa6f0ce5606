"""Email as MIME, which is also how a web page is saved in one file."""

import email.policy
from collections.abc import Iterator
from email.message import EmailMessage
from typing import Any, BinaryIO

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.mail import Mail, mail_contents

_ENCODING = "Content-Transfer-Encoding"


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    source = stream.read().removeprefix(b"\xef\xbb\xbf").lstrip()
    message = email.message_from_bytes(source, EmailMessage, policy=email.policy.default)
    for part in message.walk():
        # With a space after its encoding's name, the standard library would hand a part over undecoded.
        if encoding := part[_ENCODING]:
            part.replace_header(_ENCODING, encoding.strip())
    body: Any = message.get_body(("html", "plain"))
    sent = getattr(message["date"], "datetime", None)
    mail = Mail(
        sender=str(message["from"] or ""),
        sent=sent.date() if sent else None,
        body=_text(body) if body is not None else "",
        is_html=body is not None and body.get_content_subtype() == "html",
        attachments=list(_attachments(message, body)),
    )
    return mail_contents(mail, options)


def _text(part: Any) -> str:
    data: bytes = part.get_payload(decode=True)
    try:
        return data.decode(part.get_content_charset("utf-8"), "replace")
    except LookupError:
        return data.decode("utf-8", "replace")


def _attachments(part: Any, body: Any) -> Iterator[tuple[str, bytes]]:
    if part.get_content_type() == "message/rfc822":
        yield part.get_filename() or "forwarded.eml", part.get_content().as_bytes()
    elif part.is_multipart():
        for inner in part.iter_parts():
            yield from _attachments(inner, body)
    elif part is not body and (part.get_filename() or part.is_attachment()):
        is_decoration = part.get_content_maintype() == "image" and part["content-id"] and not part.is_attachment()
        if not is_decoration:
            yield part.get_filename() or "attachment", part.get_payload(decode=True) or b""
