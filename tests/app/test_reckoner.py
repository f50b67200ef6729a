from skirmish.app.reckoner import Reckoner


def test_odds_follow_a_renamed_side_where_there_is_no_map(tmp_path):
    reckoner, said = Reckoner(), []
    for side in ("Blue", "Green"):
        script = f"sides: {{Red: {{members: {{Al: {{readiness: 2}}}}}}, {side}: {{members: {{Bo: {{readiness: 2}}}}}}}}"
        request = {"folder": tmp_path, "script": script, "seed": 1, "cells": [{}]}
        reckoner.work_on(request, said.append, lambda: None)
        assert set(said[-1]["cells"][0].get("losses", ())) == {"Red", side}
