"""Finding the tails of facts in text: names, dates and quantities."""
