"""The print output: composed Markdown becomes HTML, then Typst, then a PDF."""
