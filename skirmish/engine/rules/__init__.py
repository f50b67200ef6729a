"""One module for each topic in the rules. These resolve what has been chosen; they never choose."""
