"""What every program on the host shares: errors for the user, and profiles and text files."""
