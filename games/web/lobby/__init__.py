"""Everything around the table: home, setting a game up, its options, and looking back."""
