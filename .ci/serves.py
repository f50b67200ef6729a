"""The installed app starts, and has its pages, scripts and styles with it."""

import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

command = [sys.executable, "-m", "skirmish", "app", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
    try:
        origin, token = re.search(r"(http\S+)/(\?token=\S+)", app.stdout.readline()).groups()
        get = build_opener(ProxyHandler({})).open
        files = re.findall(r'"(/static/[^"]+)"', get(f"{origin}/{token}").read().decode())
        assert files
        for path in [*files, "/static/map.js"]:
            print(path, len(get(origin + path).read()))
    finally:
        app.terminate()
