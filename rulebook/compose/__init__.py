"""Step three: a verified Book becomes one edition of plain Markdown, for every output."""
