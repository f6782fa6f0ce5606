"""Reads a posted form in memory. Starlette's own reader would accept files, and spool them to disk."""

from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import Depends, Request
from starlette.datastructures import ImmutableMultiDict


async def _fields(request: Request) -> ImmutableMultiDict[str, str]:
    pairs = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    # Browsers send every line break as CR LF.
    return ImmutableMultiDict([(name, value.replace("\r\n", "\n")) for name, value in pairs])


Form = Annotated[ImmutableMultiDict[str, str], Depends(_fields)]
