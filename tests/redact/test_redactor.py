"""What redaction finds, and what it leaves. Keys are put together here, so that no scanner takes them for real."""

import json

import pytest

from lib.redact import Redactor
from lib.tools.diffs import Diff

KEY = "sk-" + "4f9a" * 8
JWT = "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJlLXg"
BODY = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" * 2, "Zm9v+2Jhci9iYXo0NTY3ODkwYWJjZGVm" * 2, "cXV4MQ=="]
BEGIN, END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))


def masked(data, **choices):
    redactor = Redactor(**choices)
    redactor.learn(data)
    return redactor.masked(data)


@pytest.mark.parametrize(
    "key",
    [
        KEY,
        "sk-ant-api03-" + "aB3_-" * 10,
        "ghp_" + "aB3" * 12,
        "github_pat_" + "11AB_c" * 8,
        "AKIA" + "IOSFODNN7EXAMPLE",
        "xoxb-" + "1234567890-abcDEF",
        "AIza" + "Sy0-_aB" * 5,
        "glpat-" + "aB3x" * 5,
        "sk_live_" + "aB3x" * 6,
        "hf_" + "aBc" * 12,
        "LTAI" + "5tAbCdEf12345678",
    ],
)
@pytest.mark.parametrize(
    ("before", "after"), [("", ""), ("密钥是", "请用它"), ("a\\n", "\\n"), ("\\u662f", '"'), ("task-", ".")]
)
def test_a_key_is_found_whatever_stands_around_it(key, before, after):
    assert masked(before + key + after) == f"{before}REDACTED_KEY_1{after}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"cookie {JWT};", "cookie REDACTED_JWT_1;"),
        ('-H "Authorization: Bearer abcdefgh"', '-H "Authorization: Bearer REDACTED_AUTHORIZATION_1"'),
        ("authorization: Basic dXNlcjpwdw==", "authorization: Basic REDACTED_AUTHORIZATION_1"),
        ('{"Authorization": "Bearer a1b2c3d4"}', '{"Authorization": "Bearer REDACTED_AUTHORIZATION_1"}'),
        ("postgres://app:p@ss!1@db.example.com/x", "postgres://app:REDACTED_PASSWORD_1@db.example.com/x"),
        ("redis://:abc@cache:6379", "redis://:REDACTED_PASSWORD_1@cache:6379"),
        ("DB_PASSWORD=swordfish\nPORT=1", "DB_PASSWORD=REDACTED_PASSWORD_1\nPORT=1"),
        ("export STRIPE_KEY='a.b/c!d'", "export STRIPE_KEY='REDACTED_SECRET_1'"),
        ("AWS_SECRET_ACCESS_KEY = wJal/K7MD+bPx", "AWS_SECRET_ACCESS_KEY = REDACTED_SECRET_1"),
        ("  password: swordfish\n", "  password: REDACTED_PASSWORD_1\n"),
        ('clientSecret: "abcdefgh",', 'clientSecret: "REDACTED_SECRET_1",'),
        ('api_key: str = "abcdefgh"', 'api_key: str = "REDACTED_SECRET_1"'),
        (r"{\"api_key\":\"abc123xyz\"}", r"{\"api_key\":\"REDACTED_SECRET_1\"}"),
        ("$env:API_TOKEN_2 = 'abcdefgh'", "$env:API_TOKEN_2 = 'REDACTED_SECRET_1'"),
        ("/cb?access_token=a1b2c3d4&x=1", "/cb?access_token=REDACTED_SECRET_1&x=1"),
        ("Server=db;Pwd=x9!y;Port=1", "Server=db;Pwd=REDACTED_PASSWORD_1;Port=1"),
        ("login --password hunter2 now", "login --password REDACTED_PASSWORD_1 now"),
        ("数据库密码是Abc12345，别外传", "数据库密码是REDACTED_PASSWORD_1，别外传"),
        ("发给li.wei+x@example.com.cn吧", "发给REDACTED_EMAIL_1吧"),
        ("<A@example.org>, a@example.org.", "<REDACTED_EMAIL_1>, REDACTED_EMAIL_1."),
        ("cd /home/li/app; ls /home/li", "cd /home/REDACTED_USER_1/app; ls /home/REDACTED_USER_1"),
        ("在/Users/li下面", "在/Users/REDACTED_USER_1下面"),
        (r"C:\Users\张三\a c:/users/张三/b", r"C:\Users\REDACTED_USER_1\a c:/users/REDACTED_USER_1/b"),
        (r'"C:\\Users\\Li Wei\\a"', r'"C:\\Users\\REDACTED_USER_1\\a"'),
        (
            r"/mnt/c/Users/li/ \\wsl$\Ubuntu\home\li",
            r"/mnt/c/Users/REDACTED_USER_1/ \\wsl$\Ubuntu\home\REDACTED_USER_1",
        ),
        (
            "file:///home/li/a C%3A%5CUsers%5Cli%5Ca",
            "file:///home/REDACTED_USER_1/a C%3A%5CUsers%5CREDACTED_USER_1%5Ca",
        ),
        ("sessions/--home-li-app--/x", "sessions/--home-REDACTED_USER_1-app--/x"),
        (f"\x1b[31m{KEY[:9]}\x1b[0m{KEY[9:]}", "REDACTED_KEY_1"),
        (f"\x1b[31m{KEY}\x1b[0m", "\x1b[31mREDACTED_KEY_1\x1b[0m"),
    ],
)
def test_what_is_masked(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "commit 9fa88f2c0de1b7a34d5e6f708192a3b4c5d6e7f8, session-1f3a9c2e-0b1d-4e5f-8a7b-6c5d4e3f2a1b",
        "risk-assessment-of-the-whole-thing, class='sk-fading-circle-wrapper'",
        "token = lexer.next()\napi_key = os.environ['API_KEY']\npassword = self.password\nsecret = make(32)",
        "def login(password: str, token: Token | None = None): connect(password=password, api_key=key)",
        "interface A {\n  password: string\n  token: string;\n}\nif (password == other) {}",
        "API_KEY=$API_KEY\nTOKEN=${TOKEN}\nPASSWORD=<your password>\nAPI_KEY=\nPWD=/srv/app\nSECRET=your-secret-here",
        'max_tokens = 4096\nkey = "username"\nsort_key: "created"\nPUBLIC_KEY=abc123def\ntoken_type: "access_grant"',
        'headers = {"Authorization": f"Bearer {token}"}; fetch(url, {credentials: "include"})',
        'api_key_env = "DEEPSEEK_API_KEY"; apiKey: "DEEPSEEK_API_KEY"; PASSWORD = "password"; "password": "请输入密码"',
        "git@github.com:a/b.git icon@2x.png marked@15.0.1 y = x@self.weight\n+@pytest.fixture\\n@app.route",
        "src/home/banner.vue https://example.com/home/news /api/users/42 C:\\Users\\Public\\a ./home/x /home/$USER",
        "http://localhost:8080/a@b https://${USER}:${PASS}@host the token expired, the password is wrong",
        f'if text.startswith("{BEGIN}") and text.endswith("{END}"): pass',
    ],
)
def test_what_stays(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    ("lead", "joint"), [("", "\n"), ("", "\r\n"), ("", "\\n"), ("12: ", "\n"), ("+", "\n"), ("", " ")]
)
def test_a_private_key_is_masked_line_by_line(lead, joint):
    def block(lines):
        return joint.join(lead + line for line in [BEGIN, *lines, END, "after"])

    assert masked(block(BODY)) == block(["REDACTED_PRIVATE_KEY_1"] * 3)


