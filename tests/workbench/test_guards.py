"""The workbench is safe to leave running."""

import asyncio
import base64
import http.client
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.responses import Response

from tuner.workbench import limits
from tuner.workbench.folder import DRAFTS, Folder
from tuner.workbench.server.guards import Guards
from tuner.workbench.server.listening import _listener

pytestmark = pytest.mark.xdist_group("workbench")
ROBOT = "extends: stomper\ngames: 50\n"
OUTSIDE = "only files under the folder"


def test_it_listens_on_the_loopback_address_alone():
    with _listener(0) as listener:
        assert (listener.family, listener.getsockname()[0]) == (socket.AF_INET, "127.0.0.1")


def test_each_folder_keeps_a_secret_of_its_own(tmp_path):
    one, other, unwritable = (Folder(tmp_path.resolve() / name) for name in "abc")
    assert one.secret() == Folder(one.root).secret() != other.secret()
    (one.root / DRAFTS / "secret").write_bytes(b"")
    assert len(base64.b64decode(one.secret())) == 32
    unwritable.root.touch()
    assert unwritable.secret() is None


def test_every_address_needs_the_secret(workbench):
    wrong = "/" + workbench.path[1:-1].swapcase() + "/"
    for rest in ("", "main.js", "shared/report.css", "ask/files"):
        method = "POST" if rest.startswith("ask") else "GET"
        statuses = [
            workbench.request(method, p + rest, "{}")[0] for p in (workbench.path, "/", wrong)
        ]
        assert statuses == [200, 403, 403]


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ({"Host": "localhost:PORT", "Origin": "http://localhost:PORT"}, 200),
        ({"Host": "elsewhere.example:PORT"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Length": str(limits.REQUEST_BYTES + 1)}, 413),
        ({"Transfer-Encoding": "chunked"}, 413),
    ],
)
def test_a_foreign_host_or_origin_and_a_huge_request_are_refused(workbench, header, status):
    header = {key: value.replace("PORT", str(workbench.port)) for key, value in header.items()}
    assert workbench.request("POST", f"{workbench.path}ask/files", "{}", **header)[0] == status


@pytest.mark.parametrize(
    ("port", "host", "status"),
    [(80, "127.0.0.1", 200), (80, "localhost:80", 200), (81, "127.0.0.1", 403)],
)
def test_on_port_80_the_host_need_not_name_the_port(port, host, status):
    headers, sent = [(b"host", host.encode()), (b"origin", f"http://{host}".encode())], []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": "/secret/", "headers": headers}
    # The browser's tests leave an event loop running in this thread.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, Guards(Response(), "secret", port)(scope, None, send)).result()
    assert sent[0]["status"] == status


@pytest.mark.slow
def test_a_file_that_is_brought_stays_in_the_folder_is_small_and_is_never_code(workbench):
    log, folder = b"Players,Winner\n" + b'"Ann, Bo",Bo\n' * 3, workbench.folder / "brought"
    workbench.write("brought/taken.csv", "mine")

    def asked(name, data=log, **more):
        design = {"file": "brought/a.yaml", "text": "game: roborally-2016\nplayers: 2\n"}
        return design | {"name": name, "data": base64.b64encode(data).decode(), "keep": True} | more

    names = {"../../up.csv": "up.csv", "C:\\own\\.dot.CSV": "dot.csv", "taken.csv": "taken-2.csv"}
    for name, stored in names.items():
        assert workbench.ask("bring", **asked(name))["file"] == f"brought/{stored}"
    for refused, cause in [
        (asked("game.py"), "ends in .csv"),
        (asked("game.csv.pth", setting=["rules", "board"]), "ends in .json"),
        (asked("game.yaml", setting=["game"]), "takes no file"),
        (asked("log.csv", file="../a.yaml"), "not under the folder"),
        (asked("big.csv", b"a" * (limits.BROUGHT_BYTES + 1)), "at most 2,000,000 bytes"),
        (asked("unsound.csv", b"import os"), "no row of headings"),
    ]:
        assert cause in workbench.refusal("bring", **refused)
    assert workbench.ask("bring", **asked("only looked at.csv", keep=False))["summary"] == "3 games"
    assert {each.name for each in folder.iterdir()} == {"taken.csv", *names.values()}
    assert (folder / "taken.csv").read_text() == "mine"
    assert workbench.ask("start_own", kind="dice", name="../x'.py") == "x-py/x-py.yaml"


