"""Makes a new book: a template's files, and the scaffolding that every book needs."""
