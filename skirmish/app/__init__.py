"""The app: a local server and its pages. It plays through `Game`, and holds no rule. Internal.

Everyone in its `Game` is a player, so that it can stop before any action. `play/situation.py` gives it what the log
does not say, such as the order of turns.

- `server`, `guard` and `routes` are HTTP, on Starlette and uvicorn. The routes are internal, but for the token and
  `/api/scenarios`. `desk` has every request as a function from JSON to JSON.
- `table`, `commands`, `lines` and `saved` are a game, what can be done to it, its undo and its files. Each command
  names the revision that it was meant for, so none is applied twice.
- `referee` and `players` make what each screen is sent.
- `odds` and `reckoner` work out the odds and the `hints`, in a process of their own.
- `builder` edits a scenario's file. An edit is made to plain data, and `scenario/splice.py` then changes the text until
  it reads back as that data. Writing the whole file again would lose its comments and layout.
- `static` has plain ES modules, with no build step. They draw the map with the report's scripts.

Pages ask for news a few times a second. A browser allows only six connections to one server, which event streams would
use up with a few tabs and screens open.
"""
