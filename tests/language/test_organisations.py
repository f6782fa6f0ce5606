import pytest

from whoknows import InvalidError
from whoknows.language.organisations import Organisations, organisation_key, organisation_terms, organisations


@pytest.mark.parametrize(
    ("held", "asked"),
    [
        ("Ernst & Young LLP", "ey"),
        ("EY", "Ernst and Young"),
        ("PricewaterhouseCoopers", "the Big Four"),
        ("Deloitte Consulting", "big 4"),
        ("Hewlett Packard Enterprise", "HPE"),
        ("Delft University of Technology", "tu delft"),
        ("University of California, Berkeley", "UC Berkeley"),
        ("The University of Leeds", "leeds uni"),
        ("Leeds University", "Russell Group"),
        ("The Wharton School", "ivy league"),
        ("Indian Institute of Technology, Delhi", "IIT"),
        ("Amazon Web Services", "FAANG"),
        ("Apple Retail UK", "apple"),
        ("J.P. Morgan", "jpmorgan chase"),
        ("RedHat, Inc.", "Red Hat"),
        ("Acme", "Acme S.A."),
        ("Apex (formerly Acme GmbH)", "acme"),
        ("St. Brigid's Hospital", "saint brigids"),
        ("Northern Rail Freight Ltd", "NRF"),
        ("Leeds Teaching Hospitals NHS Trust", "National Health Service"),
    ],
)
def test_an_organisation_is_met_under_any_of_its_names(held, asked):
    assert organisations().meets(held, asked)
    assert any(set(group) <= set(organisation_terms(held)) for group in organisations().lookup(asked))


@pytest.mark.parametrize(
    ("held", "asked"),
    [
        ("Hewlett Packard Enterprise", "HP"),
        ("Apple Valley Clinic", "Apple"),
        ("Big Apple", "Apple"),
        ("Canonical", "Canon"),
        ("Amazon", "AWS"),
        ("Bain Capital", "MBB"),
        ("Western Michigan University", "University of Michigan"),
        ("Ohio State University", "Ohio University"),
        ("Washington University", "University of Washington"),
        ("State University of New York", "NYU"),
        ("University of British Columbia", "Ivy League"),
        ("Penn State", "Ivy League"),
        ("Oxford Brookes University", "Oxbridge"),
        ("Acme Ltd", "Ltd"),
        ("Acme", ""),
    ],
)
def test_a_namesake_is_another_organisation(held, asked):
    assert not organisations().meets(held, asked)


def test_the_names_of_one_organisation_are_counted_together():
    assert len({organisation_key(name) for name in ("EY", "Ernst & Young, LLP", "ernst and young")}) == 1
    assert organisation_key("University of Leeds") == organisation_key("Leeds University")
    assert organisation_key("Acme Pty. Ltd.") == organisation_key("ACME") != organisation_key("Acme Foods")
    assert organisation_key("Miami University") != organisation_key("University of Miami")


def test_users_can_add_names_and_groups_and_extend_ours(tmp_path):
    (tmp_path / "mine.txt").write_text("Rivals > Acme, EY\nAcme = Apex Holdings\nBig Four > Mazars\nA > B\nB > A\n")
    mine = Organisations(tmp_path / "mine.txt")
    assert mine.meets("Apex Holdings", "rivals") and mine.meets("Ernst & Young", "rivals")
    assert mine.widened("big four") == ("Deloitte", "PwC", "EY", "KPMG", "Mazars")
    assert mine.meets("B", "A")
    assert not organisations().meets("Mazars", "Big Four")


def test_a_missing_file_is_named_with_its_setting(tmp_path):
    with pytest.raises(InvalidError, match=r"gone\.txt.*WHOKNOWS_ORGANISATIONS"):
        Organisations(tmp_path / "gone.txt")
