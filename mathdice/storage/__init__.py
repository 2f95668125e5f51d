"""The database: its tables, connections and upgrades."""
