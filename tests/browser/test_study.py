from helpers import DATA
from pages import has_piece, marked, move, press, rail, says, start, tap
from playwright.sync_api import expect

from crownhead import pdn

BEFORE_THE_SHOT = "W:W22,27,28,29:B6,10,14,15"


def copied(page, what):
    page.locator("#text").fill("")
    press(page, f"Copy {what}")
    expect(page.locator("#text")).not_to_have_value("")
    return page.locator("#text").input_value()


def test_a_game_can_be_stepped_through_branched_commented_and_kept(device, server):
    page, text = device(f"{server.url}/study"), (DATA / "club-night.pdn").read_text(encoding="utf-8")
    page.wait_for_selector(".lines button")
    page.locator("#text").fill(text)
    press(page, "Load")
    expect(page.locator("#tree")).to_contain_text("Old Fourteenth")
    assert str(next(pdn.parse(text))) == copied(page, "PDN")
    page.keyboard.press("ArrowRight")
    move(page, 24, 20)
    page.get_by_label("Comment").fill("<b>Ayrshire} Lassie")
    page.reload()
    has_piece(page, 20, "white-man")
    assert next(pdn.parse(copied(page, "PDN"))).steps[1].variations[-1][0].comment == "<b>Ayrshire} Lassie"
    press(page, "Save to library")
    expect(page.locator("#toast")).to_contain_text("Saved")
    press(page, "To the start")
    expect(page.locator("#explorer-rows")).to_contain_text("11-15")
    expect(page.locator(".arrows g")).to_have_count(3)


def test_a_position_can_be_set_up_looked_up_and_played_from(device, server):
    page = device(f"{server.url}/study?fen=B:WK32:BK1")
    page.wait_for_selector("[data-movable]")
    press(page, "Set up")
    page.get_by_role("radio", name="red king").check()
    tap(page, 2)
    press(page, "Done")
    expect(page.locator("#verdicts")).to_contain_text("1-5 win")
    assert copied(page, "FEN") == "B:WK32:BK1,K2"
    press(page, "Play from here")
    has_piece(start(page), 2, "red-king")
    expect(rail(page)).to_contain_text("Your turn: Red")


def test_the_library_imports_searches_opens_and_deletes(device, server):
    page = device(f"{server.url}/library")
    page.locator("#file").set_input_files(DATA / "club-night.pdn")
    says(page, "2 games added")
    page.get_by_label("Player").fill("renee")
    expect(page.locator("#total")).to_have_text("1 game")
    page.get_by_role("link", name="Zoë").click()
    expect(page.locator("#title")).to_contain_text("Zoë")
    page.go_back()
    expect(page.locator("#total")).to_have_text("1 game")
    press(page, "Delete these")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#total")).to_have_text("No game matches")


def test_the_coach_stops_a_blunder_and_the_review_lets_it_be_tried_again(device, server):
    page = start(device(f"{server.url}/?fen={BEFORE_THE_SHOT}"), Your_colour="White", Coach="On", Difficulty="Hard")
    press(page, "Hint")
    expect(page.locator("[data-pointed]")).to_have_count(1)
    press(page, "Hint")
    expect(page.locator(".arrows g")).to_have_count(1)
    move(page, 27, 23)
    says(page, "Red can give this piece away. You must take, and then Red takes two.")
    assert marked(page, "pointed") == [15]
    has_piece(page, 26, "red-man")
    press(page, "Take it back")
    move(page, 27, 23)
    press(page, "Play on")
    move(page, 22, 15)
    expect(page.locator("#moves")).to_contain_text("10x19x26")
    press(page, "Resign")
    press(page, "Yes, resign")
    press(page, "Review")
    expect(page.locator("#moments")).to_contain_text("blunder: 1… 27-23??")
    press(page, "Try again")
    move(page, 29, 25)
    expect(page.locator("#prompt").get_by_role("button", name="Back to the game")).to_have_class("main")
