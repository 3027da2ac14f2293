"""Which of the edges between a document's mentions its text states."""
