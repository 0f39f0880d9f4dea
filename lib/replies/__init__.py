"""Pure functions from a fold to what the API shows.

A reply shares nothing mutable with the fold, so a caller may edit it: values that the fold holds are copied.
"""
