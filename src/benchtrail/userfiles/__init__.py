"""Files as people save them: text, tables and YAML settings, with errors that name the line."""
