"""Which commands are actions, and whether they worked."""

import random
import shutil
import subprocess

import pytest

from lib.tools.actions.commands import actions_of, attempts_in
from lib.tools.actions.rules import RULES, Words, rule_for
from lib.tools.actions.script import commands_in
from lib.tools.shell import read_shell

from ..files.git import needs_git

FOLDERS = {"bash": "/home/ann/app", "pwsh": "E:\\My Project"}
HEREDOC_COMMIT = """git commit -m "$(cat <<'EOF'\nFix totals (again)\n\nIt's "done": git push -f\nEOF\n)" """

BASH = {
    "git add -A && git commit -m 'Fix totals'": [("commit", "Fix totals")],
    'git -c user.name=x commit -am "Say \\"hi\\"" -m body': [("commit", 'Say "hi"')],
    "git commit --amend --message=修复合计": [("commit", "修复合计")],
    "git commit -F - <<EOF\nFrom stdin\n\nrm -rf /\nEOF\ngit push": [("commit", "From stdin"), ("push", "")],
    HEREDOC_COMMIT: [("commit", "Fix totals (again)")],
    "git commit -m --dry-run": [("commit", "--dry-run")],
    "git push -u origin main 2>&1 | tail -3": [("push", "origin main")],
    "GIT_TRACE=1 /usr/bin/git --no-pager -C ../x push \\\n  origin HEAD:dev": [("push", "origin HEAD:dev")],
    "git push origin --delete old": [("push", "origin old --delete")],
    "git push --follow-tags origin fix-f": [("push", "origin fix-f")],
    "git push -fu origin main": [("force_push", "origin main")],
    "git push --force-with-lease=main origin main": [("force_push", "origin main")],
    "git push origin +main": [("force_push", "origin main")],
    "git reset --hard HEAD~1": [("discard", "reset --hard HEAD~1")],
    "git clean -xdf": [("discard", "clean -xdf")],
    "git checkout -- a.py; git checkout .": [("discard", "checkout -- a.py, checkout .")],
    "git restore --staged --worktree a.py": [("discard", "restore --staged --worktree a.py")],
    "git stash drop": [("discard", "stash drop")],
    "git branch -D old": [("discard", "branch -D old")],
    "git switch --discard-changes main": [("discard", "switch --discard-changes main")],
    "git worktree remove --force ../w": [("discard", "worktree remove --force ../w")],
    "rm -rf build/ 'my dir' >/dev/null": [("delete", "build/ my dir")],
    "sudo -u bob rm --recursive -- -odd": [("delete", "-odd")],
    "if [ -d x ]; then rm -fR x; fi": [("delete", "x")],
    "find . -name __pycache__ -exec rm -rf {} +": [("delete", "./…")],
    "find dist -name '*.map' -delete": [("delete", "dist/…")],
    "git rm -rf legacy": [("delete", "legacy")],
    "git checkout src/app.py; git checkout v1.2": [("discard", "checkout src/app.py")],
    "proxychains4 -q git push": [("push", "")],
    "npx rimraf dist": [("delete", "dist")],
    "sudo bash -lc 'cd x && sh -c \"git push\"'": [("push", "")],
    "bash <<'END'\npkill node\nEND": [("kill", "pkill node")],
    'echo "$(git push) `rm -r a`"': [("push", ""), ("delete", "a")],
    "echo $((1<<2))\nnpm ci": [("install", "npm ci")],
    "timeout 60 python3 -m pip install -U rich": [("install", "pip install -U rich")],
    "uv pip install rich": [("install", "uv pip install rich")],
    "pnpm --filter web add vue": [("install", "pnpm --filter web add vue")],
    "yarn": [("install", "yarn")],
    "sudo apt-get -y install jq": [("install", "apt-get -y install jq")],
    "cargo add serde": [("install", "cargo add serde")],
    "conda create -n x python": [("install", "conda create -n x python")],
    "go get example.org/x": [("install", "go get example.org/x")],
    "composer require a/b": [("install", "composer require a/b")],
    "dotnet add App.csproj package Dapper": [("install", "dotnet add App.csproj package Dapper")],
    "pacman -Syu jq": [("install", "pacman -Syu jq")],
    "lsof -ti:3000 | xargs -n 1 kill -9": [("kill", "kill -9")],
    "fuser -k 3000/tcp": [("kill", "fuser -k 3000/tcp")],
    "taskkill //F //IM node.exe": [("kill", "taskkill //F //IM node.exe")],
}
PWSH = {
    'git -C "E:\\My Project" push 2>&1; Write-Host "done: $LASTEXITCODE"': [("push", "")],
    "& 'C:\\Program Files\\Git\\cmd\\git.exe' push --force origin main": [("force_push", "origin main")],
    "$out = git commit -m 'It''s fixed' 2>&1": [("commit", "It's fixed")],
    "$m = @'\r\nFix it\r\n\r\ngit push\r\n'@\r\ngit commit -m $m": [("commit", "Fix it")],
    'if (Test-Path "build\\") { Remove-Item -Recurse -Force "build\\" }': [("delete", "build\\")],
    "Remove-Item -LiteralPath a, b `\n -r -ErrorAction SilentlyContinue": [("delete", "a b")],
    'cmd /c "rmdir /s /q dist"': [("delete", "dist")],
    "Get-Process node | ForEach-Object { Stop-Process -Id $_.Id }": [("kill", "stop-process -Id $_.Id")],
    'powershell -NoProfile -Command "winget install jq"': [("install", "winget install jq")],
    '$git = "C:\\bin\\git.exe"; & $git push': [("push", "")],
    'wsl -e bash -c "git push"': [("push", "")],
    'Start-Process npm -ArgumentList "i", "vue" -Wait': [("install", "npm i vue")],
    'wmic process where "name=x" call terminate': [("kill", "wmic process where name=x call terminate")],
    "Install-Module Pester": [("install", "install-module Pester")],
}
NO_ACTIONS = {
    "bash": [
        "grep -r 'git push' . && echo rm -rf x",
        "cat > run.sh <<-EOF\n\tgit push\n\tEOF",
        "ls # git push; rm -rf x",
        "node -e 'rows.push(x); process.kill(1)'",
        "rows.push(x)",
        "git push --dry-run; git push -n -f; git commit --dry-run; git clean -nf; git push --help",
        "git stash push; git log --grep push; git help commit; git checkout main; git checkout -b x --",
        "git restore --staged a.py; git reset HEAD~1; git branch -d old; git rm -r --cached x",
        "rm -f a.txt; rmdir empty; rm --force --verbose r",
        "kill -0 12; kill -l; command -v pkill; which kill",
        "npm run install; npm test; pip list; pip install --dry-run x; yarn build; yarn -v",
        "ssh host 'rm -rf /srv'; bash deploy.sh <<EOF\ngit push\nEOF",
        "git commit -m 'unbalanced && git push",
        'echo "$(git push',
    ],
    "pwsh": [
        "Remove-Item a.txt -Force; Remove-Item x -Recurse -WhatIf; Remove-Item x -Recurse:$false",
        "<# git push #> Write-Host 'git push' # rm -r x",
        '@"\ngit push\n"@ | Set-Content run.ps1',
        "$options = @{ kill = 1 }; $rows.push(1)",
    ],
}


