"""The rules of the game, as code: a file for each mechanic."""
