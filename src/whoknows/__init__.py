"""Ask who knows what in a folder of profiles, and get everyone who fits, with exact quotes."""

from whoknows.assistant import Assistant
from whoknows.errors import BusyError, Error, InvalidError, ModelError, NoIndexError, UnknownError
from whoknows.settings import Settings
from whoknows.types import (
    Answer,
    CitedFact,
    Document,
    Facets,
    Filter,
    ForgetReport,
    IndexStatus,
    Match,
    PeoplePage,
    Person,
    Profile,
    Progress,
    Quote,
    Row,
    Skipped,
    SyncReport,
    Tally,
)

__all__ = [
    "Answer",
    "Assistant",
    "BusyError",
    "CitedFact",
    "Document",
    "Error",
    "Facets",
    "Filter",
    "ForgetReport",
    "IndexStatus",
    "InvalidError",
    "Match",
    "ModelError",
    "NoIndexError",
    "PeoplePage",
    "Person",
    "Profile",
    "Progress",
    "Quote",
    "Row",
    "Settings",
    "Skipped",
    "SyncReport",
    "Tally",
    "UnknownError",
]
