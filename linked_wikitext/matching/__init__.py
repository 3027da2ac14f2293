"""Finding in a text the names of entities and the words that signal relations."""
