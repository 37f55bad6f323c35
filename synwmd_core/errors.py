"""Errors whose message is fit to show to a user: the cause, then the remedy."""


class SynWMDError(Exception):
    """Base of every error that this package raises on purpose.

    ``str(error)`` gives the cause and then the remedy, in words that can be shown to a user. A bad text, setting or
    file raises a subclass that is also a ``ValueError``.
    """


class InputError(SynWMDError, ValueError):
    """A sentence, setting or file that cannot be used."""


class ModelError(SynWMDError):
    """A model that is missing, damaged or could not be downloaded."""


class SolverError(SynWMDError):
    """A transport problem that was not solved to optimality."""
