"""Shipped weights and the recipes that train them. The recipes are not installed."""
