import json
import sys
from subprocess import PIPE, Popen

from skirmish.app.reckoner import Reckoner


def test_odds_follow_a_renamed_side_where_there_is_no_map(tmp_path):
    reckoner, said = Reckoner(), []
    for side in ("Blue", "Green"):
        script = f"sides: {{Red: {{members: {{Al: {{readiness: 2}}}}}}, {side}: {{members: {{Bo: {{readiness: 2}}}}}}}}"
        request = {"folder": tmp_path, "script": script, "seed": 1, "cells": [{}]}
        reckoner.work_on(request, said.append, lambda: None)
        assert set(said[-1]["cells"][0].get("losses", ())) == {"Red", side}


def test_it_ends_quietly_if_the_app_goes_while_it_is_answering(tmp_path):
    script = "sides: {Red: {members: {Al: {readiness: 2}}}, Blue: {members: {Bo: {readiness: 2}}}}"
    request = {"key": 1, "folder": str(tmp_path), "script": script, "seed": 1, "cells": [{}]}
    with Popen([sys.executable, "-m", "skirmish.app.reckoner"], stdin=PIPE, stdout=PIPE, stderr=PIPE) as reckoner:
        reckoner.stdout.close()
        reckoner.stdin.write(json.dumps(request).encode() + b"\n")
        reckoner.stdin.flush()
        assert reckoner.wait(60) == 0
        assert b"Traceback" not in reckoner.stderr.read()
