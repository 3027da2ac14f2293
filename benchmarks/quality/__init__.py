"""`make quality`: how right the annotations are, on real data."""
