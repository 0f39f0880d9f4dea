"""Passwords in the arguments or the output of a particular program, or in an SQL statement."""

import re
from collections.abc import Iterator

from .names import Meaning, meaning_of
from .prose import is_said_of_passwords
from .rule import UNQUOTED, VALUE, Rule, matching, value_in
from .spans import Span
from .values import is_literal

_ARGUMENTS = r"""(?:\.exe)?["']?(?=[\s,])(?>"[^"\n]{0,300}+"|'[^'\n]{0,300}+'|[\\`^]\r?\n|[^\n|;&`]){0,400}?"""
"""A pattern for what lies between a program's name and one of its flags."""
_NO_PORT = r"-p ?(?!\d{4,5}\s)"
_NO_PASSWORD = re.compile(r"-.*|[\d.]+:[\d:]+(?:/\w+)?|rint0?|rune|ath|erm|assword")
"""What may follow `-p` and is no password: another flag, Docker's ports, or the rest of a longer flag."""


def _is_password(value: str) -> bool:
    return is_literal(value) and not (_NO_PASSWORD.fullmatch(value) or is_said_of_passwords(value))


def _flag(programs: str, flag: str, catches: str, leaves: str) -> Rule:
    """A rule for programs whose password follows this flag."""
    pattern = rf"""(?i:{programs})[\w-]{{0,12}}{_ARGUMENTS}[\s"'](?:{flag}){VALUE}"""
    return Rule(programs, matching(pattern, "password", _is_password), catches, leaves)


def _phrase(cues: str, pattern: str, catches: str, leaves: str) -> Rule:
    return Rule(cues, matching(pattern, "password", _is_password), catches, leaves)


_USER_AND_PASSWORD = (
    r"""(?:\\?"[^\s:"]{0,100}:(?P<double>[^"\n]{1,300}?)\\?\""""
    r"""|'[^\s:']{0,100}:(?P<single>[^'\n]{1,300})'"""
    rf"""|[^\s:"']{{0,100}}:{UNQUOTED})"""
)
_SQL_STRING = r"""N?(?:\\?'(?P<single>[^'\n]{1,300}?)\\?'|\\?"(?P<double>[^"\n]{1,300}?)\\?")"""

_INSERT = re.compile(r"(?i)insert into \S{1,80} ?\((?P<columns>[^()]{1,1000})\)\s{0,40}values")
_SQL_VALUE = re.compile(
    r"\s*+(?P<between>[,(]|\)\s*+,\s*+\()"
    r"\s*+(?:N?'(?P<single>[^'\n]{0,500}+)'|[\w.?$:@-]++(?:\(\))?)"
)


_USER_THEN_PASSWORD = re.compile(
    r"""\w+=?\((?:[^()\n]{1,200}?, ?)?["'][^"'\n]{1,100}["'], ?(?:"(?P<double>[^"\n]+)"|'(?P<single>[^'\n]+)')\)"""
)


def _in_call(text: str, at: int) -> Iterator[Span]:
    if call := _USER_THEN_PASSWORD.match(text, at):
        yield from value_in(call, "password", _is_password)


def _inserted(text: str, at: int) -> Iterator[Span]:
    """The values that an INSERT gives to a password's column."""
    place = _INSERT.match(text, at)
    meanings = [meaning_of(column.strip(' `"\n')) for column in place["columns"].split(",")] if place else []
    column = 0
    while place and (place := _SQL_VALUE.match(text, place.end())):
        column = column + 1 if place["between"] == "," else 0
        if place["single"] and meanings[column : column + 1] == [Meaning("password")]:
            yield from value_in(place, "password", _is_password)


