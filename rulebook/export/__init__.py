"""An edition for other programs: as data, or as Markdown that needs none of our code."""
