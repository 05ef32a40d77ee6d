"""The sentences for the solver's advice, the same on every front end."""

from minesweeper.core.cells import FLAG, QUESTION
from minesweeper.solver import advice

_FIXED = {
    advice.MUST_GUESS: "Nothing is certain: take a guess.",
    advice.TOO_TANGLED: "Too tangled to work out in time.",
    advice.FIRST_DIG_IS_SAFE: "Dig anywhere: the first dig is always safe.",
    advice.NO_START_CELL: "This board has no start cell: any dig may hit a mine.",
    advice.GAME_OVER: "The game is over.",
    advice.MISSED_A_SAFE_CELL: "You hit a mine. This cell was provably safe.",
    advice.DUG_A_PROVEN_MINE: "You dug a provable mine.",
    advice.HAD_TO_GUESS: "You hit a mine. No safe move: you had to guess.",
    advice.TOO_TANGLED_TO_JUDGE: "You hit a mine. Too tangled to judge in time.",
}


def sentence(given: advice.Advice, faces: bytearray) -> str:
    if given.reason in _FIXED:
        return _FIXED[given.reason]
    if given.kind == advice.MINE:
        opening = "Mine"
    else:
        opening = {FLAG: "Unflag", QUESTION: "Unmark"}.get(faces[given.cell], "Safe")
    return f"{opening}: {_why(given, [faces[number] for number in given.proof])}."


def _why(given: advice.Advice, numbers: list[int]) -> str:
    reason = given.reason
    if reason == advice.ALL_MINES_FOUND:
        return "all mines are found"
    if reason == advice.COUNT_OF_MINES:
        return "the mine count proves it"
    if reason == advice.NO_LAYOUT_FITS:
        return "these numbers need one" if given.kind == advice.MINE else "no mine could fit here"
    number = numbers[0]
    if reason == advice.NUMBER_HAS_NO_CHOICE:
        return f"the {number} has no other choice"
    if reason == advice.NUMBER_CANNOT_SHARE:
        return f"the {number} can't share them all"
    if reason == advice.NUMBER_FILLS_THE_NEXT:
        fill = "mines fill" if number > 1 else "mine fills"
        return f"the {number}'s {fill} the {numbers[1]}"
    if not number:
        return "it touches a blank"
    return f"the {number} has " + ("all its mines" if number > 1 else "its mine")
