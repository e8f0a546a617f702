"""How Deathwish shows what rules/ computes: tables, sheets, printed aids, and the data behind its tools."""
