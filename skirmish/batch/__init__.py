"""Many fights: played in chunks, here or elsewhere, and added up as whole numbers. Internal.

The chunks depend on neither the clock nor the workers, and nothing is divided until the end, so any number of workers
gives the same bytes.

On Linux, workers are forked and are ready at once, unless the program has a tactic in Python or other threads, such as
NumPy's. Otherwise each starts afresh, which takes about half a second. Engine objects cannot be pickled, so such a
worker is sent the `Document`, less any picture, and prepares its own tables. Tactics travel by cloudpickle.

Rows are streamed, but Parquet keeps notes on each group, so a hundred times the runs take a few per cent more memory.
"""
