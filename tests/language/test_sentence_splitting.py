import pytest

from whoknows.language.sentences import LONGEST_QUOTE, sentences


def test_sentences_do_not_end_at_titles_or_initials():
    text = "- Dr. Ann B. Lee uses R. She has a Ph.D. in law."
    assert [text[a:b] for a, b in sentences(text, 0, len(text))][-1] == "She has a Ph.D. in law."


@pytest.mark.parametrize("text", ["word, " * 500, "x" * 3000])
def test_no_sentence_is_too_long_to_quote_and_none_of_it_is_lost(text):
    pieces = [text[a:b] for a, b in sentences(text, 0, len(text))]
    assert max(map(len, pieces)) <= LONGEST_QUOTE
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
