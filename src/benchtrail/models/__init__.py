"""Models: a file for each wire protocol, and the providers built on them."""
