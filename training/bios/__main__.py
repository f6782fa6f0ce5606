"""Fits every model of this package, or those named on the command line."""

import sys

from training.bios import sentence_models

STEPS = {"sentences": sentence_models.train}

for step in sys.argv[1:] or STEPS:
    STEPS[step]()
