"""A command is a success only if the log shows that. An outcome that cannot be read is unknown."""

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home

from ..support import open_log

KEEPS = "The command keeps running in the background. You will be notified when it finishes; read newer output."
RESET = "The persistent pwsh shell was reset; the next pwsh call starts from the workspace."
SPILL = "\n\n(Omitted 812 bytes. Full formatted result stored at: C:\\My Temp\\a.txt. Use read with offset/limit.)"
TIMEOUT = "Your command timed out after 300 seconds or experienced an OOM error. Below is partial output:\n"
DENIED = f"exit code: 2; [sandbox: file access denied] [sandbox: escalation available {'— retry ' * 40}]"


def cards_of(home, *tools, **header):
    session = open_log(LogBuilder("s", **header).ask("Run.").reply(tools=tools).reply("Ran.").end(), home)
    return session.calls(session.questions()[0].seq)


@pytest.mark.parametrize(
    ("output", "failed", "exit_code", "stdout"),
    [
        (f"half\n[still running after 60000ms; moved to background job j]\n{KEEPS}", False, None, "half"),
        (f"{TIMEOUT}half\n{RESET}", True, None, "half"),
        (f"bye\n[shell exited: code 3]\n{RESET}", True, 3, "bye"),
        (f"bye\n[shell exited: code 0]\n{RESET}", False, 0, "bye"),
        (f"bye\n[shell exited]\n{RESET}", False, None, "bye"),
        (f"[shell killed by signal: SIGKILL]\n{RESET}", True, None, ""),
        (f"tail\n[exit code: 1]{SPILL}", True, 1, "tail"),
        (f"tail{SPILL}", False, 0, "tail"),
        (f"{TIMEOUT}tail\n[Command timed out or OOM]\n{RESET}{SPILL}", True, None, "tail"),
        (f"[exit code: 1]\n{KEEPS}", False, 0, f"[exit code: 1]\n{KEEPS}"),
        (f"{TIMEOUT}said a log", False, 0, f"{TIMEOUT}said a log"),
    ],
)
def test_what_follows_a_marker_does_not_hide_it(home, output, failed, exit_code, stdout):
    (card,) = cards_of(home, Tool("pwsh", {"command": "go"}, output))
    assert (card.failed, card.exit_code, card.shell.stdout) == (failed, exit_code, stdout)


def test_a_job_tells_of_a_failure_that_an_unknown_sentence_hides(home):
    settled = {"jobId": "j", "toolCall": {"callId": "$call"}, "status": "completed", "detail": "exit code: 7"}
    tool = Tool("bash", {"command": "go"}, "[exit code: 7]\nWords of a later DSH", during=[("job/settled", settled)])
    (card,) = cards_of(home, tool)
    assert (card.failed, card.exit_code, card.shell.exit_code) == (True, 7, 7)


@pytest.mark.parametrize(("detail", "exit_code"), [(DENIED, 2), ("exit code: 0", 0)])
@pytest.mark.parametrize("notice", ["", SPILL])
def test_a_moved_command_ends_as_its_job_does(home, detail, exit_code, notice):
    moved = Tool("bash", {"command": "go"}, f"[still running after 5ms; moved to background job j]\n{KEEPS}")
    asked = Tool("job_output", {"job_id": "j"}, f"done\n[status: completed, {detail}]{notice}")
    assert [(card.failed, card.exit_code) for card in cards_of(home, moved, asked)] == [
        (bool(exit_code), exit_code),
        (False, exit_code),
    ]


def test_a_persistent_bash_that_waits_for_input_has_not_succeeded(home, tmp_path):
    ended = Tool("bash", {"command": "true"}, "[Command finished with exit code 0]")
    waiting = Tool("bash", {"command": "read name"}, "Name?")
    assert [card.exit_code for card in cards_of(home, ended, waiting)] == [0, None]
    assert [card.exit_code for card in cards_of(tmp_path, waiting, agentPreset="minimal")] == [None]


@pytest.mark.parametrize(
    "output",
    [
        f"[shell exited: code 3]\n{RESET}",
        "[Command finished with exit code 0]\n\n(Omitted 9 bytes. Full formatted result stored at: /tmp/x.txt. "
        "Use read with offset/limit, or grep this path to search within it.)",
    ],
)
def test_a_reset_or_a_spilled_result_shows_a_persistent_bash_too(home, output):
    tools = Tool("bash", {"command": "x"}, output), Tool("bash", {"command": "read name"}, "Name?")
    assert cards_of(home, *tools)[1].exit_code is None


def test_what_is_typed_into_a_terminal_is_a_command(home):
    running = Tool(
        "terminal_send", {"sessionId": "pty-1", "text": "false"}, "$ \n[wait: stdin_read]\n[session: running]"
    )
    output = "bad\n[wait: session_exit]\n[session: exited code=1 signal=null]\n[output truncated]"
    cards = cards_of(home, running, Tool("terminal_send", {"sessionId": "pty-1", "text": "exec nginx -t"}, output))
    assert [(card.summary, card.failed, card.exit_code, card.shell.stdout) for card in cards] == [
        ("false", False, None, "$ "),
        ("exec nginx -t", True, 1, "bad"),
    ]
    assert [(hit.call, hit.exit_code) for hit in Home(home).search("nginx", "commands").hits] == [(2, 1)]
