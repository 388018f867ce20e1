"""The page for the table. Its files are in `page/`."""
