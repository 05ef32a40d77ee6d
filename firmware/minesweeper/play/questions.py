"""What every front end asks before it does something that the player cannot undo."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session

HINT = const("a hint")
ODDS = const("the odds")


def before_help(session: "Session", what: str) -> "tuple[str, str]":
    """The question, and what a yes costs. Ask it before HINT or ODDS if `session.is_ranked()`."""
    return f"Show {what}?", "This game will then set no record" + _streak_ending(session)


def cost_of_leaving(session: "Session") -> str:
    """For the question that comes before a game under way is given up."""
    if not session.is_ranked():
        return "You cannot go back to it."
    return "It will count as a loss" + _streak_ending(session)


def _streak_ending(session: "Session") -> str:
    wins = session.records.streak(session.game) if session.records else 0
    return f", and your streak of {wins} win{'s' * (wins > 1)} will end." if wins else "."
