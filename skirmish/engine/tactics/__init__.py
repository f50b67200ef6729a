"""Turning a list of orders into the next action, from what a side knows."""
