"""Read records from files, and write their events to files."""
