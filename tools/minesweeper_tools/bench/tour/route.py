"""Where the tour goes. Each leg starts and ends on the board, and checks what it reaches."""

from collections.abc import Callable

from minesweeper.app.groups import groups_of_screens
from minesweeper.core.game import LOST, READY, RUNNING, WON
from minesweeper_sim.chips.touch import ZEROS, Touch
from minesweeper_sim.player import calibration_strokes, perform
from minesweeper_tools.bench.tour.saves import HARDEST_GAME, HARDEST_OPENED, LONG_GAME
from minesweeper_tools.bench.tour.tourist import MIDDLE, MINE, SAFE_CELL, Tourist

_ALL = set(groups_of_screens())
AT_POWER_ON = {"problems", "sent"}
IN_EVERY_LAP = _ALL - AT_POWER_ON - {"crash"}  # which would end the program

_SAVED_MS = 2500  # by then the game is on the flash, and the verdict of a loss is showing
_WAYS_BACK = ("Back", "Resume", "Back to the board", "Keep playing", "Keep them", "Cancel")


def power_on(tourist: Tourist) -> None:
    tourist.expect_screen("problems")
    tourist.stroke(((100, 100),), 70)
    _calibrate(tourist)
    tourist.expect_screen("sent")
    tourist.press("Play it")


def play_with_hints(tourist: Tourist) -> None:
    """A ranked game that needs no guess, to a win; and another, with a flag and a hint."""
    _new_game(tourist, "Boards that need no guess", "Beginner")
    while tourist.sight.state <= RUNNING:
        tourist.dig(SAFE_CELL)
    tourist.expect(tourist.sight.state == WON, "a win")
    tourist.wait(_SAVED_MS)
    _new_game(tourist, "Boards that need no guess", "Intermediate")
    tourist.dig(SAFE_CELL)
    tourist.reach(MINE)
    tourist.hold(MINE)
    tourist.expect(tourist.sight.flags == 1, "a flag")
    _hint(tourist)


def long_review(tourist: Tourist) -> None:
    """Through a lost expert game: its mistakes, steps back and on, and then Play on."""
    _open(tourist, "History", LONG_GAME, "Review the moves")
    tourist.expect_screen("review")
    tourist.expect(tourist.sight.digs > 150 and tourist.sight.dig > 0, "a long game's last mistake")
    tourist.press("Later")
    for _ in range(5):
        tourist.press("Mistake >")
        tourist.expect(tourist.sight.steps > 1, "a mistake with its proof")
    for label in ("Later", "Earlier", "Earlier", "Later"):
        _step(tourist, tourist.press, label)
    for way, label in (
        (tourist.hold, "Later"),
        (tourist.press, "Earlier"),
        (tourist.hold, "Earlier"),
    ):
        _step(tourist, way, label)
    tourist.press("Play on")
    tourist.press_any("Abandon")
    tourist.expect_screen("board")


def hardest_position(tourist: Tourist) -> None:
    _open(tourist, "History", HARDEST_GAME, "Review the moves")
    tourist.press("Play on")
    tourist.press_any("Abandon")
    tourist.expect_screen("board")
    tourist.expect(tourist.sight.opened == HARDEST_OPENED, "the hardest position")
    _hint(tourist)
    _odds(tourist)
    _hint(tourist)
    tourist.wait(_SAVED_MS)


def largest_board(tourist: Tourist) -> None:
    """A 30x30 game to a loss, away from the result and back to it; then another to a win."""
    _new_30x30(tourist, mines_share=0.2)
    for _ in range(3):
        tourist.dig(SAFE_CELL)
    x, y = tourist.find(MIDDLE)
    tourist.drag((x, y), (x - 50, y - 30))
    tourist.press("Map", MIDDLE)
    for _ in range(4):
        tourist.press("Zoom")
    _odds(tourist)
    tourist.dig(SAFE_CELL)
    _hint(tourist)
    tourist.dig(MINE)
    _leave_the_result_and_return(tourist, LOST)
    tourist.press("Take back")
    tourist.expect(tourist.sight.state == RUNNING, "the loss taken back")
    _new_30x30(tourist, mines_share=0)
    while tourist.sight.state <= RUNNING:
        tourist.dig(SAFE_CELL)
    _leave_the_result_and_return(tourist, WON)


