import pytest
from people import AMARA, BRUNO, CHIARA, DAGNY, EMEKA, EVERYONE, GUS, HANA, IVO, names

QUESTIONS = {
    "Who knows Rust?": {AMARA, BRUNO},
    "rust yes, go no": {AMARA},
    "Who knows Rust but he does not know Go?": {AMARA},
    "Who is working now in Brightloom?": {AMARA, GUS},
    "who did their studies in University of Dundee": {AMARA},
    "Who has a PhD in computer science, if I may ask?": {AMARA},
    "Who has a degree in computer science?": {AMARA},
    "computer science graduates": {AMARA},
    "Rust people without a university degree": {BRUNO},
    "Who is doing a PhD?": {EMEKA},
    "Who doesn't work at Tarnwell anymore?": {AMARA},
    "Who works at the same company as Gus?": {AMARA},
    "Who lives in the same country as Ivo Marsh?": {CHIARA},
    "Rust -Go": {AMARA},
    "Round up the people who know their way around CUDA": {AMARA},
    "I'd take either Java or Excel, who does that give me?": {GUS, IVO},
    "One of Java or Excel would do. Who is there?": {GUS, IVO},
    "Rust skills on the ground in either Germany or France": {BRUNO},
    "Go and at least 10 years behind them": {BRUNO},
    "CUDA comes up in whose profile?": {AMARA},
    "Who is on Brightloom's payroll?": {AMARA, GUS},
    "Who had a spell at Tarnwell earlier in their career?": {AMARA},
    "Who did a PhD at Dundee?": {AMARA},
    "Do any of them know CUDA?": {AMARA},
    "Rust is a must, Go is a bonus": {AMARA, BRUNO},
    "Rust yes, but steer clear of anyone at Brightloom": {BRUNO},
    "We use CUDA. Anyone familiar?": {AMARA},
    "Is CUDA on anybody's CV?": {AMARA},
    "I'm putting together a CUDA session, who should be on my list?": {AMARA},
    "Who has a PhD in history or computer science?": {AMARA},
    "Whose idea was Lanternfish?": {BRUNO},
    "postgres": {AMARA, HANA},
    "need ppl w kubernetes exp": {BRUNO},
    "Who knows CUDA?": {AMARA},
    "Who knows both Rust and Go?": {BRUNO},
    "Java, Go or Excel": {BRUNO, GUS, IVO},
    "Python people who don't mention Postgres": {EMEKA},
    "Who knows Python but neither R nor Java?": {HANA},
    "(Rust and Go) or Java": {BRUNO, IVO},
    "Everyone with Rust except Bruno": {AMARA},
    "We have already booked Amara Oyelaran, so who else knows Rust?": {BRUNO},
    "Who works at Tarnwell Systems?": {BRUNO},
    "Who knows CUDA and has left Tarnwell?": {AMARA},
    "former employees of tarnwell": {AMARA},
    "Who has ever worked for Tarnwell Systems?": {AMARA, BRUNO},
    "Brightloom staff in the UK": {AMARA},
    "who is working in RedHat": {HANA},
    "Who is based in Germany?": {BRUNO},
    "munich based engineers": {BRUNO},
    "Rust experts in Europe, but not in Germany": {AMARA},
    "Who studied at Dundee University?": {AMARA},
    "Who has a PhD?": {AMARA},
    "Portuguese speakers": {BRUNO},
    "Who is a nurse?": {CHIARA},
    "nurses with intensive care experience": {CHIARA},
    "more than 10 years of experience, in Germany": {BRUNO},
    "Who wrote Lanternfish?": {BRUNO},
    "Who researches gender bias?": {DAGNY},
    "Hi! I'm planning a Java track and wondered who we've got with Rust experience?": {AMARA, BRUNO},
    "I'd be happy with either Java or Excel, who fits?": {GUS, IVO},
    "Who knows any of Java, Excel and CUDA?": {AMARA, GUS, IVO},
    "one of Java, Excel and CUDA, and based in France": {GUS},
    "Who knows at least two of Rust, CUDA, PostgreSQL and Python?": {AMARA, HANA},
    "Who has 2 or more of the following skills: Rust, Go, CUDA, Java": {AMARA, BRUNO},
    "People in Germany with any two of Rust, Go or CUDA": {BRUNO},
    "Do any of these people know Rust and Go?": {BRUNO},
    "Rust people who don't know any of Go, Java and Excel": {AMARA},
    "Who left Tarnwell for Brightloom?": {AMARA},
    "Who moved from Tarnwell Systems to Brightloom and knows CUDA?": {AMARA},
    "who joined brightloom from tarnwell": {AMARA},
    "Who switched from Rust to Go?": {BRUNO},
    "Who is in here?": EVERYONE,
}


@pytest.mark.parametrize(("question", "expected"), QUESTIONS.items())
def test_everyone_who_fits_is_listed_with_exact_quotes_of_their_own(team, question, expected):
    answer = team.ask(question)
    assert (answer.status, names(answer.matches), answer.total) == ("answered", expected, len(expected))
    for match in answer.matches:
        assert match.quotes
        for quote in match.quotes:
            assert quote.source in match.person.sources
            assert team.text(quote.document)[quote.start : quote.end] == quote.text


