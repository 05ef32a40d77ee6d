"""How dealing, hints and the verdict on a loss look on the device. Their flow is the session's."""

from minesweeper.core.cells import cell_at
from minesweeper.core.game import LOST, READY, RUNNING, WON
from minesweeper.formats import gameid
from minesweeper.play.messages import sentence
from minesweeper.play.view import ADVICE
from minesweeper_tools.cli import main
from support.play import a_mine, expert, position, started, under_way

TOO_DENSE = "COL=16 ROW=16 MINE_COUNT=170 NO_GUESS=1"


def reads_the_advice(player):
    return player.reads(sentence(ADVICE, player.session))


def test_the_no_guess_switch_is_remembered():
    player = started()
    player.press("Restart", "Boards that need no guess", "Beginner")
    player.wait(1500)
    player.start()
    player.dig(cell_at(0, 0))
    assert player.game.no_guess


def test_the_board_is_the_one_that_deal_prints(capsys):
    player = expert("NO_GUESS=1 DEBUG=1 SEED=test")
    main(["deal", "--seed", "test", "--level", "expert", "--no-guess"])
    assert "board " + capsys.readouterr().out in player.simulator.serial


def test_a_slow_deal_shows_progress_and_can_be_cancelled():
    player = started(TOO_DENSE)
    simulator, session = player.simulator, player.session
    # Computing takes no time here, so each slice is charged what it takes on a Pico.
    work = session.work
    session.work = lambda: simulator.clock.advance(16_000) or work()
    player.stroke(((120, 110),), 60, 600)
    early = simulator.panel.picture()
    simulator.run(1000)
    assert simulator.panel.picture() != early
    player.press("Cancel")
    assert player.screen == "game" and session.phase == READY and not player.game.has_mines


def test_when_the_budget_runs_out_the_player_chooses():
    player = under_way(TOO_DENSE)
    player.wait(1000)
    assert player.reads("No such board was found")
    player.press("Search again")
    player.wait(1000)
    player.press("Play one that may need a guess")
    assert (player.screen, player.game.state, player.game.no_guess) == ("game", RUNNING, False)


def test_a_slow_deal_that_succeeds_goes_on_to_the_game():
    player = under_way("COL=30 ROW=30 MINE_COUNT=290 NO_GUESS=1 DEBUG=1")
    player.wait(1000)
    assert "# screen dealing" in player.simulator.serial
    assert player.screen == "game" and player.game.state == RUNNING and player.game.no_guess


def test_a_hint_outlasts_a_pause_and_the_map_button():
    player = expert()
    player.hint()
    frames = bytes(player.canvas.outlines)
    player.press("Pause", "Resume", "Map")
    player.wait(3000)
    assert reads_the_advice(player) and player.canvas.outlines == frames


def test_only_the_first_hint_of_a_game_that_could_set_a_record_asks():
    player = under_way()
    player.press("Hint", "Keep playing")
    assert player.session.is_ranked() and not player.session.adviser.advice
    player.press("Hint", "Show a hint", "Hint")
    assert player.screen == "game" and reads_the_advice(player)
    custom = under_way("COL=10")
    custom.press("Hint")
    assert reads_the_advice(custom)


def test_a_hinted_game_sets_no_record_even_after_a_power_cut():
    player = under_way()
    player.wait(1500)
    player.hint()
    player.start()
    player.dig_safe_cells()
    assert player.game.state == WON and b"Practice" in player.texts()
    records = player.session.records
    assert (records.row(0, False), records.helped(0, False)) == ([0] * 4, 1)


def test_before_the_first_dig_a_hint_says_whether_it_is_safe():
    player = started()
    player.press("Hint")
    assert player.reads("the first dig is always safe")
    player.session.load(gameid.parse("8x6:u000000240081"))
    player.wait(1000)
    assert player.reads("any dig may hit a mine")


def test_a_loss_and_its_verdict_show_with_no_change_of_screen():
    player = under_way("NO_GUESS=1")
    screen = player.shell.screen
    player.dig(a_mine(player))
    assert player.shell.screen is screen and player.screen == "result"
    assert reads_the_advice(player)


def test_a_loss_can_be_taken_back_even_after_a_power_cut():
    player = under_way()
    before = bytes(player.game.faces)
    player.dig(a_mine(player))
    player.wait(1500)
    player.start()
    assert player.game.state == LOST and reads_the_advice(player)
    player.press("Take back")
    assert position(player)[:3] == (before, RUNNING, True) and not any(player.canvas.outlines)


def test_a_game_that_was_won_can_be_tried_again_from_its_first_dig():
    player = under_way("COL=16 ROW=16")
    opening = bytes(player.game.faces)
    player.dig_safe_cells()
    player.reach(cell_at(0, 0))
    player.press("Try again")
    assert position(player)[:3] == (opening, RUNNING, True)
    assert player.viewport.shows(player.game.start)
