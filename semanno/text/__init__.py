"""Words, their offsets and their vectors."""