@pytest.mark.parametrize(
    "question",
    [
        "Who knows Haskell?",
        "Who knows JavaScript?",
        "Who is a midwife?",
        "Who left Brightloom to join Tarnwell Systems?",
        "Who works at Leiden University?",
        "Who is based in Iceland?",
        "Who has experience of bricklaying?",
        "Where does Fenella Strake work?",
        "What is the capital of France?",
    ],
)
def test_what_nobody_states_is_not_found(team, question):
    answer = team.ask(question)
    assert (answer.status, answer.matches, answer.total) == ("not_found", [], 0)


def test_a_limit_cuts_the_matches_but_never_the_count(team):
    answer = team.ask("How many people know Python or Rust?", limit=1)
    assert (answer.value, answer.total, len(answer.matches)) == ("4", 4, 1)
    assert "4 of 8 people" in answer.text


@pytest.mark.parametrize(
    ("question", "person", "reason"),
    [
        ("Who knows CUDA?", BRUNO, "denies"),
        ("Who works at Tarnwell Systems?", AMARA, "past"),
        ("Who has a PhD?", EMEKA, "not finished"),
        ("Who knows Rust and Go?", AMARA, "Go"),
    ],
)
def test_a_near_miss_is_related_with_its_reason(team, question, person, reason):
    assert reason in {match.person.name: match.reason for match in team.ask(question).related}[person]


@pytest.mark.parametrize(
    ("question", "words"), [("Who knows Rust but not", "not"), ("Who knows Rust and is free next week?", "next week")]
)
def test_what_cannot_be_placed_is_reported(team, question, words):
    answer = team.ask(question)
    assert names(answer.matches) == {AMARA, BRUNO}
    assert words in answer.reading.partition("not used as a condition")[2]


def test_a_quorum_is_read_back_as_one_or_else_reported(team):
    assert "at least 2 of (knows Rust; knows Go; knows R)" in team.ask("Who knows two of Rust, Go and R?").reading
    assert "not used as a condition: “three”" in team.ask("Who knows three of Rust and Go?").reading


@pytest.mark.parametrize(
    ("question", "expected", "note"),
    [
        ("Who knows Pyhton?", {EMEKA, HANA}, "No document has “Pyhton”, so it was read as “Python”."),
        ("Any acountants?", {GUS}, "No document has “acountant”, so it was read as “Accountant”."),
    ],
)
def test_a_plain_typo_is_put_right_and_the_answer_says_so(team, question, expected, note):
    answer = team.ask(question)
    assert (names(answer.matches), answer.notes[0]) == (expected, note)
    assert names(team.find(answer.query).matches) == expected


def test_a_word_that_may_be_a_rare_name_only_gets_a_suggestion(team):
    answer = team.ask("Who knows Lanternfsh?")
    assert (answer.status, answer.suggestions) == ("not_found", ["Who knows Lanternfish?"])


def test_a_title_at_an_employer_is_a_past_one_only_if_no_time_is_given(team):
    assert names(team.ask("software engineers at Tarnwell").matches) == {AMARA}
    assert team.ask("Who is currently a software engineer at Tarnwell?").total == 0


def test_a_column_that_no_document_has_is_reported_and_empties_no_answer(team):
    answer = team.ask("pharmacists with a day rate under 400")
    assert names(answer.matches) == {IVO}
    assert "day rate" in answer.reading.partition("not used as a condition")[2]


def test_a_closing_question_is_no_condition(team):
    assert (
        team.ask("We need an accountant in Lyon. Who should I interview?").query == "title:accountant AND location:Lyon"
    )


@pytest.mark.parametrize("question", ["", " ?! ", "Rust " * 3000])
def test_an_empty_or_overlong_question_is_unclear(team, question):
    assert team.ask(question).status == "unclear"


