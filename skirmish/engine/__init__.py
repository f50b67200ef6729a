"""The rules, written once. Internal."""
