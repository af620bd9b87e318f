"""The rules of the game and perfect play. Standard library only; no prose for players."""
