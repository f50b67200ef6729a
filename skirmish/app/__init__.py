"""The app: a local server and its pages. It plays through `Game`, and holds no rule. All of it is internal."""
