"""The errors that users see without a traceback."""


class GistlineError(Exception):
    """Something the user can put right. The message is one line: the cause, then what to do."""


class ModelError(GistlineError):
    """A trained file cannot be fetched, read or written. No article or story is to blame."""


def first_line(error: BaseException) -> str:
    """A library's message without the details that follow it, which may quote a statement or a text."""
    return str(error).strip().partition("\n")[0]
