"""What changes as a fight is played, and is copied with it."""
