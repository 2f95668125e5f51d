"""One class as a file, to be opened on another copy. docs/class-file.md has the format."""
