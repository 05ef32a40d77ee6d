"""Makes each screen other than the board and the pause menu, and gives it the things that it uses.

This file and the screen's own are loaded when it shows, and let go when the next one does.
"""

from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const
from minesweeper.ui import routes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from minesweeper.app.display import Display
    from minesweeper.hw.hardware import Hardware
    from minesweeper.play.session import Session
    from minesweeper.store.storage import Storage
    from minesweeper.ui.screen import Screen, Stage


def about_play(
    route: int, argument: "Any", stage: "Stage", session: "Session", storage: "Storage"
) -> "Screen":
    settings = storage.settings

    def start(size: list[int]) -> None:
        settings.board = size
        session.new(*size)

    def start_after_asking(size: list[int]) -> None:
        if session.phase == RUNNING:
            stage.open(routes.ASK_TO_ABANDON, lambda: start(size))
        else:
            start(size)
            stage.open(routes.BOARD)

    if route == routes.NEW_GAME:
        from minesweeper.ui.screens.new_game import NewGame

        return NewGame(stage, settings, start_after_asking)
    if route == routes.CUSTOM:
        from minesweeper.ui.screens.custom import Custom

        return Custom(stage, settings.board, start_after_asking)
    if route == routes.DEALING:
        from minesweeper.ui.screens.dealing import Dealing

        return Dealing(stage, session)
    from minesweeper.ui.screens import confirm

    if route == routes.ASK_TO_ABANDON:
        return confirm.ask_to_abandon(stage, session, argument)
    if route == routes.ASK_TO_HELP:
        return confirm.ask_to_help(stage, "a hint", session.hint)
    if route == routes.ASK_FOR_ODDS:
        return confirm.ask_to_help(stage, "the odds", session.switch_odds)
    from minesweeper.ui.screens.sent import offer

    return offer(stage, session, storage.take_sent())


def about_past_games(
    route: int, argument: "Any", stage: "Stage", session: "Session", storage: "Storage"
) -> "Screen":
    if route == routes.RECORDS:
        from minesweeper.ui.screens.records import RecordsPage

        return RecordsPage(stage, storage.records, storage.settings.no_guess)
    if route == routes.REVIEW:  # which has no room for the history's code beside its own
        from minesweeper.play.playback import Playback
        from minesweeper.ui.screens.review import Review

        argument, saved = argument
        try:
            playback = Playback(saved.restore, saved.moves, saved.is_cut)
            return Review(stage, playback, session, storage.settings, argument)
        except ValueError:
            storage.notices.append("That game was damaged")
    from minesweeper.store.history import game_in_play

    history = storage.history()
    if route == routes.STATISTICS:
        from minesweeper.ui.screens.statistics import StatisticsPage

        return StatisticsPage(stage, history.recent(), storage.settings)
    if route == routes.FIGURES:
        from minesweeper.ui.screens.figures import FiguresPage

        kept = history.read(argument) if argument else game_in_play(session)
        if kept:
            return FiguresPage(stage, kept, argument)
    from minesweeper.ui.screens.history import HistoryPage

    return HistoryPage(stage, history, argument)


def about_the_device(
    route: int,
    argument: "Any",
    stage: "Stage",
    storage: "Storage",
    hardware: "Hardware",
    display: "Display",
    apply_settings: "Callable[[], None]",
    play_tune: "Callable[[bytes], None]",
    log: "Callable[[str], None]",
) -> "Screen":
    settings = storage.settings
    touch = hardware.touch

    def reset() -> None:
        storage.reset()
        storage.shelf().erase()
        apply_settings()

    def calibrate(terms: "tuple[int, ...]") -> None:
        storage.set_calibration((display.orientation,) + terms)
        apply_settings()

    if route == routes.HELP:
        from minesweeper.ui.screens.help import Help

        return Help(stage)
    if route == routes.SETTINGS:
        from minesweeper.ui.screens.settings import SettingsPage

        return SettingsPage(
            stage, settings, apply_settings, play_tune if hardware.speaker else None
        )
    if route == routes.DIAGNOSTICS:
        from minesweeper.ui.screens.diagnostics import Diagnostics

        return Diagnostics(stage, touch, settings.panel, hardware.panel_hertz())
    if route == routes.CALIBRATE:
        from minesweeper.ui.screens.calibrate import Calibrate

        return Calibrate(stage, touch, settings, apply_settings, calibrate, log)
    if route == routes.ASK_TO_RESET:
        from minesweeper.ui.screens.confirm import ask_to_reset

        return ask_to_reset(stage, reset)
    from minesweeper.ui.screens import faults

    if route == routes.NO_TOUCH:
        return faults.NoTouch(stage, touch)
    if route == routes.PROBLEMS:
        return faults.Problems(stage, argument)
    if route == routes.CRASH:
        return faults.Crash(stage, argument)
    raise ValueError(f"no screen has the route {route}")
