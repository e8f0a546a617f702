"""Reading without a network: as an installed site, or as a folder on disk."""
