"""Pure statistics. Scores run from 0 to 100, and the cluster is the independent unit."""
