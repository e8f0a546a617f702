"""The bridge to a book's own Python: loading it, and asking its mechanics questions."""
