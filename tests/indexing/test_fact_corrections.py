import json
import shutil

import pytest
from people import AMARA, BRUNO, CHIARA, GUS, IVO, TEAM, names, traces, write

from whoknows import InvalidError, UnknownError
from whoknows.cli import main


def values(profile, label):
    return [fact.value for fact in profile.facts if fact.label == label]


def test_a_corrected_fact_is_the_users_and_outlasts_the_index(assistant, index, folder):
    def check(profile):
        [fact] = [fact for fact in profile.facts if fact.label == "Works at"]
        assert (fact.value, fact.quote.text, fact.quote.correction) == ("Keel & Co", "", "Works at: Keel & Co")
        position = profile.positions[0]
        assert (position.title, position.employer) == ("Senior Compiler Engineer", "Keel & Co")
        [match] = assistant.find('employer:"Keel & Co"').matches
        assert (match.person.name, match.quotes[0].correction) == (AMARA, "Works at: Keel & Co")
        assert names(assistant.find("employer:Brightloom").matches) == {GUS}

    check(assistant.correct(AMARA, "works at", "Keel & Co", wrong="Brightloom"))
    assistant.sync(write(folder, {"amara.txt": TEAM["amara.txt"] + "\nInterests: sailing"}), rebuild=True)
    check(assistant.profile(AMARA))
    assistant.close()
    shutil.rmtree(index)
    assistant.sync(folder)
    check(assistant.profile(AMARA))
    assert values(assistant.uncorrect(AMARA), "Works at") == ["Brightloom"]


def test_an_answer_shows_a_correction_as_the_users(assistant):
    assistant.correct(CHIARA, "Based in", "Faro", wrong="Porto")
    for question in ("Where does Chiara live?", "Who lives in Faro?"):
        text = assistant.ask(question).text
        assert "your correction: based in: faro" in text.lower()
        assert "“”" not in text


def test_every_label_takes_a_missing_fact_and_gives_it_up(indexed):
    assistant = indexed({"una.txt": "Una Voigt\nBlows glass to order."})
    added = {
        "Role": "Glassblower",
        "Earlier role": "Potter",
        "Works at": "Kiln House",
        "Worked at": "Clay Barn",
        "Based in": "Ghent",
        "Lived in": "Lille",
        "Experience": "12 years",
        "Degree": "BA in Design",
        "Studying for": "MA in Ceramics",
        "Studied at": "Ghent University",
        "Credentials": "First Aid",
        "Speaks": "Dutch",
        "Led a team of": "4",
        "Skills": "Annealing",
        "Interests": "Chess",
    }
    for label, value in added.items():
        profile = assistant.correct("Una Voigt", label, value)
    assert {fact.label: fact.value for fact in profile.facts if fact.quote.correction} == added
    for label, value in added.items():
        profile = assistant.correct("Una Voigt", label, wrong=value)
    assert not {fact.label for fact in profile.facts} & set(added)


@pytest.mark.parametrize("degree", ["BA in Design", "B.A. in Design"])
def test_a_degree_that_was_read_as_unfinished_is_finished_by_adding_it(indexed, degree):
    assistant = indexed({"una.txt": "Una Voigt\n\nEducation\nBA in Design, Ghent University, 2020 - present"})
    assert [each.finished for each in assistant.profile("Una").education] == [False]
    [course] = assistant.correct("Una", "Degree", degree).education
    assert (course.finished, course.school) == (True, "Ghent University")
    assert assistant.find("degree:BA").total == 1


def test_a_skill_is_added_to_searches_and_removed_from_them(assistant):
    assistant.correct(IVO, "Skills", "Rust", wrong="Java")
    found = {match.person.name: match.quotes[0] for match in assistant.find("skill:Rust").matches}
    assert (set(found), found[IVO].correction) == ({AMARA, BRUNO, IVO}, "Skills: Rust")
    assert assistant.find("skill:Java").total == 0


def test_a_correction_that_cannot_be_made_says_why_and_changes_nothing(assistant, folder):
    for error, cause, label, right, wrong in [
        (InvalidError, "not a label", "Shoe size", "44", ""),
        (InvalidError, "needs the right value", "Skills", " ", ""),
        (InvalidError, "number of years", "Experience", "ages", ""),
        (InvalidError, "whole number", "Led a team of", "9" * 30, ""),
        (InvalidError, "printable", "Skills", "Go\x1b[2J", ""),
        (UnknownError, "has no “Acme”", "Works at", "Keel", "Acme"),
    ]:
        with pytest.raises(error, match=cause):
            assistant.correct(AMARA, label, right, wrong=wrong)
    assert not list(folder.glob("*.yaml"))


def test_corrections_follow_a_rename_and_go_with_an_erasure(assistant, index, folder):
    assistant.correct(GUS, "Credentials", "Quillmark Auditor")
    assistant.rename(GUS, "Gustave Holte")
    assert values(assistant.profile("Gustave"), "Credentials") == ["Quillmark Auditor"]
    assistant.forget("Gustave")
    assert traces([index, folder / "whoknows-corrections.yaml"], ["quillmark", "gustave"]) == []


def test_the_command_line_corrects_a_fact(assistant, index, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit, match="0"):
            main([*arguments, "--index", str(index)])
        return capsys.readouterr().out

    assert "Speaks: Czech (your correction)" in run("correct", AMARA, "Speaks", "Czech", "--wrong", "Yoruba")
    assert [each["name"] for each in json.loads(run("uncorrect", AMARA, "--json"))["languages"]] == [
        "English",
        "Yoruba",
    ]
