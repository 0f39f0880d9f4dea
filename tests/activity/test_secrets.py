"""Which credentials the logs hold, and who was sent them."""

import json

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home

from ..replies.test_explain import prune
from ..support import rows_of, run_cli, simple_log
from .test_digest import KEY, PASSWORD

READ_ENV = Tool("read", {"file_path": ".env"}, f"1: DB_PASSWORD={PASSWORD}")


def secrets_in(home, *logs):
    for log in logs:
        log.write(home)
    with Home(home) as viewer:
        return viewer.secrets().found


def test_each_credential_is_listed_once_with_its_places_and_providers(home, version):
    early = LogBuilder("early", version=version, time=10**12, provider="shop").exchange(f"Try {PASSWORD}.", "No.")
    later = LogBuilder("later", version=version).ask(f"Use {KEY}").reply(tools=[READ_ENV])
    later.provider = "second"
    password, key = secrets_in(home, early, later.reply("Done.").end())
    assert (password.kind, password.preview, password.sessions) == ("password", "Qua", ["early", "later"])
    assert password.providers == ["shop", "second"]
    assert (password.first, password.first_in.sid) == (rows_of(early, "user/message")[0]["time"], "early")
    result = rows_of(later, "tool/result")[0]
    assert (password.last, password.last_in.event) == (result["time"], result["seq"])
    assert (key.kind, key.preview, key.providers) == ("key", "ghp_", ["deepseek-official", "second"])


def test_what_was_pruned_or_never_sent_reached_no_later_provider(home):
    log = LogBuilder("s").ask("Look.").reply(tools=[READ_ENV]).reply("Seen.").end()
    prune(log, rows_of(log, "tool/result")[0])
    log.provider = "second"
    log.exchange("More?", "No.").ask(f"Use {KEY}")
    assert [each.providers for each in secrets_in(home, log)] == [["deepseek-official"], []]


def test_a_key_that_a_title_cuts_short_is_not_another(home):
    key = "sk-9f8e7d6c5b4a39281706f5e4d3c2b1a0"
    assert len(secrets_in(home, LogBuilder("s").ask(f"用 {key}").title(f"用 {key[:-9]}").reply("Ok.").end())) == 1


def test_the_command_prints_no_credential_and_exits_with_1_if_there_is_any(home):
    simple_log().write(home)
    assert run_cli("secrets", "--home", home).returncode == 0
    LogBuilder("leak").title(KEY).ask(f"Use {KEY}").reply(tools=[READ_ENV]).reply("Ok.").end().write(home)
    plain, as_json = run_cli("secrets", "--home", home), run_cli("secrets", "--home", home, "--json")
    assert (plain.returncode, as_json.returncode, len(json.loads(as_json.stdout)["found"])) == (1, 1, 2)
    assert "key  ghp_…  sent to deepseek-official" in plain.stdout
    assert not any(secret[:5] in plain.stdout + as_json.stdout for secret in (KEY, PASSWORD))


def test_a_key_that_stands_only_beside_an_edit_is_listed_as_never_sent(home):
    diffs = [{"path": ".env", "oldText": f"PORT=1\nTOKEN={KEY}", "newText": f"PORT=2\nTOKEN={KEY}"}]
    edit = Tool("edit", {"file_path": ".env", "old_string": "PORT=1", "new_string": "PORT=2"}, meta={"diffs": diffs})
    (found,) = secrets_in(home, LogBuilder("s").ask("Go.").reply(tools=[edit]).reply("Done.").end())
    assert (found.preview, found.providers) == ("ghp_", [])
