"""`deskgym play`: a person plays an episode in the terminal."""
