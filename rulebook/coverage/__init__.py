"""Changes the engine one step at a time, to learn which changes the book would notice."""
