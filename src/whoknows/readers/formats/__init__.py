"""One module for each format, with a function `read(stream, options)`. `registry` lists them."""
