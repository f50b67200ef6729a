"""What happens next: rounds, turns and the batch loop."""
