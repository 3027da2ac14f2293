"""English: word lists, and the rules for tokens, sentences, names, dates and amounts."""
