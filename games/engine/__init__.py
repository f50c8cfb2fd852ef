"""The rules: pure and immutable, with no Django, clock or randomness."""
