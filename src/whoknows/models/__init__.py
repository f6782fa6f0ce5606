"""The tokenizer, the embedder and the extractive reader: download, export and inference."""