def test_an_answer_says_when_files_could_not_be_read(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nSkills: Rust", "b.pdf": b"%PDF-1.7 cut short"})
    assert "1 file could not be read" in assistant.ask("Who knows Rust?").text


def test_a_possessive_in_a_term_names_nobody(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nUna researches Parkinson's disease."})
    assert names(assistant.ask("Who works on Parkinson's disease?").matches) == {"Una Voigt"}


def test_an_llm_is_a_degree_only_where_one_is_held(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nUna tunes LLM serving.", "b.txt": "Per Aune\nPer has an LLM in tax law."})
    assert names(assistant.ask("Who works on LLM serving?").matches) == {"Una Voigt"}
    assert names(assistant.ask("Who has an LLM?").matches) == {"Per Aune"}


@pytest.mark.parametrize("question", ["Top 2 people for Rust or Python", "Give me two Rust or Python developers"])
def test_a_number_of_people_cuts_the_list_and_is_no_condition(team, question):
    answer = team.ask(question)
    assert (answer.total, len(answer.matches)) == (4, 2)


def test_the_most_experienced_come_first(indexed):
    assistant = indexed({"a.csv": "Name,Skills,Experience\nAda Voigt,Go,3\nBo Aune,Go,\nCy Lind,Go,12\nDi Shen,Elm,20"})
    ranked = assistant.ask("Who is the most experienced in Go?").matches
    assert [match.person.name for match in ranked] == ["Cy Lind", "Ada Voigt", "Bo Aune"]


@pytest.mark.parametrize(
    ("question", "tallies"),
    [
        ("Which companies do the Rust people work at?", {"Brightloom": 1, "Tarnwell Systems": 1}),
        ("Where are the Rust developers based?", {"Germany": 1, "United Kingdom": 1}),
        ("How many Brightloom staff from each country?", {"France": 1, "United Kingdom": 1}),
    ],
)
def test_a_tally_keeps_the_conditions_of_its_question(team, question, tallies):
    assert {tally.value: tally.people for tally in team.ask(question).tallies} == tallies


def test_using_a_tool_is_not_being_certified_in_it(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nUna runs AWS.", "b.txt": "Per Aune\nPer holds two AWS certifications."})
    answer = assistant.ask("Who is AWS certified?")
    assert names(answer.matches) == {"Per Aune"}
    assert "only mentions it" in answer.related[0].reason


def test_a_degree_needs_no_level_but_must_be_held(indexed):
    bios = {"Una Voigt": "has a degree in physics", "Per Aune": "has no PhD in physics", "Bo Lind": "teaches physics"}
    assistant = indexed({f"{name}.txt": f"{name}\n{name} {bio}." for name, bio in bios.items()})
    assert names(assistant.ask("Who has a physics degree?").matches) == {"Una Voigt"}
    assert assistant.ask("Who is doing a PhD?").total == 0


@pytest.mark.parametrize(
    "question", ["Can you tally up the Brightloom staff?", "Brightloom accounts for how many of these people?"]
)
def test_counts_in_other_words(team, question):
    assert team.ask(question).value == "2"


def test_an_idiom_is_no_condition_and_a_topic_that_nobody_has_is_kept(team):
    assert team.ask("Who knows their way around CUDA?").query == "skill:CUDA"
    assert team.ask("Who knows CUDA and welding?").status == "not_found"
    assert team.ask("welding in Germany").status == "not_found"


def test_a_problem_that_is_told_before_the_request_is_the_need(team):
    assert team.ask("Our baby is very ill after the birth. Who could take that on?").matches[0].person.name == CHIARA


def test_a_qualified_column_name_means_the_same(indexed):
    assistant = indexed({"a.csv": "Name,Home town,Country of residence\nUna Voigt,Bath,UK\nPer Aune,Oslo,Norway"})
    assert names(assistant.ask("Who lives in Bath?").matches) == {"Una Voigt"}


def test_a_name_is_not_a_skill(indexed):
    assistant = indexed({"a.txt": "Julia Voigt\nJulia maps faults.", "b.txt": "Per Aune\nPer models tides in Julia."})
    assert names(assistant.ask("Who knows Julia?").matches) == {"Per Aune"}


def test_tallies_agree_with_counts(team):
    tallies = team.ask("What are the most common skills?").tallies
    assert ("Rust", 2) in [(each.value, each.people) for each in tallies]
    assert all(team.ask(f"How many know {each.value}?").total == each.people for each in tallies)


def test_markup_in_a_document_stays_text(indexed):
    from markdown_it import MarkdownIt

    assistant = indexed({"a.txt": "Una Voigt\nTeaches Rust with <img src=x> and ![logo](logo.png) and **stars**."})
    page = MarkdownIt().render(assistant.ask("Who knows Rust?").text)
    assert "&lt;img src=x&gt; and ![logo](logo.png) and **stars**" in page


def test_a_design_line_is_a_credit_only_if_it_names_somebody(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nDesign: Figma; user research", "b.txt": "Per Aune\nDesign: Tove Lindahl"})
    assert names(assistant.ask("Who knows Figma?").matches) == {"Una Voigt"}
    assert assistant.ask("Who mentions Lindahl?").total == 0


def test_years_at_one_employer_are_the_least_that_a_career_can_be(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nUna is a chemist. Before that she spent three years at Acme."})
    assert assistant.ask("Who has at least 2 years of experience?").total == 1
    assert assistant.ask("Who has less than 5 years of experience?").total == 0
    assert assistant.ask("How much experience does Una have?").value == "three years (at one employer)"


def test_a_trade_without_its_title_is_a_near_miss(indexed):
    answer = indexed({"a.txt": "Una Voigt\nTen years welding pressure vessels."}).ask("Any welders?")
    assert (answer.total, names(answer.related)) == (0, {"Una Voigt"})


def test_the_languages_besides_one(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nLanguages\nEnglish (native)\nCzech (fluent)"})
    value = assistant.ask("What languages does Una speak besides English?").value
    assert "Czech" in value
    assert "English" not in value


def test_a_tools_people_know_it_even_if_one_gives_it_as_an_employer(indexed):
    assistant = indexed({"a.csv": "Name,Company,Skills\nUna Voigt,Terraform,\nPer Aune,Acme,Terraform"})
    assert names(assistant.ask("terraform people").matches) == {"Per Aune"}
