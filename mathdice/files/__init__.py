"""Class lists in, spreadsheets out. No database."""
