"""The dashboard: shows a table's state and sends it commands. Internal to Kibitz."""
