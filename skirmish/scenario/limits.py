"""The most that a file may ask for. Each is far above real use, and is refused before the work is done."""

FILE_BYTES = 4_000_000
MAP_FILE_BYTES = 100_000_000
SHEET_BYTES = 20_000_000
"""Of a spreadsheet, unpacked."""
SHEET_CELLS = 500_000
"""Up to the last row and column that are filled."""
NESTING = 40
VALUES = 400_000
"""In one scenario, with its aliases, includes and templates written out."""
INCLUDE_DEPTH = 10
INCLUDES = 200
TEMPLATE_DEPTH = 20
NAME_LENGTH = 120
SIDES = 50
PEOPLE = 5000
POSITIONS = 5000
ROUNDS = 10_000
ROUND_SECONDS = 180
"""So that the longest fight, in milliseconds, fits the 32 bits of a batch's rows."""
METRES = 1_000_000
SECONDS = 1_000_000
DAYS = 10_000
DM = 100
AMMUNITION = 1_000_000
SEED = 2**63 - 1
"""Or the number of a run: the engine holds each in 64 bits, with a sign."""
DICE = 100
DIE_SIDES = 1000
EDITIONS = 256
DRAWS = 5000
"""Of one member."""
ALL_DRAWS = 20_000
"""Of all members together."""
ALL_VALUES = 1_000_000
"""In all the editions and draws of one scenario together."""
ALL_PEOPLE = 100_000
"""The people and draws of one edition, times the editions: each edition has its own tables."""
ALL_SPOTS = 400_000
"""The squares or waypoints of a map, times the ways that it and the rules of movement and reach can fall."""
EDIT_WORK = 2_000_000
"""The steps, and rows of squares, that a map's edits name."""
EDIT_BYTES = 3_000_000
"""Of the edits that `with_graphs` writes, so that the scenario can be saved and read again."""
FIGHTS = 100
"""Of one campaign."""
VARIANTS = 500
CHANGES = 500
"""In one variant."""
WEIGHT = 1_000_000_000
"""The sum of the weights of one draw: the rarest combination is at least one in this many."""
PROBLEMS = 50
"""Reported at once."""
