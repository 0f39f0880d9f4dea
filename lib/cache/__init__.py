"""The viewer's own disposable store of list rows and searchable text."""
