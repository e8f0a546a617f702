"""What changed in the game between a git ref and the working tree."""
