"""Building a scenario in the browser. The file is the truth: each edit is made in its text, and saved at once."""
