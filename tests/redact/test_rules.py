"""Each rule's own examples, and further spellings of what the rules are for. «These marks» show what is masked."""

import random
import re

import pytest

from lib.redact import Redactor
from lib.redact.names import NAME_CUES, name_at
from lib.redact.scanning import CREDENTIAL_RULES, NAME_RULES, PERSONAL_RULES

RULES = [*CREDENTIAL_RULES, *NAME_RULES, *PERSONAL_RULES]

CAUGHT = r"""
DB_PASSWORD=«Summer.Rain2026»
MAIL_PASSWORD=«Mail(2026)zz»
ADMIN_PASSWORD=«$uperSecret»
CACHE_PASSWORD=«north7;Gale4tail»
QUEUE_PASSWORD=«south8,Dune5tail»
12: DB_PASSWORD=«a&b=c#d'e\f» # the old one
.env:3:DB_PASSWORD=«[x9]y{z»
+export SMTP_PASS=«abcd efgh ijkl mnop»
      - POSTGRES_PASSWORD=«Summer.Rain»
DB_PASSWORD=«pässwort9»
DB_PASSWORD="«two words\" 9»"
DB_PW=«swordfish»
JWT_SECRET=«my-jwt-signing-text»
GITHUB_TOKEN=«0123456789abcdef0123»
PGPASSWORD=«Birch8Road» psql -h db
docker run -e MYSQL_ROOT_PASSWORD=«north7;Gale4tail» -d mysql
echo "DB_PASSWORD=«Mail(2026)zz»" >> .env
printf 'DB_PASSWORD=«Birch8Road»\nPORT=1\n'
设置 `DB_PASSWORD=«Summer.Rain2026»` 即可
DB_PASSWORD=«Birch8Road»，然后重启
spring.datasource.password=«swordfish»
password = «swordfish»
    password: «Summer.Rain2026»
    password: «north7;Gale4tail»
  secret: «mysigningsecret»
  pass: «Reed5Harbor»
"password" : "«correct horse battery»",
'password' => '«(x9)y»',
password := "«swordfish»"
{"password":«123456»}
mvn -Ddb.password=«swordfish» test
Connect-Db -Password '«swordfish»'
keytool -list -storepass «Birch8Road»
["--password", "«Birch8Road»"]
Server=db;User Id=sa;Password=«Birch8(Road)»;Encrypt=true
jdbc:mysql://db/shop?user=app&password=«swordfish»&ssl=true
X-Api-Key: «0123456789abcdef»
API key: «0123456789abcdef»
The access token is «0123456789abcdef».
os.getenv("DB_PASSWORD", "«swordfish»")
page.fill("#password", "«Birch8Road»")
{"name": "DB_PASSWORD", "value": "«swordfish»"}
password: ${DB_PASSWORD:«Birch8Road»}
requirepass «swordfish»
machine db login ops password «swordfish»
**Password:** «Fern2Valley»
**Password**: `«swordfish»`
- **Admin password:** «Fern2Valley» (change it)
Password: **«Fern2Valley»**
**密码：** «Bamboo6Gate»
**密码**：«admin888»，请修改
- 密码: «swordfish»
the password is «swordfish».
My password is "«swordfish»", thanks
The password for the admin account is «P@ssw0rd!x», I think
I changed the password to «Plum4Orchard».
log in with password «Plum4Orchard» please
管理员密码是 `«Willow7Dock»`
密码为«123456»。
把密码改成«Lotus8Pond»吧
root密码«Lotus8Pond»
密码是“«swordfish»”
password是«Lotus8Pond»
用户名/密码：admin/«Lotus8Pond»
Credentials: admin / «Lotus8Pond»
curl -sS --user 'ops:«Maple 7;Lane»' https://status.example
curl 'https://a.example/?a=1&b=2' -uops:«Maple7Lane»
docker exec db mysqldump -uroot -p'«Birch8;Road»' shop
Run `mysql -uroot -p«swordfish»`.
& "C:\bin\mysql.exe" -u root -p«Birch8Road»
mysql --password=«swordfish» shop
sqlcmd -U sa -P "«YourStr0ng!Pw»"
test: ["CMD", "mysqladmin", "ping", "-p«Birch8Road»"]
DB_PASSWORD=«admin[2024]»
DB_PASSWORD='«k9${Lm2pQx7»'
DB_PASSWORD=«Aa123456...»
    password: «Aa123456.»
set PGPASSWORD=«Birch8Road»&& psql
[Environment]::SetEnvironmentVariable("DB_PASSWORD", "«Birch8Road»", "User")
aws configure set aws_secret_access_key «0123456789abcdef»
storePassword '«Birch8Road»'
DB_PASSWORD    «Birch8Road»
测试账号：test01 / «Test@1234»
密码是«1990.01.15»
修改密码为«swordfish»
sshpass -p'«Cedar9Hill»' ssh backup
curl -v -b 'lang=en; sid=«w3m8q1z7k5d2x9»' https://shop.example/cart
< Set-Cookie: sessionid=«u2a6l8o4i1m7d3»; Path=/; HttpOnly
{"Cookie": "theme=dark; SESSDATA=«ab12%2C34cd*ef»"}
https://maps.example/geocode?city=Lyon&key=«madeUpMaps0000000000000005»
https://oapi.dingtalk.com/robot/send?access_token=«madeUpDingTalk00000000000006»
https://«0123456789abcdef01234567»@git.example/a.git
<wsse:Password Type="text">«Otter5Creek»</wsse:Password>
<dbPassword><![CDATA[«Otter5&Creek»]]></dbPassword>
<Resource username="app" password="«swordfish»"/>
<property name="password" value="«swordfish»" />
""".strip().splitlines()
CAUGHT += [
    "curl https://status.example \\\n  -u ops:«Maple7Lane»",
    "<password>\n  «Otter5Creek»\n</password>",
    "3: <name>db.password</name>\n4: <value>«swordfish»</value>",
    'const apiKey =\n  "«0123456789abcdef»";',
    "DB_PASSWORD=«Summer.Rain2026»\r\nPORT=1\r\n",
    "| 账号 | **初始密码** |\n| :-- | :-: |\n| li | «Moss3Garden» |\n| wen | «123456» |\n\nDone.",
    "+----+----------+\n| id | password |\n+----+----------+\n|  1 | «swordfish» |\n+----+----------+",
    " name | password\n------+---------\n li   | «swordfish»\n(1 row)",
    '1: user,password,role\n2: li,«Moss3Garden»,editor\n3: wen,"«a,b9»",guest',
    "Name   Password\n----   --------\nli     «Moss3Garden»",
]

