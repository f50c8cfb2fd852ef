"""A door for programs, onto the selectors and services that the pages use."""
