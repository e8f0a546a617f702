"""Stale claims, rewritten in the author's own files and the author's own style."""