LEFT = r"""
REPLICA_PASSWORD=${DB_PASSWORD}
DB_PASSWORD=$(cat /run/secrets/db)
DB_PASSWORD=$password
DB_PASSWORD=<your password>
DB_PASSWORD=你的密码
API_KEY=your_api_key_here
API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxx
    PASSWORD=os.environ["DB_PASSWORD"],
    PASSWORD=settings.DB_PASSWORD,
const QUERY_KEY="orders";
const THEME_KEY = 'app-theme-v2';
API_KEY_HEADER = "X-API-Key"
AUTH_KEY = "auth_token"
token = "identifier"
    password = other
    password=hashed_password
  password: newPassword
  password: z.string().min(8),
  password: Optional[str]
{password:e,token:t2}
type={shown ? "password" : "text"}
print("Password: " + given + "!")
getpass("Password:"), log("x")
"password": "Enter your password",
"forgotPassword": "Vergessen",
--- PASS: TestLogin2 (0.00s)
pass: 120, fail: 0
cat: /etc/passwd: Permission denied
Enter password: Access denied for user
Password: required
The password is too short, the password is hashed. The password is `null`.
The password is stored in `config.py`; the password is SHA-256 hashed.
Pass the password to `hashPassword` first.
密码是否正确？密码为 null 时报错，密码用 bcrypt 加密，密码是MD5格式
ssh -p 2222 backup; mkdir -p reports2026; docker run --name mysql -p3306:3306 mysql
find /var/lib/mysql -print
curl -u user:password https://status.example
curl -b cookies.txt https://shop.example
Cookie: lang=en; tz=Asia/Shanghai
| `password` | string | The user's password |
        self.passwd = password_mgr
    creds = base64.b64encode(user_pass.encode()).decode("ascii")
user_pass = '%s:%s' % (user, password)
OID_CLIENT_AUTH = ExtendedKeyUsageOID.CLIENT_AUTH
    Token: "#f8f8f2",
.icon-key:before,.icon-secret:before{content:"a"}
parser.add_argument("--token", action="store_true")
New-LocalUser -Password $securePwd; mysql -p$rootPw shop
FORGOT_PASSWORD: '/forgot-password', RESET_PASSWORD: 'auth/resetPassword'
密码为6-20位字母和数字；记住密码：localStorage；修改密码：ChangePassword.vue
<label>密码：</label><input type="password" name="pwd">
<Strength :password="form.newPassword" :token="authToken" @update:password="onChange" />
'password' => 'required|string|min:8|confirmed',
"@inquirer/password": "^4.0.15",
password: /^[a-zA-Z0-9]{6,20}$/,
PublicKeyToken=b03f5f7f11d50a3a
fields = ["password", "email2"]
The page at /home/invoices loads, and <Link to="/home/archive">
""".strip().splitlines()


