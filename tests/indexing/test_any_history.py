import shutil
import tempfile
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from people import assert_same_index, write

from whoknows import Assistant

NAMES = st.sampled_from(["Una Voigt", "Per Aune", "Tove Lindahl", "Olu Fagbemi"])
SKILLS = st.sampled_from(["Rust", "Python", "Python and Java", "Rust and Python", "nursing"])
EMAILS = st.sampled_from(["", "one@example.org", "two@example.org"])
RESUMES = st.builds("{}\n{}\nEngineer at Brightloom. Keeps servers running with {}.".format, NAMES, EMAILS, SKILLS)
TABLES = st.lists(st.builds("{},{}\n".format, NAMES, SKILLS), min_size=1, max_size=3).map(
    lambda rows: "Name,Skills\n" + "".join(rows)
)
TALKS = st.builds(
    "Speakers: {0} and Li Shen\nAbstract:\nOn servers.\nBio:\n{0} uses {1}.\nLi Shen uses Rust.".format, NAMES, SKILLS
)
STEMS = st.sampled_from("abc")


class AnyHistory(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder = write(self.root / "documents", {"stays.txt": "Blows glass to order."})
        self.assistant = Assistant(self.root / "index")
        self.assistant.sync(self.folder)

    def teardown(self):
        self.assistant.close()
        shutil.rmtree(self.root)

    def files(self):
        return sorted(self.folder.glob("?.*"))

    @rule(stem=STEMS, file=st.tuples(st.just("txt"), RESUMES | TALKS) | st.tuples(st.just("csv"), TABLES))
    def add_or_edit(self, stem, file):
        write(self.folder, {f"{stem}.{file[0]}": file[1]})
        self.assistant.sync(self.folder)

    @precondition(files)
    @rule(at=st.integers(0, 9), stem=st.none() | STEMS)
    def rename_or_delete(self, at, stem):
        file = self.files()[at % len(self.files())]
        file.replace(file.with_stem(stem)) if stem else file.unlink()
        self.assistant.sync(self.folder)

    @precondition(lambda self: any(person.named for person in self.assistant.people()))
    @rule(at=st.integers(0, 9))
    def forget(self, at):
        named = [person for person in self.assistant.people() if person.named]
        self.assistant.forget(named[at % len(named)].id)

    @rule()
    def rebuild(self):
        self.assistant.sync(self.folder, rebuild=True)

    @invariant()
    def equals_a_clean_build(self):
        with Assistant(self.root / "clean") as clean:
            clean.sync(self.folder)
            assert_same_index(self.assistant, clean)
        shutil.rmtree(self.root / "clean")


TestAnyHistory = AnyHistory.TestCase
TestAnyHistory.settings = settings(max_examples=5, stateful_step_count=12, phases=[Phase.generate])
