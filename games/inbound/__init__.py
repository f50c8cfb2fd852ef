"""Mail that players send to the game."""
