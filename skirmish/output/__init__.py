"""What is told and stored of a fight, and the folders that all results are kept in. Internal."""
