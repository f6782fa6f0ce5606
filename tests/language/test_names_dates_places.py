import pytest

from whoknows.language import dates, names, places
from whoknows.language.sentences import LONGEST_QUOTE, sentences


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        ("Dr LEE, Ann, PhD (she/her)", "Ann Lee"),
        ("Prof. Dr. Jan van der Berg", "Jan van der Berg"),
        ("JP O'Neil <jp@example.org>", "JP O'Neil"),
        ("Yo-Yo Ma", "Yo-Yo Ma"),
        ("Rex Orr, Jr.", "Rex Orr Jr."),
    ],
)
def test_names_are_tidied(written, tidy):
    assert names.tidy(written) == tidy


def test_a_name_is_the_same_give_or_take_order_accents_and_an_initial():
    assert names.name_key("Zoë K. Håkby") == names.name_key("Hakby Zoe") != names.name_key("Zoe Hakbye")


@pytest.mark.parametrize(
    ("text", "months"),
    [
        ("Jan 2016 - Jan 2022, and Jan 2018 - Jan 2020", 72),
        ("03/2019 – 04/2020", 13),
        ("2011-07—2013-08", 25),
        ("2019-23", 48),
        ("September 2010 to Mar. 2011; 2015 – 2016", 18),
    ],
)
def test_overlapping_periods_count_once(text, months):
    assert dates.months_covered((each.first, each.last) for each in dates.periods(text)) == months


@pytest.mark.parametrize(
    ("address", "country"),
    [
        ("München", "DE"),
        ("Cambridge", "GB"),
        ("Cambridge, MA", "US"),
        ("Atlanta, Georgia", "US"),
        ("Tbilisi, Georgia", "GE"),
        ("Toronto, CA", "CA"),
        ("Nowhereton, Scotland", "GB"),
    ],
)
def test_an_address_implies_its_country(address, country):
    assert places.locate(address).country == country


def test_sentences_do_not_end_at_titles_or_initials():
    text = "- Dr. Ann B. Lee uses R. She has a Ph.D. in law."
    assert [text[a:b] for a, b in sentences(text, 0, len(text))][-1] == "She has a Ph.D. in law."


@pytest.mark.parametrize("text", ["word, " * 500, "x" * 3000])
def test_no_sentence_is_too_long_to_quote_and_none_of_it_is_lost(text):
    pieces = [text[a:b] for a, b in sentences(text, 0, len(text))]
    assert max(map(len, pieces)) <= LONGEST_QUOTE
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
