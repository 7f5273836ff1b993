"""Suite files, data files and the catalogue of built-in suites."""