def test_a_private_key_that_is_cut_at_either_end_is_masked():
    assert masked(f"{BEGIN}\n{BODY[0]}\n{BODY[1][:9]}") == BEGIN + "\nREDACTED_PRIVATE_KEY_1" * 2
    assert masked("\n".join(["tail", *BODY, END])) == "tail\n" + "REDACTED_PRIVATE_KEY_1\n" * 3 + END


def test_a_diff_keeps_its_marks():
    diff = masked(Diff("k.pem", [["+" + line for line in [BEGIN, *BODY, END]] + ["-a@example.org"]]))
    assert diff.hunks == [["+" + BEGIN, *["+REDACTED_PRIVATE_KEY_1"] * 3, "+" + END, "-REDACTED_EMAIL_1"]]


def test_one_secret_has_one_placeholder_even_where_nothing_gives_it_away():
    texts = ["use hunter22, not hunter222", f"{KEY} {KEY}0", "PASSWORD=hunter22", f"A_TOKEN={KEY}", f"cut {KEY[:22]}…"]
    assert masked(texts) == [
        "use REDACTED_PASSWORD_1, not hunter222",
        "REDACTED_KEY_1 REDACTED_KEY_2",
        "PASSWORD=REDACTED_PASSWORD_1",
        "A_TOKEN=REDACTED_KEY_1",
        "cut REDACTED_KEY_1…",
    ]


