"""From a question and its context to one `Query`. Nothing here touches an index or a model."""
