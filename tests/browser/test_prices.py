"""Estimates in the page, correcting them, and where the money goes."""

import re

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import user_price_file

from ..costs.test_catalogue import A_SATURDAY, USAGE, spent
from ..costs.test_own_prices import save
from ..support import age, rows_of

DAY = 86_400_000


def test_from_the_mark_to_a_corrected_price_and_past_a_mistake(home, serve, visit):
    age(spent("shop", "gpt-5.6-terra").write(home))
    page = visit(f"{serve(home, prices=user_price_file()).url}#/s")
    cost = page.locator(".question-row .cost")
    expect(cost).to_have_text("≈$0.04")
    expect(cost).to_have_attribute("title", re.compile("shop / gpt-5.6-terra: maker’s list price"))

    cost.locator("button").click()
    dialog = page.locator("dialog[open]")
    expect(dialog.locator("dt")).to_have_text("shop / gpt-5.6-terra")
    expect(dialog.locator("code").first).to_have_text(str(user_price_file()))
    entries = dialog.locator("code").last.text_content()

    save(user_price_file(), entries.replace("output = 12", "output = 1000"))
    expect(cost).to_have_text("$1.02")
    save(user_price_file(), entries.replace("output", "outptu"))
    expect(page.locator("#banner")).to_contain_text("usd.outptu is unknown")
    expect(cost).to_have_text("$1.02")
    save(user_price_file(), entries)
    expect(cost).to_have_text("$0.04")
    expect(page.locator("#banner")).to_be_empty()


def test_a_dash_and_a_plus_name_their_own_models(home, serve, visit):
    age(spent("ollama", "qwen3").write(home))
    age(spent("deepseek-official", "deepseek-flash", sid="other").write(home))
    page = visit(f"{serve(home).url}#/?since=all&by=model", locale="zh-CN")
    expect(page.locator(".headline .cost")).to_have_text("¥0.01+")
    page.locator(".usage-row", has_text="qwen3").locator(".cost-mark").click()
    expect(page.locator("dialog[open] dl")).to_have_text("ollama / qwen3它看来在本机运行，因此没有价格。")
    expect(page).to_have_url(re.compile(r"by=model$"))


def test_a_bar_lists_what_was_spent_on_its_day_whenever_it_was_asked(home, serve, visit):
    log = LogBuilder("s", time=A_SATURDAY).ask("Work all night.").reply(tools=[Tool("bash", {})], usage=USAGE)
    log.time += DAY
    age(log.reply("Done.", usage={"inputTokens": 7000}).end().write(home))
    page = visit(f"{serve(home).url}#/?since=all")
    page.locator("a.day").last.click()
    expect(page.locator(".hit")).to_contain_text("Work all night.")
    expect(page.locator(".hit .facts")).to_contain_text("7K tok")


def test_a_question_counts_its_subagents_and_a_turn_says_why_it_differs(show):
    log = LogBuilder("s", time=A_SATURDAY).ask("Delegate.").reply(tools=[Tool("bash", {})], usage=USAGE)
    child = LogBuilder("child", time=log.time, parentSession="s", origin="subagent").ask("Task.")
    log.start_step()
    log.say("And hurry.")
    log.reply("Done.", usage=USAGE).end()
    last = rows_of(log, "assistant/message")[-1]["seq"]
    log.context = 38_000
    page = show(log.compact("", last, last), child.reply("Did it.", usage={"inputTokens": 100_000}).end())
    expect(page.locator(".question-row .facts").first).to_contain_text("131K tok")
    expect(page.locator(".exchange-head")).to_contain_text("131K tokens")

    page.get_by_role("link", name="Workflow").click()
    page.locator(".summary summary").click()
    expect(page.locator(".summary .figures div", has_text="Cache hits")).to_contain_text("20%")  # 40,000 of 198,000
    expect(page.get_by_text("the sum of questions 1, 2")).to_be_visible()
    expect(page.get_by_text("its question also counts a compaction between turns")).to_be_visible()


def test_a_cause_of_waste_leads_to_its_turn(home, serve, visit):
    log = LogBuilder("s", time=A_SATURDAY).ask("Read.")
    log.reply(tools=[Tool("read", {"file_path": "big"}, "x" * 100_000)], usage={"inputTokens": 1000})
    age(log.reply("Read.", usage={"inputTokens": 30_000, "cacheReadTokens": 9000}).end().write(home))
    page = visit(f"{serve(home).url}#/?since=all")
    expect(page.locator(".usage-row .hits").last).to_have_text("23%")  # 9,000 of 40,000
    line = page.locator(".waste summary")
    expect(line).to_have_text("Large results sent again and again, from 1 turn30K tok$0.0045")
    line.locator(".line").click()
    page.locator("a.waste-row").click()
    expect(page.locator(".turn-findings .cost")).to_have_text("$0.0045")
