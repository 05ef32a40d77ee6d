"""Linking changes what an import brings with it, so loading is checked on the linked code too."""

from minesweeper_sim.player import BOOT_MS
from support import folded_firmware, micropython
from support.play import under_way

BOOT = """
from support import unix_board
clock, _ = unix_board.install({profile!r}, {files!r})
clock.call_at({end_us}, clock.interrupt)
try:
    import main
except KeyboardInterrupt:
    pass
"""


def test_resuming_a_game_loads_no_viper_code_twice(tmp_path):
    """An ESP32 has no executable memory for a second copy, and would not start."""
    folded_firmware.write_to(tmp_path)
    viper = []
    for path in tmp_path.rglob("*.py"):
        source = path.read_text("utf-8")
        if "\n@micropython.viper" in source:
            viper.append(path.stem)
            path.write_text(f"{source}\nprint({path.stem!r})\n", "utf-8")
    player = under_way(board="esp32-cyd")
    player.wait(2000)
    profile, files = dict(player.simulator.profile), player.simulator.flash.files
    assert "/saves/game" in files and "canvas" in viper
    program = tmp_path / "boot.py"
    program.write_text(BOOT.format(profile=profile, files=files, end_us=1000 * BOOT_MS), "utf-8")
    assert sorted(micropython.run(program, path=[tmp_path], heap="16M").split()) == sorted(viper)
