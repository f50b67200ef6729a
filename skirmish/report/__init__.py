"""Stored results as a page, as charts and as Markdown. Nothing here plays a fight."""
