"""What-if studies: each a question, answered by many batches on the same dice. Internal."""
