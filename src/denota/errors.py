"""The errors that denota raises on purpose."""


class InputError(ValueError):
    """Bad input or usage. The message is one line that names the file, the place and the cause."""
