"""The flags, make targets, config keys and output of every release still work as they did."""

import argparse
import importlib
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from minesweeper_host import profiles
from minesweeper_tools import cli
from support.micropython import ROOT

RELEASES = [Path(__file__).resolve().with_name(name) for name in ("2fe4227", "6e399b2")]


def sample(release, name):
    return json.loads((release / name).read_text("utf-8"))


def entries(name):
    return [
        pytest.param(release, key, value, id=f"{release.name} {key}")
        for release in RELEASES
        for key, value in sample(release, name).items()
    ]


@pytest.mark.parametrize("release, command, flags", entries("flags.json"))
def test_every_flag_is_still_taken_and_no_new_one_is_required(release, command, flags, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    parser = argparse.ArgumentParser()
    importlib.import_module(f"minesweeper_tools.commands.{command}").add_arguments(parser)
    actions = {name: each for each in parser._actions for name in each.option_strings}
    # Nobody types the name of a positional argument, so those are matched by their order.
    positional = [each for each in parser._actions if not each.option_strings]
    names = [name for name in flags if not name.startswith("-")]
    actions |= {names[at] if names[at:] else each.dest: each for at, each in enumerate(positional)}
    for name, then in flags.items():
        now = actions[name]
        takes_more = (then["nargs"], now.nargs) == ("?", "*")
        assert now.nargs == then["nargs"] or takes_more, name
        assert (None if now.default is None else str(now.default)) == then["default"], name
        assert now.choices is None or set(then["choices"]) <= set(now.choices), name
    required = {name for name, action in actions.items() if action.required and action.nargs != "*"}
    assert required <= {name for name, then in flags.items() if then["required"]}


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize(
    "target", sorted({target for each in RELEASES for target in sample(each, "make.json")})
)
def test_every_make_target_is_still_there(target):
    variables = ["BOARD=my-board", "PORT=my-port", "CONFIG=my-config"]
    command = ["make", "--dry-run", "--always-make", target, *variables]
    recipe = subprocess.check_output(command, cwd=ROOT, text=True)
    assert "Nothing to be done" not in recipe
    wanted = {"flash": ("board", "port", "config"), "play": ("board", "config")}.get(target, ())
    assert all(f'--{name} "my-{name}"' in recipe for name in wanted)


@pytest.mark.parametrize("release, name, then", entries("keys.json"))
def test_every_profile_and_config_key_is_read_the_same(release, name, then):
    if name == "every-key":
        now = profiles.load_profile(release / "boards/pico-ili9341.txt", release / "every-key.txt")
    else:
        now = profiles.load_profile(release / "boards" / f"{name}.txt")
        assert name in profiles.profile_names()
    assert json.loads(json.dumps({key: now[key] for key in then})) == then


@pytest.mark.parametrize("release, command, then", entries("output.json"))
def test_seeded_deals_replays_and_wiring_print_the_same(
    release, command, then, monkeypatch, capsys
):
    monkeypatch.chdir(release)
    assert cli.main(command.split()) == 0
    # The last line of a review has gained pairs at its end.
    assert [
        line.partition(" time=")[0] if command.startswith("review") else line
        for line in capsys.readouterr().out.splitlines()
    ] == then
