"""Campaigns: one party through several fights. Internal.

Each fight is an ordinary scenario, prepared once. What differs from run to run is only the `Past` that each of the
party brings to it, so a chunk plays all its runs of one fight in the compiled loop, and then all those of the next.
"""
