"""Starts the web app: `python app.py [FOLDER]` is `whoknows serve [FOLDER]`, with the same options."""

import sys

from whoknows.cli import main

if __name__ == "__main__":
    main(["serve", *sys.argv[1:]])
