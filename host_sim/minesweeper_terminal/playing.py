"""The game itself: which keys it has in each phase, and what they ask of the session."""

from minesweeper.core.cells import CLOSED, QUESTION, cell_at
from minesweeper.core.game import DIG, LOST, RUNNING, SET_QUESTION, WON
from minesweeper.play import questions, words
from minesweeper.play.jump import Jump
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.phrases import some
from minesweeper.play.records import row_of_game
from minesweeper.play.session import DEALING, NO_BOARD, Session
from minesweeper.play.standing import standing
from minesweeper.store.history import KeptGame, game_in_play
from minesweeper.store.mistake_counter import MistakeCounter
from minesweeper_terminal.board_view import BoardView
from minesweeper_terminal.console import Mouse
from minesweeper_terminal.figures_page import FiguresPage
from minesweeper_terminal.history_page import HistoryPage
from minesweeper_terminal.how_to_play import HowToPlay
from minesweeper_terminal.new_game import NewGame
from minesweeper_terminal.options_page import OptionsPage
from minesweeper_terminal.paper import Footer, within
from minesweeper_terminal.pointer import Pointer
from minesweeper_terminal.review import open_review
from minesweeper_terminal.saves import Saves
from minesweeper_terminal.stage import Action, Prompt, Scene, Stage, dismiss
from minesweeper_terminal.statistics_page import StatisticsPage

_BAR_LENGTH = 20
_AREA_REACH = 2  # cells around the cursor that a jump leaves behind

_Keys = dict[str, tuple[str, Action]]


