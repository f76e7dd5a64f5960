"""The command line: arguments, console output and exit statuses."""