def test_an_everyday_word_is_masked_only_where_it_is_the_password():
    assert masked("POSTGRES_PASSWORD=postgres\npostgres") == "POSTGRES_PASSWORD=REDACTED_PASSWORD_1\npostgres"


def test_keys_of_json_name_their_values_and_are_masked_themselves():
    data = {"env": {"password": "abc"}, "/home/li/a": [1, None]}
    assert masked(data) == {"env": {"password": "REDACTED_PASSWORD_1"}, "/home/REDACTED_USER_1/a": [1, None]}


def test_a_value_is_named_by_its_neighbour_and_may_be_a_number():
    data = [{"name": "DB_PASSWORD", "value": "abc"}, {"password": 123456, "port": 123456}]
    assert masked(data) == [
        {"name": "DB_PASSWORD", "value": "REDACTED_PASSWORD_1"},
        {"password": "REDACTED_PASSWORD_2", "port": 123456},
    ]


def test_secrets_that_overlap_leave_nothing_of_either():
    assert masked("a@example.org Acme!", mask=["org acme"]) == "REDACTED_EMAIL_1REDACTED_WORD_1!"
    assert masked("PASSWORD=x9Acme9x", mask=["acme"]) == "PASSWORD=REDACTED_PASSWORD_1"


def test_of_two_words_that_begin_alike_the_longer_is_masked():
    for words in ["acme", "acme labs"], ["acme labs", "acme"]:
        assert masked("Acme Labs, Acme", mask=words) == "REDACTED_WORD_1, REDACTED_WORD_2"


def test_a_word_can_be_added_and_a_secret_kept():
    text = f"Acme acme a@example.org {KEY}"
    assert masked(text, mask=["ACME", " ", "sk"], keep=["a@example.org"]) == (
        "REDACTED_WORD_1 REDACTED_WORD_1 a@example.org REDACTED_KEY_1"
    )


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "sk-",
        "eyJ-",
        "a@",
        "a.",
        "@a.",
        "://a:",
        "token=",
        'token="',
        "key",
        "/home/",
        "\\",
        BEGIN,
        END,
        "Bearer ",
        " ",
    ],
)
def test_text_that_is_built_for_backtracking_is_got_through(unit):
    """A pattern that is quadratic would take hours over this."""
    text = unit * (200_000 // len(unit))
    assert KEY not in masked(f"{BEGIN} {text}(\n{KEY}\n")


def test_thousands_of_secrets_are_told_apart():
    texts = [f"PASSWORD=pw{number:06d}" for number in range(3000)]
    assert (
        json.dumps(masked([*texts, "pw002999"])[-2:]) == '["PASSWORD=REDACTED_PASSWORD_3000", "REDACTED_PASSWORD_3000"]'
    )
