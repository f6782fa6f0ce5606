import io

import pytest

from whoknows import readers
from whoknows.profiles.subjects import find_subjects

LAYOUTS = {
    "name on the third line": (
        "a.txt",
        '"stack": ["Go"]\n"focus": ["Speed"]\nTeodor Vasko\nBuilds tools.',
        ["Teodor Vasko"],
    ),
    "heading above the name": ("a.txt", "Career Overview\nNURIT ZELLER\nSurveyor", ["Nurit Zeller"]),
    "surname first": ("a.txt", "OKAFOR, Chidi\nOptometrist\nchidi@example.org", ["Chidi Okafor"]),
    "address under the name": ("a.txt", "DEAN POSTLE\nElectrician\nWakefield, West Yorkshire", ["Dean Postle"]),
    "particles": ("a.md", "# Maaike van der Wiel\n\nArchivist.", ["Maaike van der Wiel"]),
    "single name": ("a.md", "# Sukarni\n\nSukarni makes batik with natural indigo.", ["Sukarni"]),
    "Cyrillic": ("a.txt", "Ольга Смирнова\nХирург", ["Ольга Смирнова"]),
    "Hangul": ("a.txt", "김서연\n현재 중앙병원 수술실 간호사", ["김서연"]),
    "spaced letters": ("a.txt", "=====\nH A R O L D  U M E H\n=====\nharold.umeh@example.org", ["Harold Umeh"]),
    "referees": (
        "a.txt",
        "Ilka Brandvold\n\nExperience\nChemist, Acme, 2019 - present\n\n"
        "References\nDr Tove Lindahl, Director\nPer Aune, Manager",
        ["Ilka Brandvold"],
    ),
    "mentors": ("a.txt", "Ilka Brandvold\n- Built a planner; mentored by Tove Lindahl & Per Aune.", ["Ilka Brandvold"]),
    "story": ("a.txt", "After years at sea, Solveig Ekdahl came ashore. Ekdahl now teaches.", ["Solveig Ekdahl"]),
    "cover letter": (
        "a.txt",
        "Dear Ms Lindahl,\n\nI am applying for the post.\n\nYours sincerely,\nBilal Chaudhry",
        ["Bilal Chaudhry"],
    ),
    "reference letter": (
        "a.txt",
        "To whom it may concern\n\nIdris Bellwether has been our herd manager. Idris is careful.\n\n"
        "Yours faithfully,\nDr Philippa Strang",
        ["Idris Bellwether"],
    ),
    "talk with a host": (
        "a.txt",
        "Title: On Ice\nSpeaker: Dr. Una Voigt, Reader in Geology, Quay College\nHost: Prof. Li Shen",
        ["Una Voigt"],
    ),
    "speakers with their posts after hyphens": (
        "a.txt",
        "Title: On Ice\nSpeakers: Una Voigt - Staff Engineer, Acme and Per Aune - Globex\nHost: Prof. Li Shen",
        ["Una Voigt", "Per Aune"],
    ),
    "byline": (
        "a.txt",
        "On Ice\nby Una Voigt and kestrel\n14:00, room 2\n\nAbout the speaker\nkestrel\nHacker.",
        ["Una Voigt", "kestrel"],
    ),
    "poster": (
        "a.md",
        "# Catalysts That Mend Themselves\n\n## Professor Olu Fagbemi\n\nHosted by Dr Martin Ashgrove.",
        ["Olu Fagbemi"],
    ),
    "lab page": (
        "a.html",
        "<h1>Root Lab</h1><h2>Head</h2><h3>Mirela Stanescu</h3><p>Mirela studies how roots sense salt.</p>"
        "<h2>Students</h2><h3>Alba Ferrándiz</h3><p>Breeds barley.</p><footer>Design by Petra Sandoval</footer>",
        ["Mirela Stanescu", "Alba Ferrándiz"],
    ),
    "table": (
        "a.txt",
        "Office | Held by | Topic\nChair | Wilfred Amoah | Trees\nSteward | Ji-ho Seo | Bees",
        ["Wilfred Amoah", "Ji-ho Seo"],
    ),
    "numbered sections": (
        "a.txt",
        "1. PERSONAL DATA\nSurname: OKAFOR\nOther names: Chidi\nNext of kin: Mr Olu Okafor\n\n"
        "2. REFEREES\nDr Tove Lindahl, Director\nMr Per Aune, Manager",
        ["Chidi Okafor"],
    ),
    "lists under roles": (
        "a.md",
        "# Root Lab\n\n## Postdoctoral Fellows\n\n- Mirela Stanescu – salt\n- Alba Ferrándiz – barley",
        ["Mirela Stanescu", "Alba Ferrándiz"],
    ),
    "a professor's students": (
        "a.md",
        "# Una Voigt\n\nI study ice.\n\n## PhD Students\n\n- Mirela Stanescu\n- Alba Ferrándiz",
        ["Una Voigt"],
    ),
    "stacked titles": (
        "a.txt",
        "The Rev. Dr. Idris Bellwether has served as chaplain for years.",
        ["Idris Bellwether"],
    ),
    "name on two lines": ("a.md", "# Maria Luisa\n\n# FERRANDIZ\n\nSurveyor", ["Maria Luisa Ferrandiz"]),
    "announced in prose": (
        "a.txt",
        "From: Tove Lindahl <lindahl@example.org>\n\nDear all,\n\nOur lecture will be given by Dr Una Voigt of Quay "
        "College.\n\nTove Lindahl\nAdministrator",
        ["Una Voigt"],
    ),
    "a site's own name": ("a.txt", "HireHarbor\nPer Aune\nWelder", ["Per Aune"]),
    "form of four columns": (
        "a.html",
        "<h1>Quay Staffing</h1><table><tr><td>Candidate<td>Per Aune<td>Notice<td>Two weeks"
        "<tr><td>Location<td>Santa Rosa, CA<td>Rate<td>$38</table>",
        ["Per Aune"],
    ),
    "name in the footer alone": (
        "a.html",
        "<p>I photograph coasts. Write to solveig@example.org.</p><footer>© 2026 Solveig Ekdahl. Theme by Per Aune",
        ["Solveig Ekdahl"],
    ),
    "a title that opens with a participle": ("a.md", "# Structured Interviews\n\nAgree six questions.", [""]),
    "heading in the margin": ("a.txt", "PERSONAL INFORMATION VOIGT Una\nNationality Danish", ["Voigt Una"]),
    "a name that ends like a noun": (
        "a.txt",
        "RESUME\nLAWRENCE POSTLE\n12 Quay Road\nDrives tankers.",
        ["Lawrence Postle"],
    ),
    "author of a notice": ("a.md", "---\nauthor: Per Aune\nspeaker: Una Voigt\n---\nOn ice, at 6 pm.", ["Una Voigt"]),
    "several talks": (
        "a.md",
        "# Evening 31\n\nHosted by Per Aune\n\n## 18:30 On Ice\n\nby Una Voigt\n\nUna maps it.\n\n"
        "## 19:15 On Salt\n\nby Olu Fagbemi\n\nOlu mines it.",
        ["Una Voigt", "Olu Fagbemi"],
    ),
    "an event around its speakers": (
        "a.json",
        '{"event": {"name": "Quay Summit"}, "organiser": {"name": "Per Aune"}, "speakers": [{"name": "Una Voigt"}]}',
        ["Una Voigt"],
    ),
    "a workshop's page": ("a.md", "# Crooked Oak\n\nMy name is Per Aune and I build barns.", ["Per Aune"]),
    "a judge": ("a.md", "# His Honour Judge Olu Fagbemi\n\nSits in Leeds.", ["Olu Fagbemi"]),
    "programme": (
        "a.txt",
        "Time | Talk | Speaker\n09:30 | On Ice | Dr Una Voigt, Quay Lab\n10:00 | Tea\n10:15 | Salt | Per Aune, Acme",
        ["Una Voigt", "Per Aune"],
    ),
    "no name": ("a.txt", "Glassblower for nine years. Makes glassware to order.", [""]),
    "a notice about nobody": ("a.md", "# Visitor Parking\n\nCollect a permit from reception.", [""]),
}


