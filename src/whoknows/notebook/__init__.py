"""The user's own work: shortlists, saved searches and conversations. It outlasts the index."""

from whoknows.notebook.contents import Contents, Entry, KeptConversation, SavedSearch, SavedTurn, Search, Shortlist
from whoknows.notebook.keeping import Notebook
from whoknows.notebook.storage import FileStorage, MemoryStorage

__all__ = [
    "Contents",
    "Entry",
    "FileStorage",
    "KeptConversation",
    "MemoryStorage",
    "Notebook",
    "SavedSearch",
    "SavedTurn",
    "Search",
    "Shortlist",
]