def slow_deal(tourist: Tourist) -> None:
    """With so many mines, the dealer finds no board that needs no guess."""
    _open(tourist, "New game", "Boards that need no guess")
    back_to_the_board(tourist)
    _new_30x30(tourist, mines_share=0.6)
    tourist.press(SAFE_CELL)
    tourist.expect_screen("dealing")
    tourist.press("Cancel")
    _new_game(tourist, "Boards that need no guess", "Beginner")


def pages(tourist: Tourist) -> None:
    """Every page of every entry in the menu, and what lies behind the settings."""
    _open(tourist)
    known = {*_WAYS_BACK, "New game", "Off"}
    for entry in [label for label in tourist.sight.places if label not in known]:
        tourist.press(entry)
        for _ in range(12 if entry == "How to play" else 2):
            tourist.press_any("Next page")
        tourist.press("Back")
    tourist.press("Settings", "Diagnostics", "Back", "Reset", "Keep them", "Set up screen")
    _calibrate(tourist)
    touch = tourist.board.touch
    assert isinstance(touch, Touch)
    touch.dead = ZEROS
    tourist.wait(2000)
    tourist.expect_screen("no_touch")
    touch.dead = None
    tourist.wait(2000)
    back_to_the_board(tourist)


LEGS = (play_with_hints, long_review, hardest_position, largest_board, slow_deal, pages)


def back_to_the_board(tourist: Tourist) -> None:
    for _ in range(6):
        if way := next(filter(tourist.has, _WAYS_BACK), None):
            tourist.press(way)
    tourist.expect_screen("board")


def carry_on_after_a_refusal(tourist: Tourist) -> None:
    """A clean refusal leads back to the board. Only a count of mistakes leaves its page open."""
    if tourist.sight.screen in ("figures", "records"):
        back_to_the_board(tourist)
    tourist.expect_screen("board")
    tourist.wait(_SAVED_MS)


def _calibrate(tourist: Tourist) -> None:
    tourist.expect_screen("calibrate")
    panel = tourist.board.panel
    perform(tourist.board, calibration_strokes(panel.width, panel.height))
    tourist.look()


def _open(tourist: Tourist, *labels: str) -> None:
    """From the board, by way of the menu."""
    tourist.press("Pause" if tourist.has("Pause") else "Menu")
    tourist.expect_screen("menu")
    tourist.press(*labels)


def _new_game(tourist: Tourist, *labels: str) -> None:
    _open(tourist, "New game", *labels)
    tourist.press_any("Abandon")
    tourist.expect(tourist.sight.screen == "board" and tourist.sight.state == READY, "a new board")


def _new_30x30(tourist: Tourist, mines_share: float) -> None:
    _open(tourist, "New game", "Custom")
    for name, share in (("Width", 1), ("Height", 1), ("Mines", mines_share)):
        (left, y), (right, _) = tourist.find(f"{name} -"), tourist.find(f"{name} +")
        if share in (0, 1):
            tourist.drag(((left + right) / 2, y), (right if share else left, y))
        else:  # the track is shorter than the way from one button to the other
            tourist.stroke((((left + right) / 2 + (share - 0.5) * 0.7 * (right - left), y),), 70)
    tourist.press("Start")
    tourist.press_any("Abandon")
    tourist.expect((tourist.sight.width, tourist.sight.height) == (30, 30), "a 30x30 board")


def _hint(tourist: Tourist) -> None:
    tourist.press("Hint")
    tourist.press_any("Show a hint")
    tourist.expect(tourist.sight.advice and tourist.sight.steps, "a hint")


def _odds(tourist: Tourist) -> None:
    tourist.press("Odds")
    tourist.press_any("Show the odds")
    tourist.expect(tourist.sight.odds, "the odds")


def _step(tourist: Tourist, way: Callable[[str], None], label: str) -> None:
    before = tourist.sight
    way(label)
    moved = (tourist.sight.dig - before.dig) * (1 if label == "Later" else -1)
    tourist.expect(moved > 0 or (before.dig == before.digs and label == "Later"), "a step")


def _leave_the_result_and_return(tourist: Tourist, state: int) -> None:
    tourist.wait(_SAVED_MS)
    tourist.expect(tourist.sight.state == state, "the game's end")
    tourist.press("Review")
    tourist.press_any("Review the moves")
    tourist.expect_screen("review")
    tourist.press("Later", "Later", "Earlier")
    back_to_the_board(tourist)
    _open(tourist, "History")
    back_to_the_board(tourist)
    tourist.expect((tourist.sight.state, tourist.sight.width) == (state, 30), "the result again")
