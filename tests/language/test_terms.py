import pytest

from whoknows import InvalidError
from whoknows.language.aliases import Aliases
from whoknows.language.terms import stem, tokens, wildcard_matches, wildcard_prefix


def is_found(term, text, aliases=None):
    terms = f" {' '.join(token.term for token in tokens(text))} "
    return any(f" {' '.join(phrase)} " in terms for phrase in (aliases or Aliases()).phrases(term))


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("C", "Skills: C, assembly"),
        ("C", "Firmware in C and Rust."),
        ("C++", "Templates in C++23"),
        ("c#", "C#/.NET"),
        (".NET", "Ten years of ASP.NET"),
        ("R", "Statistics in Python and R."),
        ("golang", "I write Go daily"),
        ("Go", "python, go, rust"),
        ("SPIR-V", "spirv9"),
        ("spirv", "Lowers to SPIR-V"),
        ("RedHat", "Engineer at Red Hat"),
        ("Red Hat", "Engineer at RedHat"),
        ("CUDA", "cuda9"),
        ("Kubernetes", "Runs k8s"),
        ("Postgres", "PostgreSQL tuning"),
        ("ML", "machine-learning10"),
        ("nodejs", "Node.js"),
        ("GPU", "Programs GPUs"),
        ("optimization", "Loop optimisations"),
        ("pediatrics", "Paediatric ward"),
        ("midwives", "A midwife"),
        ("Malmo", "Lives in Malmö"),
        ("intensive care", "Three years in the NICU"),
        ("PCR", "Runs qPCR assays"),
        ("ethnographers", "Ten years of ethnography"),
        ("marine biology", "A marine biologist"),
        ("accessibility", "Builds accessible sites"),
        ("看護", "訪問看護の経験"),
    ],
)
def test_a_term_is_found_as_the_field_writes_it(term, text):
    assert is_found(term, text)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("C", "C++ and C#"),
        ("C", "A Series C company"),
        ("C", "Treats hepatitis C"),
        ("C", "Heated to 40 °C"),
        ("R", "Led R&D"),
        ("R", "Mentored by Ann R. Lee"),
        ("Go", "The go-to mentor"),
        ("Go", "Ready to go live"),
        (".NET", "Raised net revenue"),
        ("Java", "JavaScript"),
        ("Spark", "It sparked an idea"),
        ("iOS", "Works at example.io"),
        ("localisation", "A local group"),
        ("animation", "Animal welfare"),
        ("qPCR", "Runs PCR"),
        ("accessibility", "Manages access to the building"),
        ("hospitality", "Worked in a hospital"),
        ("observability", "Observed lessons"),
        ("community", "Good communication"),
        ("production", "Launched a product"),
        ("intern", "International and internal audits"),
    ],
)
def test_a_term_is_not_found_in_a_look_alike(term, text):
    assert not is_found(term, text)


def test_users_can_add_aliases(tmp_path):
    (tmp_path / "mine.txt").write_text("heart attack = myocardial infarction > STEMI\n")
    assert not is_found("heart attack", "Treats STEMI")
    assert is_found("heart attack", "Treats STEMI", Aliases(tmp_path / "mine.txt"))


def test_a_missing_alias_file_is_named(tmp_path):
    with pytest.raises(InvalidError, match=r"gone\.txt"):
        Aliases(tmp_path / "gone.txt")


def test_highlights_cover_every_spelling():
    text = "Runs k8s on Red Hat, and teaches Kubernetes."
    spans = Aliases().spans(text, ["Kubernetes", "redhat"])
    assert [text[start:end] for start, end in spans] == ["k8s", "Red Hat", "Kubernetes"]


@pytest.mark.parametrize("word", ["management", "organisation", "accessibility", "nursing", "analyses", "pharmacies"])
def test_a_wildcard_reaches_the_term_wherever_it_cuts_the_word(word):
    for cut in range(3, len(word) + 1):
        pattern = word[:cut] + "*"
        assert wildcard_matches(pattern, word)
        assert stem(word).startswith(wildcard_prefix(pattern))
    assert not wildcard_matches(word + "?*", word)
