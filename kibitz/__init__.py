"""Kibitz, a webcam referee for Uno Chess."""