RULES = [
    Rule(
        "insert into",
        _inserted,
        "INSERT INTO users (id, password) VALUES (1, '«Birch8Road»'), (2, '«swordfish»');",
        "INSERT INTO users (name, password) VALUES ('editor', ?);",
    ),
    Rule(
        "auth=(|auth(|getconnection(|login(|credential(",
        _in_call,
        'requests.get(url, auth=("ops", "«Maple7Lane»"))',
        'session.login("user", "password")',
    ),
    _phrase(
        "curl",
        rf"curl{_ARGUMENTS}\s(?:-[a-zA-Z]{{0,5}}[uU] ?|--(?:proxy-)?user[ =]){_USER_AND_PASSWORD}",
        "curl -u ops:«Maple7Lane» https://status.example",
        'curl -u "$USER:$PASSWORD" https://status.example',
    ),
    _flag("mysql|mariadb", "-p", "mysql -u shop -p«Birch8Road» -e 'select 1'", "mysql -u shop -p orders"),
    _flag("redis-cli|valkey-cli", "-a ", "redis-cli -h cache -a «Aspen4Cove» ping", "redis-cli -p 6380 ping"),
    _flag("mongo", _NO_PORT, "mongosh -u app -p «Aspen4Cove»", "docker run --name mongo -p 27017:27017"),
    _flag("sqlcmd|isql|osql|mosquitto_|ipmitool", "-P ?", "sqlcmd -U sa -P '«Elm3!Way»'", "sqlcmd -S db -E -p"),
    _flag("ldap", "-w ?", "ldapsearch -D cn=admin -w «Elm3Way»", "ldapsearch -D cn=admin -W"),
    _flag("plink|pscp|putty|psftp", "-pw ", "plink -pw «Elm3Way» ops@backup", "plink -P 2222 ops@backup"),
    _flag("7z|unrar|winrar", "-p", "7z x -p«Elm3Way» a.7z", "7z x -p a.7z"),
    _flag("zip|unzip", "-P ?", "unzip -P «Elm3Way» a.zip", "unzip -p a.zip notes.txt"),
    _flag(
        "openssl", r"-\w{0,4}pass\w{0,4} pass:|-k ", "openssl rsa -passin pass:«Elm3Way»", "openssl rsa -passin env:PW"
    ),
    _flag("smbclient", r"-U ?[^\s%]+%", "smbclient //nas/a -U ops%«Elm3Way»", "smbclient //nas/a -U ops"),
    _flag("schtasks|signtool", "(?i:/r?p) ", "schtasks /create /ru ops /rp «Elm3Way»", "signtool verify /pa a.exe"),
    _flag("net use", r"(?i:/user):\S+ (?!/)", "net use Z: /user:ops «Elm3Way»", "net use Z: /user:ops /persistent:no"),
    _flag(
        "rabbitmqctl",
        r"(?:add_user|change_password) \S+ ",
        "rabbitmqctl add_user ops «Elm3Way»",
        "rabbitmqctl set_user_tags ops administrator",
    ),
    _phrase("mc alias", rf"mc alias set \S+ http\S+ \S+ {VALUE}", "mc alias set a http://a ops «Elm3Way»", "mc ls a"),
    _phrase(
        "key content|keymaterial",
        r"(?:Key Content +: |keyMaterial>)(?P<double>[ -;=-~]{8,64})",
        "Key Content : «Elm3Way2024»",
        "Key Content : none",
    ),
    _phrase(
        "sshpass",
        rf"sshpass(?: -[ev])* -p ?{VALUE}",
        "sshpass -p «Cedar9Hill» ssh -p 2222 backup",
        "sshpass -e ssh -p 2222 backup",
    ),
    _phrase(
        "login ",
        rf"login{_ARGUMENTS}\s-p {VALUE}",
        "docker login -u ops -p «Cedar9Hill» registry.example",
        "docker login -u ops --password-stdin",
    ),
    _phrase(
        "sqlplus|expdp|impdp",
        rf"\w+{_ARGUMENTS}\s\w+/(?P<value>[^\s@/]{{1,100}}+)(?=[@\s]|$)",
        "sqlplus scott/«Tiger4Claw»@orcl",
        "sqlplus / as sysdba",
    ),
    _phrase(
        "htpasswd",
        rf"htpasswd -\w*b\w* (?:\S+ ){{1,2}}{VALUE}(?= *(?:$|[\r\n;|&>]))",
        "htpasswd -bc .htpasswd ops «Cedar9Hill»",
        "htpasswd -c .htpasswd ops",
    ),
    _phrase("net user", rf"(?i:net user) \S+ (?!/){VALUE}", "net user ops «Cedar9Hill» /add", "net user ops /delete"),
    _phrase(
        "convertto-securestring",
        rf"(?i:ConvertTo-SecureString(?: -AsPlainText| -Force| -String)*) (?!\$){VALUE}",
        "ConvertTo-SecureString '«Cedar9Hill»' -AsPlainText",
        "ConvertTo-SecureString $plain -AsPlainText",
    ),
    _phrase(
        "echo ",
        rf"echo (?:-n )?{_USER_AND_PASSWORD} ?\| ?(?:sudo )?chpasswd",
        "echo 'ops:«Cedar9Hill»' | chpasswd",
        "echo 'ops:developers' | tee groups",
    ),
    _phrase(
        "echo ",
        rf"echo (?:-n )?{VALUE} ?\| ?(?:sudo -k?S|passwd --stdin|[^\n|]{{1,200}}--password-stdin)",
        "echo «Cedar9Hill» | sudo -S reboot",
        "echo ready | sudo tee state",
    ),
    _phrase(
        "identified ",
        rf"(?i:identified (?:with \S+ )?by (?:password )?){_SQL_STRING}",
        "CREATE USER shop IDENTIFIED BY '«Birch8Road»';",
        "Each row is identified by its id.",
    ),
    _phrase(
        "create user|alter user|create role|alter role",
        rf"(?i:\w+ \w+ [^;\n]{{1,200}}?password ){_SQL_STRING}",
        "ALTER USER shop WITH PASSWORD '«swordfish»';",
        "ALTER USER shop WITH PASSWORD :'password';",
    ),
]
