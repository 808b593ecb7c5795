"""One module for each command. Each imports heavy libraries only when its command runs."""
