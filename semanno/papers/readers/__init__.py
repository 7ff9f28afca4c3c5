"""One module a format, each with a function `read(source)`. The table in `formats.py` names them."""
