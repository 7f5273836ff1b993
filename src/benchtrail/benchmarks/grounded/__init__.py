"""`grounded-qa`: questions on short documents about invented things."""
