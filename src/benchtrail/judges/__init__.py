"""The general judges, and the step that finds the answer in a reply."""