class Playing(Scene):
    def __init__(self, stage: Stage, session: Session, saves: Saves) -> None:
        self._stage = stage
        self._session = session
        self._saves = saves
        self._view = BoardView(stage.paper, session, saves.settings)
        self._pointer = Pointer(session)
        self._tour = Jump()
        self._counter = MistakeCounter(lambda: saves.history, session.adviser, lambda: None)
        self._ended: tuple[int, KeptGame, str] | None = None

    def shown(self) -> Session:
        return self._session

    def worker(self) -> MistakeCounter | None:
        return self._counter if self._session.phase in (WON, LOST) else None

    def draw(self, footer: Footer) -> None:
        session = self._session
        title = [words.title(session), *words.badges(session)]
        figures = None
        if session.phase in (WON, LOST):
            kept, place = self._result()
            figures = kept.figures
            title[:0] = [place] * bool(place)
            if figures.mistakes != UNCOUNTED:  # the line of figures has no room for them
                title.append(some(figures.mistakes, "mistake"))
        elif session.flag_mode:
            title.insert(0, "FLAG MODE")  # first, since a narrow header is cut short
        self._view.draw(footer, title, figures)

    def step(self, right: int, down: int) -> None:
        self._view.move_cursor(right, down)

    def scroll(self, right: int, down: int) -> None:
        self._view.scroll(right, down)

    def on_mouse(self, mouse: Mouse) -> None:
        place = None if self._stage.question else self._view.cell_under(mouse.column, mouse.row)
        with self._view.under_the_mouse():
            if self._pointer.on_mouse(mouse.name, place) and place:
                self._view.cursor = place

    def tick(self) -> None:
        with self._view.under_the_mouse():
            self._pointer.check_hold()

    def prompt(self) -> Prompt:
        stage, session, saves = self._stage, self._session, self._saves
        if session.phase == DEALING:
            done, to_do = tuple(stage.paper.theme.glyphs.bar)
            bar = (done * (session.progress * _BAR_LENGTH // 100)).ljust(_BAR_LENGTH, to_do)
            keys: _Keys = {"Esc": ("cancel", session.cancel_deal), "Q": ("quit", stage.quit)}
            return Prompt(f"{self._view.message} {bar}", keys)
        adviser = session.adviser
        keys = {}
        if len(adviser.steps) > 1:
            keys["M"] = (f"more ({adviser.step + 1}/{len(adviser.steps)})", session.next_step)
        if session.phase == NO_BOARD:
            keys["T"] = ("try again", session.deal_again)
            keys["C"] = ("play a classic board", session.deal_classic)
            keys["Esc"] = ("cancel", session.cancel_deal)
        elif session.phase in (WON, LOST):
            keys |= self._keys_at_the_end()
        else:
            if not keys:  # there is no room for both
                keys["Arrows"] = ("move", dismiss)  # only a label
            keys |= self._keys_in_play()
        restart = ("restart", lambda: stage.give_up(session, "restart", session.restart, "R"))
        keys.setdefault("R", restart)
        keys["N"] = ("new game", lambda: NewGame(stage, session).ask())
        keys["Q"] = ("quit", lambda: stage.give_up(session, "quit", stage.quit, "Q"))
        keys["P"] = ("how to play", lambda: stage.open(HowToPlay(stage)))
        keys["G"] = ("history", lambda: stage.open(HistoryPage(stage, session, saves)))
        keys["S"] = ("statistics", lambda: stage.open(StatisticsPage(stage, session, saves)))
        keys["E"] = ("options", lambda: stage.open(OptionsPage(stage, session, saves)))
        if session.phase <= RUNNING:
            mode = "dig mode" if session.flag_mode else "flag mode"
            keys["F"] = (mode, lambda: session.set_flag_mode(not session.flag_mode))
        return Prompt(self._view.message or self._odds_at_cursor(), keys)

    def _keys_in_play(self) -> _Keys:
        session, cell = self._session, cell_at(*self._view.cursor)
        hold = session.hold_move()
        return {
            "Enter": ("flag" if session.tap_marks() else "dig", lambda: session.tap(cell)),
            "Space": ("dig" if hold == DIG else "flag", lambda: session.play(hold, cell)),
            "?": ("question", lambda: session.play(SET_QUESTION, cell)),
            "I": ("hint", lambda: self._help("I", questions.HINT, session.hint)),
            "O": ("odds", lambda: self._help("O", questions.ODDS, session.switch_odds)),
            "Tab": ("next area", self._jump),
        }

    def _keys_at_the_end(self) -> _Keys:
        stage, session, kept = self._stage, self._session, self._result()[0]
        keys: _Keys = {"R": ("next game", session.restart)}
        keys["V"] = ("review", lambda: open_review(stage, session, self._saves, kept))
        if session.phase == LOST:
            keys["U"] = ("take back", session.take_back)
        keys["T"] = ("same board", session.retry)
        keys["D"] = ("details", lambda: stage.open(FiguresPage(stage, kept.figures, self._counter)))
        return keys

    def _result(self) -> tuple[KeptGame, str]:
        """The game that has ended, and a win's standing. Worked out once, not each frame."""
        session, game = self._session, self._session.game
        if not self._ended or self._ended[0] != session.games_shown:
            times = self._saves.records().times(row_of_game(game)) if game.state == WON else []
            self._ended = (
                session.games_shown,
                game_in_play(session),
                standing(times, game.elapsed_ms),
            )
            self._counter.count_game(self._ended[1])
        return self._ended[1:]

    def _help(self, key: str, what: str, show: Action) -> None:
        if self._session.is_ranked():
            self._stage.ask(" ".join(questions.before_help(self._session, what)), show, key)
        else:
            show()

    def _jump(self) -> None:
        """From a finished cell go to the nearest unfinished one, and from there to another area."""
        game, (x, y) = self._session.game, self._view.cursor
        is_unfinished = game.faces[cell_at(x, y)] in (CLOSED, QUESTION)
        for reach in (_AREA_REACH * is_unfinished, 0):
            first, last = (
                cell_at(within(x + far, 0, game.width - 1), within(y + far, 0, game.height - 1))
                for far in (-reach, reach)
            )
            if stop := self._tour.next_stop(game, first, last):
                self._view.jump_to(stop)
                return

    def _odds_at_cursor(self) -> str:
        adviser = self._session.adviser
        percent = adviser.percent(cell_at(*self._view.cursor))
        about = "about " if adviser.is_estimate() else ""
        return f"The chance of a mine at the cursor is {about}{percent}%." if percent >= 0 else ""
