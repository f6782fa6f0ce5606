"""The facade. It wires the parts together and holds no logic of its own."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from whoknows.answers.adverts import screen_reply
from whoknows.answers.cards import profile
from whoknows.answers.dispatch import respond
from whoknows.answers.examples import examples
from whoknows.answers.turn import Turn
from whoknows.errors import InvalidError
from whoknows.language.aliases import Aliases
from whoknows.language.organisations import organisations
from whoknows.models.model_registry import ModelRegistry
from whoknows.query import uses_syntax
from whoknows.questions.compiler import compile_question, query_request
from whoknows.questions.conversation import Conversation, decode
from whoknows.questions.request import Intent, Request
from whoknows.retrieval.browsing import inventory, originals
from whoknows.retrieval.browsing.completions import completions
from whoknows.retrieval.browsing.directory import Directory
from whoknows.retrieval.browsing.headlines import headlines
from whoknows.retrieval.careers.career import Careers
from whoknows.retrieval.citing import Cited, matches
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.index_lexicon import IndexLexicon
from whoknows.retrieval.matchers.evidence import Sources
from whoknows.retrieval.search.keywords import Keywords
from whoknows.retrieval.search.meaning import Meaning
from whoknows.retrieval.search.neighbours import NearestVectors
from whoknows.settings import Settings
from whoknows.store.catalog import Catalog
from whoknows.store.chroma import Chroma
from whoknows.store.folder import IndexFolder
from whoknows.types import (
    Answer,
    Condition,
    Document,
    Facets,
    Filter,
    FolderFile,
    ForgetReport,
    Headline,
    IndexStatus,
    Match,
    OnProgress,
    PagePicture,
    PeoplePage,
    Person,
    Profile,
    Quote,
    SyncReport,
    UnforgetReport,
)

if TYPE_CHECKING:
    from whoknows.indexing.edits import Edits
    from whoknows.indexing.workspace import Workspace
    from whoknows.notebook import Notebook

_EVERYONE = Filter()


class Assistant:
    """Answers questions about the people in a folder of profiles.

    Opening one loads no model and writes nothing. It holds no conversation, and is safe to share between threads.
    Wherever a method takes a `person`, an id or an unambiguous name will do.
    """

    def __init__(self, index: str | os.PathLike[str] = "index", *, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self._index = IndexFolder(_located(index))
        self._aliases = Aliases(self.settings.aliases)
        self._models = ModelRegistry(self.settings.device, self.settings.cache, self.settings.reader_model)
        self._catalog = Catalog(self._index.catalog)
        self._nearest = NearestVectors(Chroma(self._index, self.settings))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the index's files."""
        self._nearest.close()
        self._catalog.close()

    def sync(
        self, folder: str | os.PathLike[str], *, rebuild: bool = False, progress: OnProgress | None = None
    ) -> SyncReport:
        """Makes the index match the folder, and returns when all of it is searchable. Unreadable files are reported."""
        from whoknows.indexing.sync import Sync

        return Sync(self._workspace(), _located(folder), rebuild, progress or (lambda _: None)).run()

    def changes(self, folder: str | os.PathLike[str], *, stop: threading.Event | None = None) -> Iterator[bool]:
        """Watches a folder. Yields about once a second: whether its files have changed since the last time."""
        from whoknows.indexing.watching import changes

        return changes(_located(folder), stop)

    def download(self, *, progress: OnProgress | None = None) -> None:
        """Fetches and prepares every model, so that nothing needs the network afterwards."""
        self._models.prepare_all(self.settings.model, progress or (lambda _: None))

    def ask(self, question: str, *, context: str | None = None, limit: int | None = 20) -> Answer:
        """Answers one question. Pass an answer's `context` to follow up on it. `limit` never changes `total`."""
        _check_not_negative(limit)
        text, conversation = _encodable(question), decode(context)
        with self._evaluator() as evaluator:
            request = compile_question(text, conversation, IndexLexicon(evaluator))
            return _answer(Turn(text, request, evaluator, limit, is_exact=uses_syntax(text)), conversation)

    def find(self, query: str, *, limit: int | None = 20) -> Answer:
        """Runs a query such as `skill:go AND NOT employer:acme`. Bad syntax is an `InvalidError` with its position."""
        _check_not_negative(limit)
        text = _encodable(query)
        request = query_request(text)
        with self._evaluator() as evaluator:
            return _answer(Turn(text, request, evaluator, limit, is_exact=True), Conversation())

    def screen(
        self, conditions: Sequence[Condition] | str, *, people: Sequence[str] | None = None, limit: int | None = 20
    ) -> Answer:
        """Checks conditions as an advert's are: a grid, with those who meet most first, or with the `people` given.

        Pass an answer's `conditions`, edited or not, or one query. An exclusion always holds.
        """
        _check_not_negative(limit)
        if people is not None and not people:
            raise InvalidError("The list of people is empty. Name someone, or leave it out to check everyone.")
        if isinstance(conditions, str):
            conditions = _encodable(conditions)
        else:
            conditions = [Condition(_encodable(c.label), _encodable(c.query), c.required) for c in conditions]
        request = Request(intent=Intent.ADVERT, people=tuple(self._person(each).id for each in people or ()))
        with self._evaluator() as evaluator:
            answer, ids, _ = respond(Turn("", request, evaluator, limit), partial(screen_reply, conditions=conditions))
        return replace(answer, context=Conversation().after(request, ids).encode())

    def search(self, text: str, *, limit: int = 10) -> list[Match]:
        """People ranked for a phrase, a job description or an abstract. Scores, from 0 to 1, compare across texts."""
        _check_not_negative(limit)
        with self._evaluator() as evaluator:
            ranked = evaluator.sources.meaning.search(_encodable(text), limit)[:limit]
            return matches(evaluator.sources.snapshot, [Cited(each.person, each.score, each.spans) for each in ranked])

    def people(self) -> list[Person]:
        """Everyone, in order of name."""
        return self.directory(limit=None).people

    def directory(self, wanted: Filter = _EVERYONE, *, offset: int = 0, limit: int | None = 50) -> PeoplePage:
        """One page of the people who pass a filter."""
        _check_not_negative(offset, limit)
        with self._evaluator() as evaluator:
            return Directory(evaluator).page(wanted, offset, limit)

    def facets(self, wanted: Filter = _EVERYONE) -> Facets:
        """The most common skills, employers and countries among the people who pass a filter."""
        with self._evaluator() as evaluator:
            return Directory(evaluator).facets(wanted)

    def examples(self) -> list[str]:
        """A few questions that this index can answer."""
        with self._evaluator() as evaluator:
            return examples(Directory(evaluator))

    def profile(self, person: str) -> Profile:
        """A person's card: their cited facts and their documents."""
        with self._evaluator() as evaluator:
            key, _ = Directory(evaluator).person(_encodable(person))
            return profile(evaluator.sources.snapshot, evaluator.sources.careers.of([key])[key])

    def headlines(self, ids: Sequence[str]) -> list[Headline]:
        """The latest title and employer, and the home, of those of these people who are indexed."""
        with self._catalog.snapshot() as snapshot:
            return headlines(snapshot, Careers(snapshot, self._aliases), [*map(_encodable, ids)])

    def completions(self, typed: str, *, limit: int = 12) -> list[Condition]:
        """Conditions that someone meets, for the first letters of a skill, title, employer, place or school."""
        _check_not_negative(limit)
        with self._catalog.snapshot() as snapshot:
            return completions(snapshot, _encodable(typed), limit)

    def original(self, document_id: str) -> Path:
        """The file that a document was read from, if it is still inside the folder."""
        with self._catalog.snapshot() as snapshot:
            return originals.path_of(snapshot, document_id)

    def picture(self, quote: Quote) -> PagePicture | None:
        """The PDF page that prints a quote, and where. None for any other format, and for a scan."""
        with self._catalog.snapshot() as snapshot:
            return originals.picture_of(snapshot, quote)

    def folder(self) -> Path | None:
        """The folder that the index is of."""
        with self._catalog.snapshot() as snapshot:
            return Path(snapshot.state.folder) if snapshot.state.folder else None

    def files(self, folder: str | os.PathLike[str]) -> list[FolderFile]:
        """What a folder holds now, whether or not it is indexed."""
        from whoknows.indexing.folder_files import folder_files

        return folder_files(_located(folder), self._workspace().corrections_file(_located(folder)))

    def notebook(self, folder: str | os.PathLike[str] | None) -> "Notebook":
        """A folder's shortlists, saved searches and conversations. With None, an empty notebook in memory."""
        from whoknows.notebook import FileStorage, MemoryStorage, Notebook

        storage = (
            MemoryStorage() if folder is None else FileStorage(self._workspace().corrections_file(_located(folder)))
        )
        return Notebook(storage, self._catalog.snapshot)

    def documents(self) -> list[Document]:
        """Every document, in order of source."""
        with self._catalog.snapshot() as snapshot:
            return snapshot.documents()

    def document(self, document_id: str) -> Document:
        """The document with this id."""
        with self._catalog.snapshot() as snapshot:
            return snapshot.document(document_id)[0]

    def text(self, document_id: str) -> str:
        """The stored text that a quote's offsets point into."""
        with self._catalog.snapshot() as snapshot:
            return snapshot.document(document_id)[1]

    def highlights(self, text: str, terms: Sequence[str]) -> list[tuple[int, int]]:
        """The spans of a text that hold an answer's `terms`, in any of their spellings. They do not overlap."""
        return self._aliases.spans(text, terms)

    def status(self, *, check: bool = False) -> IndexStatus:
        """Counts, the model and the skipped files. With `check`, also whatever is wrong with the index."""
        problems = None
        if check:
            from whoknows.indexing import checking

            problems = checking.problems(self._workspace())
        with self._catalog.snapshot() as snapshot:
            return inventory.status(snapshot, self._index.path, problems)

    def name(self, document: str, name: str) -> Person:
        """Says whom a document, given by id or source, is about."""
        with self._editing() as edits:
            return self._person(edits.name(_encodable(document), name))

    def rename(self, person: str, name: str) -> Person:
        """Changes a person's name. They keep their id."""
        with self._editing() as edits:
            before = self._person(person)
            return self._followed(self._person(edits.rename(before, name)), before)

    def merge(self, person: str, other: str) -> Person:
        """Makes two people one, who keeps the first one's name."""
        with self._editing() as edits:
            both = self._person(person), self._person(other)
            return self._followed(self._person(edits.merge(*both)), *both)

    def split(self, person: str, documents: Sequence[str], *, name: str | None = None) -> Person:
        """Moves some of a person's documents, given by id or source, to a new person, who is returned."""
        with self._editing() as edits:
            return self._person(edits.split(self._person(person), documents, name))

    def correct(self, person: str, label: str, right: str = "", *, wrong: str = "") -> Profile:
        """Under a label of a person's card, replaces `wrong` with `right`. Given only one, removes or adds it."""
        from whoknows.profiles.amendments import Amendment

        amendment = Amendment.checked(*map(_encodable, (label, wrong, right)))
        with self._editing() as edits:
            edits.correct(found := self._person(person), amendment)
        return self.profile(found.id)

    def uncorrect(self, person: str) -> Profile:
        """Drops every correction to a person's facts."""
        with self._editing() as edits:
            edits.uncorrect(found := self._person(person))
        return self.profile(found.id)

    def forget(self, person: str) -> ForgetReport:
        """Erases a person from the index, and keeps them out of it even if their files stay in the folder."""
        with self._editing() as edits:
            self._nearest.close()
            erased = self._person(person)
            with self.notebook(self.folder()).erasing(erased):
                return edits.forget(erased)

    def unforget(self, name: str) -> UnforgetReport:
        """Undoes an erasure: the next sync indexes that person's files again."""
        with self._editing() as edits:
            return edits.unforget(_encodable(name))

    @contextmanager
    def _evaluator(self) -> Iterator[Evaluator]:
        """Made for one question, so everything in the answer comes from one commit."""
        with self._catalog.snapshot() as snapshot:
            aliases, models = self._aliases, self._models
            yield Evaluator(
                Sources(
                    snapshot=snapshot,
                    aliases=aliases,
                    organisations=organisations(self.settings.organisations),
                    keywords=Keywords(snapshot, aliases),
                    careers=Careers(snapshot, aliases),
                    meaning=Meaning(snapshot, models, self._nearest),
                    models=models,
                    among=snapshot.everyone(),
                )
            )

    def _person(self, id_or_name: str) -> Person:
        with self._evaluator() as evaluator:
            return Directory(evaluator).person(_encodable(id_or_name))[1]

    def _followed(self, now: Person, *before: Person) -> Person:
        self.notebook(self.folder()).note_change(now, *before)
        return now

    # Indexing is imported on first use, which keeps a single question's process quick.
    def _workspace(self) -> "Workspace":
        from whoknows.indexing.workspace import Workspace

        return Workspace(self._index, self.settings, self._models)

    def _editing(self) -> AbstractContextManager["Edits"]:
        from whoknows.indexing.edits import editing

        return editing(self._workspace())


def _answer(turn: Turn, conversation: Conversation) -> Answer:
    answer, people, request = respond(turn)
    return replace(answer, context=conversation.after(request, people).encode())


def _located(folder: str | os.PathLike[str]) -> Path:
    try:
        path = Path(folder).expanduser().resolve()
        path.exists()  # Raises for a name that the file system cannot hold.
    except (OSError, RuntimeError, ValueError) as error:
        raise InvalidError(f"Cannot use {os.fspath(folder)[:200]!r} as a folder: {str(error)[:80]}.") from error
    return path


def _check_not_negative(*numbers: int | None) -> None:
    if any(number is not None and number < 0 for number in numbers):
        raise InvalidError("A limit or an offset cannot be negative.")


def _encodable(text: str) -> str:
    """Terminals and JSON can deliver half a surrogate pair, which neither SQLite nor a tokenizer accepts."""
    return text.encode(errors="replace").decode().replace("\0", " ")
