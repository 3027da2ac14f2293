"""Every way from a user's file to a document."""
