"""The one error that users see without a traceback."""


class GistlineError(Exception):
    """Something the user can put right. The message is one line: the cause, then what to do."""
