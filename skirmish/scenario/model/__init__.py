"""The scenario format, as validated models. Short forms are spelt out on the way in."""
