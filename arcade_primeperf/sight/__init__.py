"""What tokens see, and what the party remembers."""