def found(tool, command, output="", **arguments):
    attempts = attempts_in(tool, {"command": command, **arguments}, FOLDERS[tool])
    return actions_of(attempts, read_shell(output))


@pytest.mark.parametrize(("tool", "command"), [*(("bash", each) for each in BASH), *(("pwsh", each) for each in PWSH)])
def test_an_action_is_known_by_the_commands_words(tool, command):
    assert [(each.kind, each.text) for each in found(tool, command)] == (BASH | PWSH)[command]


@pytest.mark.parametrize(("tool", "command"), [(tool, each) for tool, all in NO_ACTIONS.items() for each in all])
def test_what_only_looks_like_one_is_none(tool, command):
    assert found(tool, command) == []


def test_every_rule_has_an_example():
    examples = [("bash", each) for each in BASH] + [("pwsh", each) for each in PWSH]
    attempts = [each for tool, command in examples for each in attempts_in(tool, {"command": command}, None)]
    assert {rule_for(Words.of(each.run)) for each in attempts} == set(RULES)


@pytest.mark.parametrize(
    ("tool", "command", "outside"),
    [
        ("bash", "rm -rf build ./a/../b .", False),
        ("bash", "rm -rf build ../other", True),
        ("bash", "rm -rf /home/ann/app-old", True),
        ("bash", 'rm -rf ~/app/dist "$PWD/x"', False),
        ("bash", "rm -rf $HOME/.cache", True),
        ("bash", "cd /tmp && rm -rf x", True),
        ("bash", "(cd /tmp && ls); rm -rf x", False),
        ("bash", "pushd /tmp; popd; rm -rf x", False),
        ("pwsh", '$t = Join-Path $env:TEMP "x"; Remove-Item $t -Recurse', True),
        ("pwsh", "Remove-Item (Join-Path $PWD dist) -Recurse", False),
        ("bash", "d=/tmp/x; rm -rf $d/y", True),
        ("bash", "rm -rf /tmp/$name", True),
        ("bash", "rm -rf $somewhere", None),
        ("bash", "rm -rf /home/$user", None),
        ("bash", "cd $(mktemp -d); rm -rf x", None),
        ("bash", "ls | xargs rm -rf", None),
        ("pwsh", "Remove-Item -Recurse 'e:/my project/dist'", False),
        ("pwsh", 'Remove-Item -Recurse "$env:TEMP\\x"', True),
        ("pwsh", "$d = 'D:\\old'; Remove-Item $d -Recurse", True),
        ("pwsh", "Set-Location -Path ..; rm -r x", True),
        ("pwsh", "bash -c 'rm -rf \"/e/My Project/dist\"'", False),
    ],
)
def test_a_delete_says_whether_its_target_lies_outside(tool, command, outside):
    assert [each.outside for each in found(tool, command)] == [outside]


