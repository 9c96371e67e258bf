"""A workbench of the tests' own, started as a user starts it."""

import contextlib
import http.client
import json
import re
import signal
import subprocess
import sys
from urllib.parse import quote, urlsplit


class Workbench:
    def __init__(self, folder, *words, run=("-m", "tuner")):
        command = [sys.executable, *run, "serve", "--no-open", *(words or ("--port", "0"))]
        self.folder = folder
        self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port, self.path = urlsplit(self.address).port, urlsplit(self.address).path

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=20)

    def request(self, method, path, body=None, **headers):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(
                method, path, body, {k.replace("_", "-"): v for k, v in headers.items()}
            )
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers

    def lines(self, action, **asked):
        _, text, _ = self.request("POST", f"{self.path}ask/{action}", json.dumps(asked))
        return [json.loads(line) for line in text.splitlines()]

    def ask(self, action, **asked):
        last = self.lines(action, **asked)[-1]
        assert "done" in last, last
        return last["done"]

    def refusal(self, action, **asked):
        last = self.lines(action, **asked)[-1]
        return " ".join(each["message"] for each in last.get("done", last)["mistakes"])

    def edit(self, text, *changes, file="draft.yaml"):
        return self.ask("edit", file=file, text=text, good=text, changes=list(changes))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())
        return name

    def page_of(self, name):
        return f"{self.address}#{quote(name, safe='')}"
