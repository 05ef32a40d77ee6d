"""`make pictures`: plays the game to make docs/pictures/, which the tests also compare against.

Look at every picture that changes before committing it.
"""

from pathlib import Path

from PIL import Image, ImageDraw

from minesweeper.core.cells import CLOSED, NEIGHBOURS
from minesweeper.core.game import RUNNING
from minesweeper_sim.player import Player, Point, repeatable_deals
from minesweeper_sim.screenshot import Screenshot
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.art.tour import tour
from minesweeper_tools.art.wiring_picture import wiring_picture

THEMES = {"light": (), "dark": ("Theme",)}  # with the settings that give them


def picture_of(simulator: Simulator) -> Image.Image:
    rgb, size = Screenshot.of(simulator.panel)
    return Image.frombytes("RGB", size, rgb)


class Film:
    """A game, a frame for each thing that happens, with a ring where the finger is."""

    def __init__(self) -> None:
        self.player = Player(
            Simulator("pico-restouch", "NO_GUESS=1", patches=repeatable_deals("film"))
        ).start()
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, ms: int, finger: Point | None = None) -> None:
        self.player.simulator.run(ms // 2)
        frame = picture_of(self.player.simulator).resize((640, 480), Image.Resampling.NEAREST)
        if finger:
            centre = (2 * finger[0], 2 * finger[1])
            ImageDraw.Draw(frame).circle(centre, 38, outline="#101828", width=4)
        self.player.simulator.run(ms - ms // 2)
        self.frames.append(frame)
        self.durations.append(ms)

    def touch(self, point: Point, hold: bool = False, rest_ms: int = 300) -> None:
        self.player.simulator.touch.press(*point)
        self.shoot(200, point)
        if hold:
            self.shoot(360, point)
        self.player.simulator.touch.release()
        self.shoot(rest_ms)

    def play(self) -> None:
        """A dig, two flags and a hint, and then the rest of the safe cells."""
        player = self.player
        self.shoot(900)
        self.touch(player.point_of(player.cells()[40]), rest_ms=700)
        for mine in player.nearest(self._edge(mine=True))[:2]:
            self.touch(player.point_of(mine), hold=True)
        self.touch(player.point_of_button("Hint"), rest_ms=1500)
        self.touch(player.point_of_button("Show a hint"), rest_ms=1800)
        pointed = player.session.adviser.advice.cell
        self.touch(player.point_of(pointed), hold=player.game.is_mine(pointed))
        while player.game.state == RUNNING:
            cells = self._edge(mine=False) or player.cells(CLOSED, mine=False)
            self.touch(player.point_of(cells[0]), rest_ms=200)
        self.shoot(3000)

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
    film.play()
    first, *rest = film.frames
    first.save(
        folder / "game.gif", save_all=True, append_images=rest, duration=film.durations, loop=0
    )


if __name__ == "__main__":
    main(Path("docs/pictures"))
