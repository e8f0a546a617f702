"""Step one: pages become one Book, in which every piece knows its file, line and column."""
