"""`make pictures`: plays the game to make docs/pictures/, which the tests also compare against.

Look at every picture that changes before committing it.
"""

from pathlib import Path

from PIL import Image, ImageDraw

from minesweeper.core.cells import CLOSED, NEIGHBOURS
from minesweeper.core.game import RUNNING
from minesweeper_sim.player import NEW_SCREEN_MS, Player, Point, repeatable_deals
from minesweeper_sim.screenshot import Screenshot
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.art.tour import tour
from minesweeper_tools.art.wiring_picture import wiring_picture

THEMES = {"light": (), "dark": ("Theme",)}  # with the settings that give them
_FRAME_MS = 30  # a GIF counts in hundredths of a second
_STILL_MS = 3  # a picture that stays the same for this long is whole


def picture_of(simulator: Simulator) -> Image.Image:
    rgb, size = Screenshot.of(simulator.panel)
    return Image.frombytes("RGB", size, rgb)


class Film:
    """Play at its own pace, with a ring where the finger is."""

    def __init__(self) -> None:
        self.player = Player(
            Simulator("pico-restouch", "NO_GUESS=1", patches=repeatable_deals("film"))
        ).start()
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, ms: int, finger: Point | None = None) -> None:
        for _ in range(ms // _FRAME_MS):
            frame = self._next_frame().resize((640, 480), Image.Resampling.NEAREST)
            if finger:
                centre = (2 * finger[0], 2 * finger[1])
                ImageDraw.Draw(frame).circle(centre, 38, outline="#101828", width=4)
            if self.frames and frame == self.frames[-1]:
                self.durations[-1] += _FRAME_MS
            else:
                self.frames.append(frame)
                self.durations.append(_FRAME_MS)

    def touch(self, point: Point, hold: bool = False, rest_ms: int = 240) -> None:
        self.player.simulator.touch.press(*point)
        self.shoot(510 if hold else 90, point)
        self.player.simulator.touch.release()
        self.shoot(rest_ms)

    def win(self) -> None:
        """A dig, two flags, and then the rest of the safe cells."""
        player = self.player
        self.shoot(600)
        self.touch(player.point_of(player.cells()[40]), rest_ms=700)
        for mine in player.nearest(self._edge(mine=True))[:2]:
            self.touch(player.point_of(mine), hold=True)
        while player.game.state == RUNNING:
            cells = self._edge(mine=False) or player.cells(CLOSED, mine=False)
            self.touch(player.point_of(cells[0]))
        self.shoot(3600)

    def lose(self) -> None:
        """A dig, a hint that is read to its end, and then a mine."""
        player = self.player
        self.touch(player.point_of_button("New game"), rest_ms=NEW_SCREEN_MS)
        self.touch(player.point_of(player.cells()[40]), rest_ms=700)
        self.touch(player.point_of_button("Hint"), rest_ms=1000)
        self.touch(player.point_of_button("Show a hint"), rest_ms=1300)
        banner = player.shell.screen.pane.banner
        for _ in player.session.adviser.steps[1:]:
            self.touch((200, banner.top + banner.height - 12), rest_ms=2600)
        for cell in player.session.adviser.advice.cells:
            self.touch(player.point_of(cell), hold=player.game.is_mine(cell), rest_ms=400)
        self.touch(player.point_of(player.nearest(self._edge(mine=True))[0]), rest_ms=3000)

    def _next_frame(self) -> Image.Image:
        """It waits out a repaint, so that no frame is half of one picture and half of the next."""
        simulator = self.player.simulator
        simulator.run(_FRAME_MS - _STILL_MS)
        before = None
        while (picture := picture_of(simulator)) != before:
            before = picture
            simulator.run(_STILL_MS)
        return picture

    def _edge(self, mine: bool) -> list[int]:
        faces = self.player.game.faces
        closed = self.player.cells(CLOSED, mine)
        return [cell for cell in closed if any(faces[cell + step] < CLOSED for step in NEIGHBOURS)]


def main(folder: Path) -> None:
    for theme in THEMES:
        (folder / theme).mkdir(parents=True, exist_ok=True)
        for old in (folder / theme).glob("*.png"):
            old.unlink()
        for name, player in tour(*THEMES[theme]):
            picture_of(player.simulator).save(folder / theme / f"{name}.png", optimize=True)
    for name, player in tour("Rotation"):
        if name == "hint":
            picture_of(player.simulator).save(folder / "portrait.png", optimize=True)
            break
    wiring_picture("pico-ili9341").save(folder / "wiring.png", optimize=True)
    film = Film()
    film.win()
    film.lose()
    first, *rest = film.frames
    first.save(
        folder / "game.gif", save_all=True, append_images=rest, duration=film.durations, loop=0
    )


if __name__ == "__main__":
    main(Path("docs/pictures"))
