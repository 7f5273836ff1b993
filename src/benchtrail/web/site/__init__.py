"""The leaderboard's pages, written to a folder or rendered one at a time."""
