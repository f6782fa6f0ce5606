from whoknows.profiles.describe import describe
from whoknows.profiles.subjects import find_subjects
from whoknows.readers import Content

RESUME = """Una Voigt
Pastry Chef | 12 Elm Street, Dayton, OH | una@example.org | 937-555-0142

Experience
Head Baker | Quire Bakery | Mar 2019 - Present
- Laminates dough for three shops.
Baker | Millrace Foods | 2015 - 2019
- Moved the orders to Windows Server 2016 for the night shift.

Education
Diploma in Baking | Sinclair Community College | June 2015
"""


def test_contact_details_dates_and_headings_are_not_embedded():
    content = Content(RESUME)
    [parsed] = describe(content, find_subjects(content, "cv"), len).subjects
    embedded = " ".join(passage.wording for passage in parsed.passages)
    for kept in ("Pastry Chef", "Quire Bakery", "Laminates dough", "Windows Server 2016", "Diploma in Baking"):
        assert kept in embedded
    for dropped in ("Elm", "Dayton", "example", "555", "2019", "2015", "Present", "Experience", "Education"):
        assert dropped not in embedded
