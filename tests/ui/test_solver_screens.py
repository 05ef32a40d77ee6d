"""No-guess boards, hints and the verdict on a loss, as the player meets them."""

from minesweeper.core.cells import CLOSED, FLAG, cell_at
from minesweeper.core.game import LOST, READY, RUNNING, WON
from minesweeper.gfx import icons, inks
from minesweeper_sim.fakes.interpreter import source_path
from minesweeper_tools.cli import main
from support.play import MAP, a_lone_cell, a_mine, expert, position, started, under_way

TOO_DENSE = "COL=16 ROW=16 MINE_COUNT=170 NO_GUESS=1"


def outlined(player, ink):
    return [cell for cell in player.cells() if player.shell.canvas.outlines[cell] == ink]


def test_the_switch_is_remembered_and_its_records_are_kept_apart():
    player = started()
    assert not player.shell.settings["NO_GUESS"]
    player.press(icons.NEW, "Boards that need no guess", "Beginner")
    player.wait(1500)
    player.start()
    player.dig(cell_at(0, 0))
    assert player.game.no_guess
    player.dig_safe_cells()
    records = player.shell.records
    assert records.row(0, True)[:2] == [1, 1] and records.row(0, False)[:2] == [0, 0]


def test_the_board_is_the_one_that_deal_prints(capsys):
    player = expert("NO_GUESS=1 DEBUG=1")
    main(["deal", "--seed", "test", "--level", "expert", "--no-guess"])
    assert "board " + capsys.readouterr().out in player.simulator.serial


def test_a_slow_deal_shows_progress_and_can_be_cancelled():
    player = started(TOO_DENSE)
    simulator = player.simulator
    player.stroke(((120, 110),), 60, 30)
    assert simulator.run_until(lambda: player.shell.screen.argument, 200)
    dealer = player.shell.screen.argument[0]
    # Computing takes no time here, so each step is charged what it takes on a Pico.
    step = dealer.step
    dealer.step = lambda: simulator.clock.advance(16_000) or step()
    simulator.run(500)
    early = simulator.panel.picture()
    simulator.run(1000)
    assert simulator.panel.picture() != early and b"Cancel" in player.texts()
    player.press("Cancel")
    assert player.screen == "game" and player.game.state == READY and not player.game.has_mines


def test_when_the_budget_runs_out_the_player_chooses():
    player = under_way(TOO_DENSE)
    player.wait(1000)
    assert b"No such board was found" in player.texts()
    player.press("Search again")
    player.wait(1000)
    player.press("Play one that may need a guess")
    assert player.game.state == RUNNING and not player.game.no_guess


def test_a_slow_deal_that_succeeds_goes_on_to_the_game():
    player = under_way("COL=30 ROW=30 MINE_COUNT=290 NO_GUESS=1 DEBUG=1")
    player.wait(1000)
    assert "# screen dealing" in player.simulator.serial
    assert player.screen == "game" and player.game.state == RUNNING and player.game.no_guess


def test_a_hint_scrolls_to_its_cell_and_lasts_until_the_next_move():
    player = expert("NO_GUESS=1")
    player.reach(cell_at(0, 0))
    player.tap(*MAP)
    player.press(icons.BULB)
    board = player.shell.board
    (cell,) = outlined(player, inks.GOOD) + outlined(player, inks.BAD)
    assert player.game.is_mine(cell) == (cell in outlined(player, inks.BAD))
    proof = outlined(player, inks.NOTICE)
    assert proof and all(map(board.viewport.shows, [cell, *proof])) and board.viewport.size == 24
    assert board.reason in player.texts()
    player.mark(a_mine(player))
    assert not any(player.shell.canvas.outlines)


def test_a_hinted_game_sets_no_record_even_after_a_power_cut():
    player = under_way()
    player.press(icons.BULB)
    player.start()
    player.dig_safe_cells()
    assert player.game.state == WON and b"Practice" in player.texts()
    assert player.shell.records.row(0, False) == [0] * 4


def test_asking_before_the_first_dig_costs_nothing():
    player = started()
    player.press(icons.BULB)
    assert b"Dig anywhere: the first is safe" in player.texts() and not player.game.practice


def test_a_needless_loss_shows_the_safe_move_even_if_it_was_out_of_view():
    player = expert("NO_GUESS=1")
    player.dig(player.cells(CLOSED, mine=True)[0])
    (cell,) = outlined(player, inks.GOOD)
    assert not player.game.is_mine(cell) and b"This cell was provably safe" in player.texts()
    assert not player.shell.board.viewport.shows(cell)
    player.tap(120, 100)
    player.wait(2000)
    assert player.shell.board.viewport.shows(cell)
    player.reach(cell_at(0, 0))
    player.tap(120, 230)
    assert player.shell.board.viewport.shows(cell)


def test_the_map_button_does_not_erase_a_reason():
    player = under_way()
    player.press(icons.BULB)
    player.tap(*MAP)
    player.wait(3000)
    assert player.shell.board.reason in player.texts()


def test_a_hint_with_no_answer_costs_no_record():
    hints = source_path("minesweeper.solver.hints").read_text()
    hints += "\ndef find_hint(*_): return Hint(NO_ANSWER, 'Too tangled')"
    player = under_way(sources={"minesweeper.solver.hints": hints})
    player.press(icons.BULB)
    assert b"Too tangled" in player.texts() and not player.game.practice


def test_a_forced_guess_is_called_one():
    player = under_way("COL=9 ROW=9 MINE_COUNT=60")
    while player.game.state == RUNNING:
        player.press(icons.BULB)
        safe, mines = outlined(player, inks.GOOD), outlined(player, inks.BAD)
        if mines:
            player.mark(mines[0])
        else:
            player.dig(safe[0] if safe else player.cells(CLOSED, mine=True)[0])
    assert not outlined(player, inks.GOOD)
    assert b"No safe move: you had to guess" in player.texts()


def test_taking_back_resumes_as_practice_and_the_loss_stays():
    player = under_way()
    flagged = a_mine(player)
    player.mark(flagged)
    player.dig(a_lone_cell(player))
    before = bytes(player.game.faces)
    player.dig(a_mine(player))
    player.wait(1500)
    player.start()
    assert player.game.state == LOST
    player.press("Take back")
    assert position(player)[:3] == (before, RUNNING, True) and before[flagged] == FLAG
    assert not any(player.shell.canvas.outlines)
    player.dig_safe_cells()
    assert player.shell.records.row(0, False) == [1, 0, 0, 0]


def test_trying_again_plays_the_same_board_as_practice():
    player = under_way()
    opening, mines = bytes(player.game.faces), player.cells(mine=True)
    player.wait(9000)
    player.dig(a_lone_cell(player))
    player.dig(a_mine(player))
    player.press("Try again")
    assert position(player)[:3] == (opening, RUNNING, True) and player.cells(mine=True) == mines
    assert player.game.elapsed_ms < 1000
    player.dig_safe_cells()
    assert player.shell.records.row(0, False) == [1, 0, 0, 0]
