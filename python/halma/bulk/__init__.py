"""Analysis of many positions or games at once, as flat rows."""
