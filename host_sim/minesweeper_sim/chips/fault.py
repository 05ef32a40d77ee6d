"""What a model raises when the firmware breaks one of a chip's rules."""


class ChipFault(BaseException):
    """Not an `Exception`, so the firmware's own error handling cannot swallow it."""
