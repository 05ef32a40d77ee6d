"""Strips that the simulator remembers are those that the kernels would paint."""

from minesweeper_sim.fakes import painted_strips
from support.play import a_mine, expert

AFRESH = {painted_strips.MODULE: lambda _: None}  # any patch to gfx turns remembering off


def pictures(**options):
    player = expert(**options)
    seen = []
    for step in (
        lambda: player.mark(a_mine(player)),
        lambda: player.drag((60, 60), (91, 73)),
        player.hint,
        lambda: player.press("Odds"),
        lambda: player.press("Pause"),
    ):
        step()
        player.wait(500)
        seen.append(player.simulator.panel.picture())
    return seen


def test_remembered_strips_make_the_same_pictures_and_need_no_painting():
    afresh = pictures(patches=dict(AFRESH))
    assert pictures() == afresh
    remembered = set(painted_strips._strips)
    assert pictures() == afresh
    assert remembered and set(painted_strips._strips) == remembered
