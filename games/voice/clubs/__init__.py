"""What a club's members are told."""