def test_requests_keep_to_their_limits(workbench):
    long, change = "#" * (limits.TEXT_BYTES + 1), {"path": ["games"], "value": 5}
    for action, asked in {
        "save": {"file": "long.yaml", "text": long, "version": None},
        "edit": {"file": "a.yaml", "text": ROBOT, "good": None, "changes": [change] * 501},
        "keep": {"key": "../key", "file": "a.yaml", "text": "", "version": None},
        "figures": {"file": "a.yaml"},
    }.items():
        assert "cannot carry out" in workbench.refusal(action, **asked)
    assert workbench.request("POST", f"{workbench.path}ask/files", "[1")[0] == 400


def test_it_reads_and_writes_only_under_its_folder(workbench):
    outside = workbench.folder.parent
    (outside / "private.yaml").write_text(ROBOT)
    (outside / "private.html").write_text("private")
    (outside / "game.py").write_text("def play(rng):\n    return {'won': True}\n")
    (workbench.folder / "link").symlink_to(outside)
    for start in ("..", "link", str(outside)):
        name = f"{start}/private.yaml"
        assert "not under the folder" in workbench.refusal("read", name=name)
        new = {"file": f"{start}/new.yaml", "text": ROBOT}
        assert "not under the folder" in workbench.refusal("save", **new, version=None)
        assert "not under the folder" in workbench.refusal("pages", **new)
        for text in (
            f"extends: {name}",
            f"game: {start}/game.py",
            f"game: roborally-2016\nrules: {{board: {name}}}",
            f"game: us-vs-it-arena\nplayers: [{{robot: {name}}}, {{}}]",
        ):
            assert OUTSIDE in workbench.refusal("figures", file="a.yaml", text=text, pinned=None)
    for path in (
        "reports/../../private.html",
        "reports/../link/private.html",
        "../../private.html",
    ):
        assert workbench.request("GET", workbench.path + path)[0] in (400, 404)
    assert {p.name for p in outside.iterdir()} == {
        "served",
        "private.yaml",
        "private.html",
        "game.py",
    }
    (workbench.folder / "link").unlink()


def test_a_page_cannot_send_code(workbench):
    code = "def play(rng):\n    return {'won': True}\n"
    workbench.write("real.py", code)
    (workbench.folder / "disguised.yaml").symlink_to("real.py")
    for name in ("sent.py", "sent.yaml/../sent.py", "disguised.yaml"):
        assert "ends in .yaml" in workbench.refusal("save", file=name, text="pass", version=None)
    workbench.ask("save", file="sent.yaml", text=code, version=None)
    assert "unknown game" in workbench.refusal(
        "figures", file="a.yaml", text="game: ./sent.yaml", pinned=None
    )
    formula = ROBOT + "metrics: {m: \"__import__('os').getpid()\"}"
    assert workbench.edit(formula)["mistakes"][0]["path"] == ["metrics", "m"]


def test_a_report_in_the_folder_gets_no_origin_and_no_network(workbench):
    workbench.write("reports/theirs.html", "<p>From a friend")
    status, _, headers = workbench.request("GET", f"{workbench.path}reports/theirs.html")
    assert status == 200
    assert headers["content-security-policy"].startswith(
        "sandbox allow-scripts allow-modals; default-src 'none'"
    )


def still_works(workbench):
    return workbench.ask("figures", file="a.yaml", text=ROBOT, pinned=None)["charts"]


@pytest.mark.slow
def test_a_game_that_crashes_or_hangs_does_not_take_it_down(workbench):
    workbench.write("crash.py", "import os\nprint('noise')\ndef play(rng):\n    os._exit(1)\n")
    assert "crashed" in workbench.refusal(
        "figures", file="a.yaml", text="game: ./crash.py", pinned=None
    )
    workbench.write(
        "hang.py", "import pathlib, time\npathlib.Path('hung').touch()\ntime.sleep(999)\n"
    )
    connection = http.client.HTTPConnection("127.0.0.1", workbench.port)
    asked = json.dumps({"file": "a.yaml", "text": "game: ./hang.py", "pinned": None})
    connection.request("POST", f"{workbench.path}ask/figures", asked)
    while not (workbench.folder / "hung").exists():
        time.sleep(0.05)
    assert workbench.ask("files")["folder"]
    connection.close()
    assert still_works(workbench)


def test_a_port_in_use_and_a_missing_scenario_are_named(workbench, cli):
    assert (
        "another program is using it" in cli("serve", "--no-open", "--port", workbench.port).stderr
    )
    assert "no file or bundled scenario called `stompr`" in cli("serve", "stompr").stderr
