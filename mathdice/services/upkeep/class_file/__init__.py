"""One class as a file, to be opened on another copy. docs/formats.md has the format."""
