"""Sections become terminal text, spreadsheets, pictures, Markdown and a web page."""
