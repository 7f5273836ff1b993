"""Where runs and their trails are kept."""
