"""The command line. Vision and the server are imported by the commands that need them."""
