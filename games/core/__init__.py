"""The rules of the game and perfect play. No Django, and no prose for players."""
