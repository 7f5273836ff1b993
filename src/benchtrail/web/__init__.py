"""The site, the server that shows it live and takes submissions, and its client."""
