"""The web server around the pages: routes, access, and what a visitor may ask for."""
