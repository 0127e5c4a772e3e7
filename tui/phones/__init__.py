"""The web server and the pages for the phones at a game night."""
