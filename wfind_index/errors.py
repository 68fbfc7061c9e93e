"""Every error that a user can cause. The message names the cause and, where there is one, the remedy."""


class WfindError(Exception):
    """The base of every error this package raises on purpose."""


class UsageError(WfindError):
    """A wrong option, expression or setting."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position  # of the argument at fault, in the list that was parsed


class LimitError(WfindError):
    """Input past a stated limit."""


class StoreError(WfindError):
    """An index that cannot be opened, read or written."""


class MissingIndexError(StoreError):
    """No index of that name exists."""


class BusyError(StoreError):
    """Another command is writing to the index."""


class MissingDocumentError(WfindError):
    """The index holds no such document."""


class FetchError(WfindError):
    """Something a command cannot do without could not be fetched."""


class WfindWarning(UserWarning):
    """What a command would say on standard error, where a result has no place for it."""


class HistoryWarning(WfindWarning):
    """The history that was kept does not reach back to the time that was asked for."""


class CancelledError(WfindError):
    """The caller no longer wants the answer."""


class SkippedIndexWarning(WfindWarning):
    """One of several indexes could not be used, and the others went on without it."""