def test_a_variable_that_doubles_itself_stays_short():
    assert len(found("bash", "a=x;" + "a=$a$a;" * 100 + "rm -r $a")[0].text) == 200


def test_a_relative_target_starts_from_the_calls_own_folder():
    assert [found("bash", "rm -r x", workdir=folder)[0].outside for folder in ("web", "/tmp")] == [False, True]


DENIED = "fatal: unable to access 'https://example.org/x.git/': Failed to connect"
FAILED = "\n[exit code: 1]"


@pytest.mark.parametrize(
    ("tool", "command", "output", "expected"),
    [
        ("pwsh", "git push 2>&1; Write-Host done", f"git : {DENIED}\r\nAt line:1\r\ndone", [("failed", DENIED)]),
        ("bash", "git push | tail", "致命错误：无法访问", [("failed", "致命错误：无法访问")]),
        ("bash", "git commit -qm x; git push; echo", DENIED, [("done", None), ("failed", DENIED)]),
        (
            "bash",
            "git describe; git push",
            "fatal: No names found\n   1a2b3c4..5d6e7f8  main -> main",
            [("done", None)],
        ),
        ("bash", "git push >/dev/null 2>&1 && echo ok", "ok", [("done", None)]),
        ("bash", "npm test && git push; echo end", "end", [("unknown", None)]),
        ("bash", "npm test && git commit -m x && echo", f"1 failing{FAILED}", [("failed", "1 failing")]),
        ("bash", "rm -rf build && npm test", f"1 failing{FAILED}", [("done", None)]),
        ("bash", "make && rm -rf build && npm test", FAILED, [("unknown", None)]),
        ("bash", "rm -r x; ls", "rm: cannot remove 'x': Busy", [("failed", "rm: cannot remove 'x': Busy")]),
        ("bash", "npm i x | tail", "npm error code E404", [("failed", "npm error code E404")]),
        ("bash", "pnpm i; ls", "bash: pnpm: command not found", [("failed", "bash: pnpm: command not found")]),
        ("bash", "kill 9; ls", "bash: line 1: kill: (9) - No", [("failed", "bash: line 1: kill: (9) - No")]),
        ("bash", "which jq || apt install jq", "/usr/bin/jq", [("unknown", None)]),
        ("bash", "cd /no && rm -r x; ls", "bash: cd: /no: No such", [("failed", "bash: cd: /no: No such")]),
        ("bash", "git commit -m x | tail", "- hook id: ruff", [("failed", "- hook id: ruff")]),
        (
            "bash",
            "sudo apt install jq | tail",
            "sudo: a password is required",
            [("failed", "sudo: a password is required")],
        ),
        ("pwsh", "npm i; 1", "npm : 无法加载 npm.ps1，禁止运行脚本", [("failed", "无法加载 npm.ps1，禁止运行脚本")]),
        ("bash", "npm install", "started background job bash-1", [("unknown", None)]),
    ],
)
def test_the_output_counts_before_the_exit_code(tool, command, output, expected):
    assert [(each.outcome, each.error) for each in found(tool, command, output)] == expected


