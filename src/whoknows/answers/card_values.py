"""The wording of the values on a person's card."""

from whoknows.facts import CredentialFact, EducationFact, LanguageFact


def in_years(months: int) -> str:
    """To the half year."""
    years = max(0.5, round(months / 6) / 2)
    return "1 year" if years == 1 else f"{years:g} years"


def experience(months: int, is_stated: bool) -> str:
    """The length of a career."""
    length = in_years(months)
    return length if is_stated else f"{length} (computed from dated jobs)"


def degree(course: EducationFact) -> str:
    """A degree with its subject."""
    if course.degree and course.subject and course.subject not in course.degree:
        return f"{course.degree} in {course.subject}"
    return course.degree or course.subject


def credential(fact: CredentialFact) -> str:
    """Its name, and its state unless it is held."""
    return fact.name if fact.state == "held" else f"{fact.name} ({fact.state})"


def level(language: LanguageFact) -> str | None:
    """In the document's words if it has any."""
    return language.level or (language.fluency.name.lower() if language.fluency else None)
