"""Fits every model of this package, or those named on the command line."""

import sys

from training.bios import name_lists, sentence_models, subject_models

STEPS = {"sentences": sentence_models.train, "names": name_lists.write, "subjects": subject_models.train}

for step in sys.argv[1:] or STEPS:
    STEPS[step]()
