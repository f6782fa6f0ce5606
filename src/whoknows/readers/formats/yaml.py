"""YAML: one person, a list, a mapping keyed by id, or a document for each person."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.markup.yaml_loading import load_yaml
from whoknows.readers.records.trees import contents_of
from whoknows.readers.text.decoding import decode, without_fence


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    # An alias may refer to any earlier part, so YAML cannot be streamed and counts as one document.
    limits.check_document_size(stream.seek(0, io.SEEK_END), options)
    documents = [document for document in load_yaml(without_fence(decode(stream)), options) if document]
    return contents_of(documents[0] if len(documents) == 1 else documents, options)
