"""What newer releases of DSH log, and a person's reactions, in the page."""

import re

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from ..newer_logs import last_reply_id, mark_as_stored, newer_exchange, rate, with_card
from ..support import BUSY
from . import test_said

read = test_said.read


def test_an_action_card_a_rating_and_a_relayed_prompt(read):
    log = LogBuilder("s").ask("PDFs?", "plugin:chat-bridge", form="relay").reply(with_card("A plugin can.")).end()
    log.event("action-cards/decision", {"cardId": last_reply_id(log), "action": "x", "phase": "dismissed"})
    rate(log, last_reply_id(log), "negative", note="<b>Too slow.</b>")
    page = read(log)
    expect(page.locator(".question")).to_contain_text("Relayed by chat-bridge")
    expect(page.locator(".action-card")).to_contain_text("Install PDF Reader dismissed")
    expect(page.locator(".rating")).to_have_text("rated down<b>Too slow.</b>")
    expect(page.locator(".reply .prose")).to_have_text("A plugin can.")


def test_a_reference_is_a_link_only_to_a_session_that_is_here(show):
    log = LogBuilder("s").ask("As in @Old and @Gone.")
    references = [{"sessionId": "older", "label": "Old"}, {"sessionId": "gone", "label": "Gone"}]
    log.say("…", "session-reference", references=references)
    page = show(log.reply("Yes.").end(), LogBuilder("older").exchange("Before?", "Then."))
    expect(page.locator(".question span.chip")).to_have_text("@Gone")
    page.get_by_role("link", name="@Old", exact=True).click()
    expect(page).to_have_url(re.compile("#/older"))


def test_a_retry_is_not_called_automatic(show):
    log = LogBuilder("s").ask("Draw.").end("error", error=dict(BUSY)).ask([], "retry").reply("Drawn.").end()
    row = show(log).locator(".question-row").last
    expect(row.locator(".badge")).to_have_text("retry")
    expect(row).to_contain_text("You asked DSH to try again")


def test_a_terminals_card_shows_the_command_and_the_exit(show):
    output = "bad directive\n[wait: session_exit]\n[session: exited code=1 signal=null]"
    tool = Tool("terminal_send", {"sessionId": "pty-1", "text": "exec nginx -t"}, output)
    page = show(LogBuilder("s").ask("Check.").reply(tools=[tool]).reply("A typo.").end())
    page.locator(".calls > summary").click()
    card = page.locator(".card")
    expect(card.locator("> summary")).to_contain_text("exec nginx -t")
    expect(card.locator(".badge")).to_have_text("exit 1")


def test_health_explains_a_newer_event_and_offers_no_salvage(show):
    log = newer_exchange()
    log.event("quota/changed", {"left": 1})
    page = show(log)
    expect(page.locator(".notice")).to_contain_text("newer than this viewer knows")
    page.get_by_role("button", name="Health").first.click()
    dialog = page.locator("dialog[open]")
    expect(dialog).to_contain_text("repair --mark-newer")
    expect(dialog).not_to_contain_text(re.compile("salvage", re.IGNORECASE))


def test_sessions_in_the_sqlite_store_are_named(show, home):
    mark_as_stored(home, "s", "only-stored")
    page = show(newer_exchange())
    expect(page.locator(".row.session .badge")).to_have_text("out of date")
    expect(page.locator(".notice")).to_contain_text("SQLite")
    page.get_by_text("1 session is not read").click()
    expect(page.locator(".not-read code")).to_have_text("only-stored")
