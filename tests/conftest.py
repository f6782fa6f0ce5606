import os

# Set before anything reads them, so that a developer's own settings cannot reach the tests or their subprocesses.
for variable in [name for name in os.environ if name.startswith("WHOKNOWS_") and name != "WHOKNOWS_CACHE"]:
    del os.environ[variable]
os.environ["WHOKNOWS_MODEL"] = "fast"
