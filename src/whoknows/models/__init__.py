"""The tokenizer, the embedder and the extractive QA model: download, export and inference."""
