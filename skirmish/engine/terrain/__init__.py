"""What the engine asks of a map, and the answers that it keeps."""
