"""What a person can do, what forbids it, and what it does."""
