"""Roll and add: the earlier core mechanic, kept whole as an alternate system."""
