"""What never changes while a fight is played."""
