"""What a club's members may know of it."""
