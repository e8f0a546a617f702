"""The Deathwish engine: every rule of the game, in exact fractions. Its numbers are in ruleset.yml."""
