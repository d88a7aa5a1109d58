"""What the model is told of attributes, of columns, and of the two together. No feature holds a weight.

A feature is a name with a value. A new one needs no entry anywhere: the next training takes it up.
"""
