"""`plan`: a search for one side's best standing orders. Internal.

A plan gives each unit a task, made of the `choices` that the map and the enemy suggest, and `writing` turns it into
ordinary orders. `search` races plans from `proposals` in an `arena`, by an `aim`. `pruning` shortens the winners, and
`figures` plays them again on dice that had no part in choosing them. Those that make the `shortlist` go to `telling`.
"""
