"""The share of the words that pdftotext finds in PDFs which whoknows reads as words too.

python benchmarks/words.py FOLDER [--size 100]

It needs Poppler's pdftotext. The sample is spread evenly over the PDFs, in order of path.
"""

import argparse
import subprocess
from collections import Counter
from pathlib import Path

from score import words

from whoknows import readers


def theirs(file):
    return subprocess.run(["pdftotext", file, "-"], check=True, capture_output=True).stdout.decode()


def ours(file):
    with file.open("rb") as stream:
        return "\n".join(content.text for content in readers.read(file.name, stream, readers.ReadOptions()))


def report(pairs):
    total, missed = 0, Counter()
    for wanted, found in pairs:
        total += len(words(wanted))
        missed += Counter(words(wanted)) - Counter(words(found))
    commonest = ", ".join(f"{word} ({count})" for word, count in missed.most_common(8))
    print(f"{1 - missed.total() / total:.2%} of {total:,} words. Most often missed: {commonest}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=100)
    options = parser.parse_args()
    files = sorted(options.folder.rglob("*.pdf"))
    if not 0 < options.size <= len(files):
        parser.error(f"--size must lie between 1 and the {len(files)} PDFs in {options.folder}")
    sample = [files[at * len(files) // options.size] for at in range(options.size)]
    report((theirs(file), ours(file)) for file in sample)


if __name__ == "__main__":
    main()
