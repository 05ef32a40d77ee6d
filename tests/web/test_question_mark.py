"""A click on a question mark."""

from playwright.sync_api import expect


def test_a_click_on_a_question_mark_says_why_it_did_nothing(new_tab):
    tab = new_tab().open()
    for _ in range(2):
        tab.page.mouse.click(*tab.point(0, 0), button="right")
    tab.page.mouse.click(*tab.point(0, 0))
    expect(tab.page.get_by_text("Clear the question mark to dig.").first).to_be_visible()
    assert "".join(tab.rows()) == "?" + "." * 80
