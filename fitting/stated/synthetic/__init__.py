"""Sentences made by rule, for what labelled data seldom holds: denials, plans, rivals and lists."""
