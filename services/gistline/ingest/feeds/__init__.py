"""The feeds service, which polls RSS, Atom and JSON feeds and stores their items as ingest does."""
