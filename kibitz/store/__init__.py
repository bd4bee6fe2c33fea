"""What Kibitz keeps on disk."""
