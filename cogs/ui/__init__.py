"""What people see: screens, text and pictures, and the terminal's loop. It knows no game."""
