"""What stands behind the public names of `linked_wikitext`."""
