"""Charts as SVG. Each is narrow enough to read on a phone, and tells its parts apart by more than colour."""
