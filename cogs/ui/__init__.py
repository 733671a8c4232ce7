"""What people see: screens, text and pictures, and the terminal's loop. None of it is tied to a game."""
