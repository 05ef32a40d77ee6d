"""The one error that host code shows without a traceback."""


class UserError(Exception):
    """Something the user can put right. The message says what is wrong and what to do."""
