"""Would a game master believe the fight? Run `python -m benchmarks.sense --help`."""