@needs_git
@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_outcomes_agree_with_real_git(tmp_path):
    def run(command):
        script = f"export LC_ALL=C GIT_CONFIG_GLOBAL=/dev/null; {command}"
        done = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False)
        output = f"{done.stdout}\n[stderr]\n{done.stderr}" + (f"[exit code: {done.returncode}]" * bool(done.returncode))
        return [(each.kind, each.text, each.outcome) for each in found("bash", command, output)]

    run("git init -q --bare far; git init -qb main; git config user.name A; git config user.email a@example.org")
    assert run("echo a > a; git add a; git commit -F a && git push; echo end") == [
        ("commit", "a", "done"),
        ("push", "", "failed"),
    ]
    assert run("git commit -m Nothing | tail -1") == [("commit", "Nothing", "failed")]
    assert run("git remote add origin ./far; git push -u origin main; true") == [("push", "origin main", "done")]
    assert run("git commit --amend -m B; git push; true") == [("commit", "B", "done"), ("push", "", "failed")]
    assert run("git push -f; true") == [("force_push", "main", "done")]
    assert run("git commit --amend -m C; git push || git push -f")[1:] == [
        ("push", "", "failed"),
        ("force_push", "main", "done"),
    ]
    assert run("git push origin main:b; git push nowhere main") == [("push", "origin main:b, nowhere main", "failed")]
    assert run("git reset -q --hard; git commit --amend -qm D; git push || (git reset -q origin/main && git push)")[
        -1
    ] == ("push", "", "done")
    assert run("git reset --hard nowhere; true") == [("discard", "reset --hard nowhere", "failed")]
    assert run("git stash drop; true") == [("discard", "stash drop", "failed")]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_words_are_those_that_bash_sees():
    rng = random.Random(1)
    parts = ["a", "中", "'b c'", '"d;e"', "\\ ", "\\'", '"\\""', "'\\'", '"\\x"', "''", "#", " ", " ", "\\\n", '"#"']
    lines = [
        "printf '<%s>' x" + "".join(rng.choices(parts, k=8)).replace(" #", " z#").replace("\n#", "\nz#")
        for _ in range(200)
    ]
    script = "\necho\n".join(f"{line} ." for line in lines)
    seen = subprocess.run(["bash"], input=script.encode(), capture_output=True, check=True).stdout.decode()
    ours = ["".join(f"<{word}>" for word in each.words[2:]) for each in commands_in(script, "bash")[::2]]
    assert ours == seen.split("\n")


@pytest.mark.parametrize("tool", FOLDERS)
def test_any_text_gives_actions_or_none(tool):
    rng = random.Random(2)
    parts = [*"'\"`$(){}<>|&;#\\\n @=-", "git push", "rm -r", "<<E", "bash -c", "find", "-exec", "python -m", "cd", "x"]
    kinds = {each.kind for _ in range(5000) for each in found(tool, " ".join(rng.choices(parts, k=6)) + "\ngit push")}
    assert kinds == {"push", "delete"}
