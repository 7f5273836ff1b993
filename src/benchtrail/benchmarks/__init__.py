"""The built-in benchmarks: a folder each, with its cases, prompt, judge and baselines."""
