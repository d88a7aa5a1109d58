"""The code that an exported spider carries. It is copied in, so it imports only lxml and Python's own.

A spider gets just the definitions that it uses. Trying an export on a page runs this very code.
"""
