"""The exceptions. The native module raises them too."""


class Error(Exception):
    """The base of every exception of this package."""


class InputError(Error, ValueError):
    """Bad input. The message names the place and the cause."""


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type. It is caught as either of its bases."""


class LimitError(Error):
    """A limit of time or memory was reached with no answer.

    `lower_bound` and `upper_bound` are what is known of a cop number, and `memory_needed` is the estimate, in bytes,
    for a table that did not fit. Each may be None.
    """

    def __init__(
        self,
        message: str,
        lower_bound: int | None = None,
        upper_bound: int | None = None,
        memory_needed: int | None = None,
    ) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound
        self.upper_bound = upper_bound
        self.memory_needed = memory_needed
