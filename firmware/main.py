"""Starts the game."""
