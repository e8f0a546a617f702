"""Existing Markdown, made into a book: folder -> liquid -> document -> plan -> blocks and inline -> book."""
