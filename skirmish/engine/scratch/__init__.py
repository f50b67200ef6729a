"""Working paper, and answers that are kept for speed. None of it is copied."""
