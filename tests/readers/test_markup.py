import json

import pytest


def linked(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def test_page_without_its_furniture(read_one, headings):
    page = read_one(
        "a.html",
        """<title>Bindery</title><nav>Home</nav><header><h1>Zoë <em>Marchand</em></h1></header>
        <div class="cookie-banner">Accept</div><p hidden>Draft</p><p style="display: none">Old</p>
        <aside><b>Skills</b><ul><li><p>Gilding</p></li><li>Sewing</li></ul></aside>
        <p><span class="tag">Vellum</span><span class="tag">Paper</span></p>
        <dl><dt>Location</dt><dd>Orléans</dd></dl><script>track()</script>
        <footer>Design by Ivo Brandt</footer></body></html><a href="mailto:zoe@example.org">Write</a>""",
    )
    assert page.text.splitlines() == [
        *("Zoë Marchand", "Skills", "- Gilding", "- Sewing", "Vellum Paper"),
        *("Location: Orléans", "Write zoe@example.org"),
    ]
    assert headings(page) == [("Zoë Marchand", 1), ("Skills", 6)]
    assert page.title == "Bindery"


def test_declared_charset(read_one):
    assert read_one("a.htm", '<meta charset="iso-8859-2"><p>Łucja Wąsik'.encode("iso-8859-2")).text == "Łucja Wąsik"


def test_layout_table_is_read_cell_after_cell(read_one):
    page = "<table><tr><td><p>One</p><p>Two</p></td><td>Three</td></tr><tr><td>a</td><td>b</td><td>c</td></tr></table>"
    assert read_one("a.html", page).text == "One\nTwo\nThree\na | b | c"


STAFF = "| Name | Role |\n|---|---|\n| Zoë Marchand | Binder |\n| Ivo Brandt | Printer |"


def test_staff_table(read_one, headings):
    page = read_one("a.md", STAFF)
    assert page.text == "Zoë Marchand\nPosition: Binder\nIvo Brandt\nPosition: Printer"
    assert page.names == ("Zoë Marchand", "Ivo Brandt")
    assert [text for text, _ in headings(page)] == list(page.names)


def test_a_table_of_referees_declares_nobody(read_one):
    assert read_one("a.md", f"# Oona Pike\n## References\n{STAFF}").names == ()


def test_json_ld_adds_only_what_the_page_lacks(read_one):
    person = {"@type": "Person", "name": "Zoë Marchand", "jobTitle": "Binder", "worksFor": {"name": "Quire Press"}}
    page = read_one("a.html", linked({"@type": "ProfilePage", "mainEntity": person}) + "<h1>Zoë Marchand</h1>Binder")
    assert page.names == ("Zoë Marchand",)
    assert page.text == "Zoë Marchand\nCompany: Quire Press\nBinder"


@pytest.mark.parametrize(
    "credit",
    [
        linked({"@type": "Article", "author": {"@type": "Person", "name": "Ivo Brandt"}}),
        linked({"@graph": [{"author": {"@id": "#i"}}, {"@type": "Person", "@id": "#i", "name": "Ivo Brandt"}]}),
        '<footer><p class="h-card"><span class="p-name">Ivo Brandt</span></p></footer>',
        '<script type="application/ld+json">{broken</script>',
    ],
)
def test_credits_are_not_subjects(read_one, credit):
    page = read_one("a.html", f'<div class="h-card"><h1 class="p-name">Zoë Marchand</h1></div>{credit}')
    assert (page.names, page.text) == (("Zoë Marchand",), "Zoë Marchand")


def test_markdown_markup_is_removed(read_one, headings):
    page = read_one("a.md", "# Bio\n\n**Zoë Marchand**\nZoë uses [glue](http://example.org) and List<Page>.\n\n* `awl`")
    assert page.text == "Bio\nZoë Marchand\nZoë uses glue and List<Page>.\n- awl"
    assert headings(page) == [("Bio", 1), ("Zoë Marchand", 6)]


def test_markdown_paragraph_is_unwrapped(read_one):
    lines = ["She has restored rare books for twelve years, most of them", "damaged by water."]
    assert read_one("a.md", "\n".join(lines)).text == " ".join(lines)


def test_front_matter_of_a_person(read_one):
    page = read_one(
        "a.md",
        "---\nfirst_name: Zoë\nlast_name: Marchand\nsuperuser: true\navatar: z.png\norganizations:\n- name: Quire\n"
        "education:\n  courses:\n  - {course: MA, institution: Loire College, year: 2012}\n---\nBinds books.",
    )
    assert page.names == ("Zoë Marchand",)
    assert page.text == "Name: Zoë Marchand\nCompany: Quire\n\nBinds books.\nEducation\nMA, Loire College, 2012"


def test_front_matter_of_a_talk(read_one):
    page = read_one("a.md", "---\ntitle: Glue\nspeakers: [Zoë Marchand, Ivo Brandt]\ntime: 14:00\n---\nSticky.")
    assert page.text == "Title: Glue\nSpeaker: Zoë Marchand; Ivo Brandt\nTime: 14:00\n\nSticky."
    assert (page.names, page.title) == ((), "Glue")


def test_toml_front_matter(read_one):
    assert read_one("a.md", '+++\nname = "Ivo Brandt"\n+++\nPrints.').names == ("Ivo Brandt",)


def test_broken_front_matter_is_kept_as_text(read_one):
    assert read_one("a.md", "---\ntitle: Glue: a history\n---\nSticky.").text == "title: Glue: a history\nSticky."
