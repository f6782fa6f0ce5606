import pytest

from whoknows.language import names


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
