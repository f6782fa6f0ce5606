"""Email as Outlook saves it."""

from collections.abc import Iterator
from typing import BinaryIO

from oxmsg import Message
from oxmsg.attachment import Attachment

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.mail import Mail, mail_contents
from whoknows.readers.members import left_out

# Properties of an attachment.
_SHORT_NAME, _CONTENT_ID = 0x3704, 0x3712


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    message = Message.load(stream)
    markup = message.html_body
    files = []
    for attachment in message.attachments:
        name = attachment.file_name or attachment.properties.str_prop_value(_SHORT_NAME) or "an attachment"
        if attachment.file_bytes is None:
            yield left_out(name, "it is a link or an Outlook item; save it into the folder")
        elif not _is_shown_in(markup or "", attachment):
            files.append((name, attachment.file_bytes))
    sent = message.sent_date.date() if message.sent_date else None
    yield from mail_contents(
        Mail(message.sender or "", sent, markup or message.body or "", bool(markup), files), options
    )


def _is_shown_in(markup: str, attachment: Attachment) -> bool:
    content_id = attachment.properties.str_prop_value(_CONTENT_ID)
    return bool(content_id) and f"cid:{content_id}" in markup
