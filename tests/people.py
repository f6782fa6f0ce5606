"""Invented people, and small helpers for indexing them."""

TEAM = {
    "amara.txt": """Amara Oyelaran
Senior Compiler Engineer at Brightloom
Leeds, United Kingdom | amara@example.org

Experience
Senior Compiler Engineer, Brightloom, Mar 2021 - present
- Built a register allocator for graphics chips in C++20 and CUDA.
- Cut shader build times by 38% with a caching layer.
Software Engineer, Tarnwell Systems, Jan 2015 - Feb 2021
- Wrote Rust services and kept PostgreSQL running.

Education
PhD in Computer Science, University of Dundee, 2014

Languages: English, Yoruba
""",
    "bruno.md": """# Bruno Käsemann

Bruno is a site reliability engineer at Tarnwell Systems with 12 years of experience. He lives in München.
He runs k8s clusters, writes Go and Rust, and speaks German and Portuguese.
He has never used CUDA. He is the author of Lanternfish, a log shipper.
""",
    "chiara.html": """<title>Chiara Bellandi</title><h1>Chiara Bellandi</h1>
<p>Chiara is a paediatric nurse at Quayside Hospital, based in Porto. She looks after babies in the NICU and
teaches wound care. She won the Marigold Prize in 2022.</p>""",
    "talk.txt": """Title: Why reefs bleach
Date: 2026-03-04 14:00
Location: Room 7B
Speakers: Dr Dagny Holt and Emeka Udo
Host: Prof. Fenella Strake
Abstract:
Warm seas make corals expel their algae. We show what satellite images reveal about bleaching.
Bio:
Dagny Holt is a marine biologist at the University of Bergen. She studies gender bias in fieldwork.
Emeka Udo is a PhD student at Leiden University. He analyses images in Python and R.
""",
    "staff.csv": """Name,Company,Position,City,Country,Skills
Gus Holt,Brightloom,Accountant,Lyon,France,Excel; payroll
Hana Ruzicka,Red Hat,Data Scientist,Brno,Czechia,Python; Postgres; machine learning
Ivo Marsh,Quayside Hospital,Pharmacist,Porto,Portugal,oncology; Java
""",
}
AMARA, BRUNO, CHIARA = "Amara Oyelaran", "Bruno Käsemann", "Chiara Bellandi"
DAGNY, EMEKA, GUS, HANA, IVO = "Dagny Holt", "Emeka Udo", "Gus Holt", "Hana Ruzicka", "Ivo Marsh"
EVERYONE = {AMARA, BRUNO, CHIARA, DAGNY, EMEKA, GUS, HANA, IVO}


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def traces(paths, words, vectors=()):
    """The files that hold one of the words, in any case, or one of the vectors."""
    files = [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]
    held = {file.name: file.read_bytes() for file in files}
    found = [(name, word) for name, data in held.items() for word in words if word.encode() in data.lower()]
    return found + [(name, "a vector") for name, data in held.items() for vector in vectors if vector in data]


def crowd(size):
    """A staff list of people who all keep servers running."""
    rows = (f"Una {'BCDFG'[at % 5]}{'aeiou'[at // 5 % 5]}{'lrnm'[at // 25]}qvist" for at in range(size))
    return "Name,Bio\n" + "".join(f"{name},Keeps {at} servers running with Zig.\n" for at, name in enumerate(rows))


def names(matches):
    return {match.person.name for match in matches}


def converse(assistant, *turns):
    context = None
    for turn in turns:
        answer = assistant.ask(turn, context=context, limit=None)
        context = answer.context
    return answer


def contents(assistant):
    """What a user can see of an index, apart from ids and scores."""
    return {
        "people": sorted((person.name, person.named, person.sources) for person in assistant.people()),
        "texts": sorted((each.source, assistant.text(each.id)) for each in assistant.documents()),
        "lists": {
            question: sorted(match.person.name for match in assistant.ask(question, limit=None).matches)
            for question in ("Who knows Rust?", "Who knows Python but not Java?", "Who works at Brightloom?")
        },
        "count": assistant.ask("How many people know Python or Rust?").total,
    }


def assert_same_index(one, other):
    assert contents(one) == contents(other)
    scores = [
        sorted((match.person.name, match.score) for match in each.search("keeping servers running", limit=100))
        for each in (one, other)
    ]
    assert [name for name, _ in scores[0]] == [name for name, _ in scores[1]]
    assert all(abs(a - b) <= 0.02 for (_, a), (_, b) in zip(*scores, strict=True))