def marked(text):
    """The text with what is masked in it put between the marks."""
    redactor = Redactor()
    redactor.learn(text)
    masked = redactor.masked(text)
    written = {secret.placeholder: secret.text for secret in redactor.secrets}
    return re.sub(r"REDACTED_[A-Z_]+_\d+", lambda placeholder: f"«{written[placeholder[0]]}»", masked)


def unmarked(text):
    return re.sub("[«»]", "", text)


def found_by(rule, text):
    """What this rule alone finds."""
    cues = NAME_CUES if rule in NAME_RULES else rule.cues.split("|")
    places = [at for at in range(len(text)) if text.lower().startswith(tuple(cues), at)]
    if rule in NAME_RULES:
        spans = [span for at in places if (name := name_at(text, at)) for span in rule.find(name)]
    else:
        spans = [span for at in places for span in rule.find(text, at)]
    outermost = [span for span in spans if not any(other.start < span.start < other.end for other in spans)]
    return {text[span.start : span.end] for span in outermost}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: ascii(rule.leaves[:30]))
def test_a_rule_catches_its_example_and_no_rule_takes_what_it_leaves(rule):
    assert found_by(rule, unmarked(rule.catches)) == set(re.findall("«(.+?)»", rule.catches)) != set()
    assert marked(unmarked(rule.catches)) == rule.catches
    assert marked(rule.leaves) == rule.leaves


@pytest.mark.parametrize("text", CAUGHT, ids=ascii)
def test_a_value_is_masked_whole(text):
    assert marked(unmarked(text)) == text


@pytest.mark.parametrize("text", LEFT, ids=ascii)
def test_code_placeholders_and_prose_stay(text):
    assert marked(text) == text


def test_no_rule_trips_over_a_mangled_example():
    rng = random.Random(1)
    examples = [unmarked(text) for text in (*CAUGHT, *(rule.catches for rule in RULES))]
    texts = ['id,"name,"password"\n1,a,b']
    for text in rng.choices(examples, k=5000):
        start = rng.randrange(len(text))
        texts.append(text[:start] + rng.choice(["", *"\"'`|,\n\\ (=:*«İ\ud800"]) + text[start + rng.randrange(3) :])
    assert marked("\n\n".join([*texts, "DB_PASSWORD=Birch8Road"])).endswith("«Birch8Road»")


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: ascii(rule.leaves[:30]))
def test_the_start_of_an_example_over_and_over_is_got_through(rule):
    """A rule that looked to the end of the text from every cue would take minutes over this."""
    start = rule.catches.partition("«")[0] or rule.catches[1:8]
    assert marked(start * (20_000 // len(start)) + "\n\nDB_PASSWORD=Birch8Road").endswith("«Birch8Road»")
