"""The app as its users start it, on loopback; and a game played through its desk, with no HTTP."""

import json
import re
import shutil
from http.client import HTTPConnection
from pathlib import Path

from small_fights import python

from skirmish.app.desk import Desk
from skirmish.app.shelf import Shelf

YARD = Path(__file__).with_name("yard.yaml")
RAIDERS = ["Ann", "Bo"]
NEW_GAME = {"scenario": "folder/yard.yaml", "seed": 1, "table": RAIDERS}


class Served:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        shutil.copy(YARD, folder)
        self.start()

    def start(self):
        """Again, it is on the same port."""
        self.process = python("-m", "skirmish", "app", self.folder, "--port", self.port, "--no-browser")
        self.first_line = self.process.stdout.readline()
        found = re.search(r"(http://127\.0\.0\.1:(\d+))/\?token=(\S+)", self.first_line)
        assert found, self.process.communicate()
        self.address, self.origin, self.port, self.token = found[0], found[1], int(found[2]), found[3]

    def kill(self):
        """Returns what it complained of."""
        self.process.kill()
        return self.process.communicate()[1]

    def request(self, path, body=None, token=True, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        headers |= {"Authorization": f"token {self.token}"} if token else {}
        text = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, text, headers)
        reply = connection.getresponse()
        reply.text = reply.read().decode()
        connection.close()
        return reply

    def json(self, path, body=None):
        reply = self.request(path, body)
        assert reply.status == 200, reply.text
        return json.loads(reply.text)

    def begin(self, **request):
        return self.json("/api/games", NEW_GAME | request)["id"]


class AtTheDesk:
    def __init__(self, folder, **request):
        shutil.copy(YARD, folder)
        self.desk = Desk(Shelf(folder))
        self.name = self.desk.begin(NEW_GAME | request)["id"]
        self.folder = folder / "games" / self.name
        self.screen = self.desk.screen(self.name)

    def do(self, do, **more):
        self.screen = self.desk.carry_out(self.name, {"do": do, "revision": self.screen["revision"], **more})
        return self.screen

    def rule(self, **step):
        return self.do("rule", step=step)

    def restart(self):
        self.desk = Desk(Shelf(self.desk.shelf.folder))
        self.screen = self.desk.screen(self.name)
        return self.screen

    @property
    def asked(self):
        return self.screen["question"]

    @property
    def game(self):
        return self.desk._sitting(self.name).table.state.line.game

    def for_players(self, camp):
        """All that their screen can be sent."""
        key = self.screen["screens"][camp]
        return {"page": self.desk.players_page(key), "screen": self.desk.players_screen(key, whole=True)}


def state_of(screen, who):
    return screen["moment"]["states"][[person["name"] for person in screen["people"]].index(who)]


def story_of(screen):
    return [line["text"] for line in screen["story"]["lines"]]
