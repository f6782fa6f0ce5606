"""Every expected failure. A message says what failed, on which path, and what to do."""


class Error(Exception):
    """The root of all expected failures."""


class NoIndexError(Error):
    """Nothing has been indexed in the index folder."""


class BusyError(Error):
    """Another process is writing to the index."""


class UnknownError(Error):
    """The index has no such person or document."""


class InvalidError(Error):
    """An argument, a setting or a conversation context is malformed."""


class ModelError(Error):
    """A model could not be downloaded or loaded."""


class UnreadableError(Error):
    """One file cannot be read. A sync reports the message as that file's reason and goes on."""
