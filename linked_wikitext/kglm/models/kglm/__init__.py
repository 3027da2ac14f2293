"""KGLM and EntityCopyNet: the heads, and the searches over their annotations."""
