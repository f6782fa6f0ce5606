"""What can be seen without asking a question: the directory, headlines, completions, files and counts."""
