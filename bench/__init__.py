"""`make bench`: the pipeline's speed, as ratios to other tools on the same work."""
