import pytest

from whoknows.language import titles
from whoknows.language.titles import Seniority

MEETS = [
    ("Staff Accountant", "accountants"),
    ("Registered Nurse, ICU", "RNs"),
    ("RN", "nurse"),
    ("Critical Care Nurse", "icu nurse"),
    ("Nurse Manager", "nurse"),
    ("Director, Sales", "sales director"),
    ("Sales Director - EMEA", "Directors of Sales"),
    ("Sr. Software Developer II", "senior SWE"),
    ("Backend Engineer", "software engineer"),
    ("Java Developer", "java engineer"),
    ("Front-End Engineer", "frontend developers"),
    ("C++ Programmer", "c++ developer"),
    ("V.P. of Marketing", "vice president, marketing"),
    ("Founder & CEO", "chief executive"),
    ("Web Designer/Developer", "web developer"),
    ("HR Business Partner", "HRBPs"),
    ("Enterprise Account Executive", "AE"),
    ("Project Manager", "PM"),
    ("Neurosurgeon", "doctors"),
    ("Solicitor", "attorneys"),
    ("Physiotherapist", "physical therapists"),
    ("Community Midwife", "midwives"),
    ("Head of Health & Safety", "health and safety"),
    ("Director of Product", "director of product management"),
    ("Product Marketing Manager", "marketing manager"),
    ("Senior Zookeeper", "zookeepers"),
    ("Forensic Toxicologist", "toxicologists"),
    ("Lorry Driver", "truckers"),
    ("Director of Research and Development", "R&D director"),
    ("Audit Associate", "auditors"),
    ("Audit Senior", "auditor"),
    ("Director of Internal Audit", "internal auditor"),
    ("Talent Acquisition Partner", "recruiter"),
    ("Senior Underwriting Manager", "underwriter"),
    ("Self-Employed Plumber", "freelance plumber"),
    ("Vice President of Sales", "sales leaders"),
    ("Chief Marketing Officer", "C-suite executives"),
    ("Head of People", "head of HR"),
    ("Android Developer", "mobile engineers"),
    ("Information Security Analyst", "cybersecurity analyst"),
    ("Security Operations Center Analyst", "SOC analysts"),
    ("General Counsel", "head of legal"),
]
FALLS_SHORT = [
    ("Sales Representative", "sales leaders"),
    ("Director, Platform Team", "team leader"),
    ("Product Operations Manager", "product manager"),
    ("Audit Software Manager", "auditor"),
    ("Sales Operations Analyst", "salesperson"),
    ("Assistant to the Manager", "manager"),
    ("Executive Assistant to the CEO", "CEO"),
    ("Account Manager", "accountant"),
    ("Accounting Clerk", "accountant"),
    ("Nurse Recruiter", "nurse"),
    ("Nursing Assistant", "nurse"),
    ("Nurse", "nurse manager"),
    ("Physician Assistant", "physician"),
    ("Vice President", "president"),
    ("Product Owner", "owner"),
    ("Product Marketing Manager", "product manager"),
    ("Data Center Engineer", "data engineer"),
    ("Business Developer", "software engineer"),
    ("Developer Advocate", "developer"),
    ("Engineering Manager", "engineer"),
    ("Recruiter", "senior recruiter"),
    ("Lead Technical Writer", "technical lead"),
    ("Welder at Managers Inc", "manager"),
    ("Civil Engineer", "software engineer"),
    ("Nurse", ""),
    ("", "nurse"),
]
ABOVE = [
    ("Director of Finance", "manager", True),
    ("CFO", "finance manager", True),
    ("VP, Sales", "sales manager", True),
    ("Staff Engineer", "senior engineer", True),
    ("Head of Engineering", "senior engineer", True),
    ("Director of Student Services", "manager", True),
    ("Staff Accountant", "senior accountant", False),
    ("VP, Marketing", "sales manager", False),
    ("Team Lead", "manager", False),
    ("Senior Manager", "director", False),
    ("Assistant to the President", "manager", False),
    ("HR Business Partner", "director", False),
]


def is_fetched(held, asked, or_above=False):
    return any(set(group) <= set(titles.title_terms(held)) for group in titles.title_lookup(asked, or_above=or_above))


@pytest.mark.parametrize(("held", "asked"), MEETS)
def test_a_title_meets_its_other_spellings_and_its_family(held, asked):
    assert titles.title_meets(held, asked)
    assert is_fetched(held, asked)


@pytest.mark.parametrize(("held", "asked"), FALLS_SHORT)
def test_sharing_a_word_is_not_enough(held, asked):
    assert not titles.title_meets(held, asked)


@pytest.mark.parametrize(("held", "asked", "meets"), ABOVE)
def test_or_above_keeps_to_the_line_of_work(held, asked, meets):
    assert titles.title_meets(held, asked, or_above=True) == meets


def test_the_lookup_fetches_every_title_that_meets():
    known = {title for pair in MEETS + FALLS_SHORT + ABOVE for title in pair[:2]}
    met = [(held, asked) for held in known for asked in known if titles.title_meets(held, asked, or_above=True)]
    assert len(met) > len(known)
    assert all(is_fetched(held, asked, or_above=True) for held, asked in met)


def test_seniority_rises():
    ladder = ["Intern", "Jr Analyst", "Analyst", "Sr Analyst", "Lead Analyst", "Manager", "Senior Manager", "Director"]
    ladder += ["Senior Director", "VP", "SVP", "COO"]
    assert list(map(titles.seniority, ladder)) == list(Seniority)


def test_spellings_of_one_title_are_counted_together():
    assert titles.title_key("Sr. Director, HR") == titles.title_key("Senior Human Resources Director")
    assert titles.title_key("Director, HR") != titles.title_key("Senior Director, HR")
    assert titles.same_title("Director, Sales", "sales directors")
    assert not titles.same_title("Regional Sales Director", "sales directors")


def test_the_reading_can_say_what_a_title_was_widened_to():
    assert titles.widened_title("RN") == ("registered nurse",)
    assert "barrister" in titles.widened_title("lawyers")
    assert titles.widened_title("welders") == ()


@pytest.mark.parametrize("phrase", ["Sr. RN, Oncology", "head of sales", "SWEs", "palaeontologists"])
def test_a_title_is_recognised(phrase):
    assert titles.looks_like_title(phrase)


@pytest.mark.parametrize("phrase", ["worked with nurses", "Kubernetes", "project management", ""])
def test_other_phrases_are_not_titles(phrase):
    assert not titles.looks_like_title(phrase)
