"""Imports Chroma so that only whoknows's own settings count.

Chroma builds its default settings as it is imported, from `./.env` and the environment. Any line there that happens to
share a name with one of its fields, such as `MIGRATIONS=`, would make the import fail.
"""

import threading
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic_settings import BaseSettings

from whoknows.settings import silence_telemetry

_importing = threading.Lock()


@cache
def import_chroma() -> Any:
    """The module `chromadb`."""
    silence_telemetry()
    with _importing:
        base: Any = BaseSettings
        original = base.__init__

        def without_environment(self: BaseSettings, **values: Any) -> None:
            if type(self).__module__.startswith("chromadb."):
                BaseModel.__init__(self, **values)
            else:
                original(self, **values)

        base.__init__ = without_environment
        try:
            import chromadb
        finally:
            base.__init__ = original
    return chromadb
