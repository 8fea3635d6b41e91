"""What effortcast raises and warns of. Each message says where, what, and what to do."""


class EffortcastError(Exception):
    """The base of every error."""


class InputError(EffortcastError, ValueError):
    """The data cannot be used as it is."""


class UsageError(EffortcastError, ValueError):
    """An option or a setting makes no sense."""


class AccessError(EffortcastError, OSError):
    """A file could not be read or written."""


class FitError(EffortcastError, RuntimeError):
    """A learner could not be fitted."""


class EffortcastWarning(UserWarning):
    """The result may not be what you want."""


class EffortcastNote(EffortcastWarning):
    """Says what was done, such as which rows were left out. Filter this class to see only the doubts."""
