"""`reverse`: C source from a stripped binary, judged by tokens and by execution."""
