"""Wikipedia and Wikidata over HTTP, with every answer kept in a local cache."""
