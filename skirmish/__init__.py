"""Skirmish: replay a tabletop fight throw by throw, or get its odds."""