@pytest.mark.parametrize(("file", "text", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_the_subjects_are_found(file, text, expected):
    [content] = readers.read(file, io.BytesIO(text.encode()), readers.ReadOptions())
    assert [subject.found for subject in find_subjects(content, "a")] == expected


def test_a_file_named_by_first_name_does_not_cut_a_wrapped_name():
    [content] = readers.read("a.md", io.BytesIO(b"# SOLVEIG\n\n# EKDAHL\n\nSurveyor"), readers.ReadOptions())
    assert find_subjects(content, "Solveig_E_resume")[0].found == "Solveig Ekdahl"


def test_each_speaker_owns_their_bio_and_all_share_the_abstract(team):
    def who(term):
        return {match.person.name for match in team.ask(f"Who knows {term}?").matches}

    assert who("satellite images") == {"Dagny Holt", "Emeka Udo"}
    assert who("R") == {"Emeka Udo"}
    assert team.ask("Who mentions Fenella Strake?").status == "not_found"


def test_a_speakers_firm_is_theirs_alone(indexed):
    notice = "Speakers: Per Aune (Globex), Una Voigt (Tarnwell) and Bo Lind (Keynote)\nHost: Li Shen (Tarnwell)"
    assistant = indexed({"a.txt": notice})
    assert [match.person.name for match in assistant.ask("Who works at Tarnwell?").matches] == ["Una Voigt"]
    assert assistant.ask("Who works at Keynote?").total == 0


def test_an_advertisement_at_the_foot_is_never_cited(indexed):
    page = (
        "Una Voigt\nGeologist\n\nSkills\nQGIS\nDrones\nHire top developers today. Sign up on Hirely to search for them."
    )
    assistant = indexed({"a.txt": page})
    assert assistant.ask("Hirely").status == "not_found"
    assert all("Hire" not in quote.text for quote in assistant.search("hire top developers")[0].quotes)


@pytest.mark.parametrize(
    ("files", "people"),
    [
        ({"a.txt": "Una Voigt\nGeologist", "b.txt": "Dr Una K. Voigt\nSurveyor"}, 1),
        ({"a.txt": "Una Voigt\nuna@example.org", "b.txt": "Una Voigt\nvoigt@example.com"}, 2),
        ({"a.txt": "Una A. Voigt\nGeologist", "b.txt": "Una B. Voigt\nSurveyor"}, 2),
        ({"a.csv": "Name,Skills\nUna Voigt,Go\nUna Voigt,Rust\n"}, 2),
        (dict.fromkeys(["a.csv", "copy.csv"], "Name,Skills\nUna Voigt,Go\nUna Voigt,Rust\n"), 2),
        (dict.fromkeys(["a.txt", "copy.txt"], "Blows glass to order."), 1),
    ],
)
def test_documents_merge_unless_something_tells_their_people_apart(indexed, files, people):
    assert len(indexed(files).people()) == people


def test_a_copy_repeats_no_quote(indexed):
    assistant = indexed(dict.fromkeys(["a.txt", "a (1).txt"], "Una Voigt\nUna maps faults in QGIS."))
    [match] = assistant.ask("Who knows QGIS?").matches
    assert (len(match.quotes), match.person.sources) == (1, ["a (1).txt", "a.txt"])


@pytest.mark.parametrize("heading", ["Details", "What you will hear", "Abstract"])
@pytest.mark.parametrize("bios", ["## About the speakers\n", ""])
@pytest.mark.parametrize("speakers", [["Ylva Kerr"], ["Ylva Kerr", "Per Aune"]])
def test_every_speaker_shares_the_abstract_under_any_heading(heading, bios, speakers):
    notice = f"# Caves\n\nSpeakers: {' and '.join(speakers)}\n\n## {heading}\n\nAll about lidar.\n\n{bios}\n"
    notice += "".join(f"{name} is a surveyor.\n\n" for name in speakers)
    [content] = readers.read("a.md", io.BytesIO(notice.encode()), readers.ReadOptions())
    shared = {each.found: [content.text[a:b] for a, b in each.shared] for each in find_subjects(content, "a")}
    assert [name for name in shared if "All about lidar." in shared[name]] == speakers


def subjects_of(text):
    [content] = readers.read("a.txt", io.BytesIO(text.encode()), readers.ReadOptions())
    found = find_subjects(content, "a")
    return {each.found: "\n".join(content.text[start:end] for start, end in each.own) for each in found}


def resume(name, job):
    mail = name.lower().replace(" ", ".")
    return f"{name}\n{mail}@example.org\n\nExperience\n{job}, 2019 - present\n\nEducation\nBSc, Quay College, 2018\n\n"


def test_each_resume_in_a_file_is_one_person_with_their_own_text():
    jobs = {"Una Voigt": "Geologist, Tarnwell", "Per Aune": "Welder, Globex", "Olu Fagbemi": "Chemist, Acme"}
    own = subjects_of("".join(resume(name, job) for name, job in jobs.items()))
    assert {name: [job for job in jobs.values() if job in text] for name, text in own.items()} == {
        name: [job] for name, job in jobs.items()
    }


def test_a_referee_after_a_resume_begins_no_second_one():
    referee = "References\nTove Lindahl\nlindahl@example.org\n\nSkills\nQGIS\n"
    assert list(subjects_of(resume("Una Voigt", "Geologist, Tarnwell") + referee)) == ["Una Voigt"]


def test_a_cover_letter_gives_the_applicant_nothing_of_the_addressees():
    letter = (
        "Dr Tove Lindahl\nHead of Surveys\nGlobex Mining\n9 Pier Street, Dundee\n\nDear Dr Lindahl,\n\n"
        "I am applying for the post of Chief Surveyor at Globex Mining. I have mapped faults for six years.\n\n"
        "Yours sincerely,\nUna Voigt\n\n"
    )
    [(name, text)] = subjects_of(letter + resume("Una Voigt", "Geologist, Tarnwell")).items()
    assert name == "Una Voigt"
    assert [part for part in ("Globex", "Dundee", "Chief Surveyor", "mapped faults", "Tarnwell") if part in text] == [
        "mapped faults",
        "Tarnwell",
    ]


@pytest.mark.parametrize("top", ["GUNNERY SERGEANT", "PASTRY COOK/BAKER", "Curriculum Vitae"])
def test_a_resume_without_a_name_is_given_none(top):
    text = f"{top}\n\nHighlights\n- Axure RP (wireframes)\n\nExperience\nCook, Acme, 2019 - 2021\n\nEducation\n"
    assert list(subjects_of(text + "BA, Quay College\nSumma Cum Laude")) == [""]


@pytest.mark.parametrize("top", ["una voigt", "UnaVoigt", "unavoigt", "UNA VOIGT"])
def test_a_name_that_a_design_has_styled_is_shown_plainly(top):
    text = resume("Una Voigt", "Geologist, Tarnwell").replace("Una Voigt", top)
    assert list(subjects_of(text)) == ["Una Voigt"]
