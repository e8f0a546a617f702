"""Reading data files and refusing bad input. No rule of the game lives here."""
