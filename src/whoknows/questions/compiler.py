"""The one way from a question to a `Request`: tag its spans, choose its intent, and compose its tree."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.errors import InvalidError
from whoknows.query import EVERYONE, About, Knows, Named, Node, any_of, check_size, map_leaves, parse_query, uses_syntax
from whoknows.questions import characteristics, doubts, follow_up, groups
from whoknows.questions.adverts import is_advert
from whoknows.questions.asked_fact import with_fact, with_someone
from whoknows.questions.conversation import Conversation
from whoknows.questions.edits import Edit
from whoknows.questions.grounding import grounded
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.network import NETWORK, Network
from whoknows.questions.referents import Referent, people_named, pointers
from whoknows.questions.request import LONGEST_QUESTION, SOMEONE, Attribute, Intent, Request
from whoknows.questions.spans import Kind, Link, Mood, Span
from whoknows.questions.tagger import Tagging
from whoknows.questions.utterance import Utterance

OF_EVERYONE = (Intent.LIST, Intent.COUNT, Intent.COUNT_EACH, Intent.TALLY, Intent.COVER, Intent.SOLE_SKILLS)
_OF_ONE = (Intent.FACT, Intent.CHECK, Intent.PROFILE, Intent.SIMILAR, Intent.STAND_IN, Intent.COLLEAGUES)
OF_PEOPLE = (*_OF_ONE, Intent.COMPARE, Intent.COMMON)
_WITH_A_TREE = (Intent.CHECK, Intent.SIMILAR, Intent.STAND_IN, Intent.COLLEAGUES)
_ENDINGS_OF_TRADES = ("ers", "ors", "ants", "ists", "ians")
# Stands for the person in a question that is put again, since the tagger has learnt from names.
_ANYONE = "Jorin Dovrek"


def compile_question(
    question: str, conversation: Conversation, lexicon: Lexicon, network: Network = NETWORK
) -> Request:
    """Never raises: a question that cannot be answered gets an intent that says why."""
    if len(question) > LONGEST_QUESTION:
        return Request(intent=Intent.TOO_LONG)
    try:
        request = _compiled(question, conversation, lexicon, network)
        check_size(request.tree or EVERYONE)
    except InvalidError as error:
        return Request(intent=Intent.BAD_QUERY, text=str(error))
    return _unless_protected(request)


def query_request(query: str) -> Request:
    """The request to run a query. Raises an `InvalidError` for bad syntax."""
    return _unless_protected(Request(intent=Intent.LIST, tree=parse_query(query)))


def _unless_protected(request: Request) -> Request:
    """One check for both, so that what `find` would decline is declined in English too."""
    protected = characteristics.in_tree(request.tree or EVERYONE)
    return _declined(protected) if protected else request


def _with_pointers(utterance: Utterance, spans: Sequence[Span], referents: Sequence[Referent]) -> list[Span]:
    """The spans, with one for each pronoun or ordinal, which stands for a person as a name does."""
    added = [Span(Kind.PERSON, each.first, each.stop, utterance.slice(each.first, each.stop)) for each in referents]
    kept = [span for span in spans if all(span.stop <= each.first or each.stop <= span.first for each in added)]
    return sorted([*kept, *added], key=lambda span: span.first)


def _compiled(question: str, conversation: Conversation, lexicon: Lexicon, network: Network) -> Request:
    if uses_syntax(question):
        return Request(intent=Intent.LIST, tree=parse_query(question))
    if is_advert(question):
        return Request(intent=Intent.ADVERT, text=question)
    utterance = Utterance(question, lexicon)
    if restart := [stop for cue, first, stop in utterance.cue_phrases if cue == "restart" and first < 2]:
        rest = question[utterance.words[max(restart) - 1].end :].lstrip(" ,.:;-–—")
        utterance, conversation = Utterance(rest, lexicon), Conversation()
    if all(word.is_mark for word in utterance.words):
        return Request(intent=Intent.EMPTY)
    if conversation == Conversation() and utterance.known_as(0, len(utterance)) == {"tool"}:
        return Request(intent=Intent.LIST, tree=Knows(utterance.slice(0, len(utterance))))  # It spares the network.
    tagging = Tagging(utterance, network)
    if protected := characteristics.in_question(tagging):
        return _declined(protected)
    return _undone(utterance, conversation) or _Question(tagging, conversation, lexicon).request()


def _declined(protected: characteristics.Protected) -> Request:
    return Request(intent=Intent.DECLINED, field=protected.characteristic, text=protected.words)


def _undone(utterance: Utterance, conversation: Conversation) -> Request | None:
    words = [at for at in range(len(utterance)) if utterance.is_content(at) and not utterance.is_cue(at, "courtesy")]
    if not utterance.has_cue("undo") or not all(utterance.is_cue(at, "undo") for at in words):
        return None
    if (tree := conversation.tree(back=1)) is None:
        return Request(intent=Intent.NO_REFERENT, text=utterance.text.strip())
    intent = Intent.COUNT if conversation.is_counting else Intent.LIST
    return Request(intent=intent, tree=tree, is_follow_up=True, undoes=2)


class _Question:
    """One question in its conversation. `given` are the people whom it is about, if it is being put again."""

    def __init__(
        self, tagging: Tagging, conversation: Conversation, lexicon: Lexicon, given: tuple[str, ...] = ()
    ) -> None:
        utterance = tagging.utterance
        self._utterance, self._conversation, self._lexicon, self._tagging = utterance, conversation, lexicon, tagging
        self._given, self._earlier = given, conversation.tree()
        is_swap = self._earlier is not None and utterance.has_cue("swap")
        expected = follow_up.kinds_in(self._earlier) if self._earlier and is_swap else ()
        self._found = grounded(utterance, tagging.spans(), lexicon, expected)
        self._spans = [span for span in self._found if span.kind is not Kind.UNCHECKED]
        self._names = [self._referent(span) for span in self._spans if span.kind is Kind.PERSON]
        self._pointers = pointers(utterance, conversation)
        self._outline = self._spans if self._names else _with_pointers(utterance, self._spans, self._pointers)

    def request(self) -> Request:
        if again := self._put_again():
            return again
        intent = self._tagging.choose("intent", (*OF_EVERYONE, *OF_PEOPLE, Intent.OFF_TOPIC))
        if intent in OF_PEOPLE and not self._names and not self._pointers and not self._is_elliptical():
            intent = self._tagging.choose("intent", (*OF_EVERYONE, Intent.OFF_TOPIC))
        if intent in (Intent.LIST, Intent.COUNT) and self._names_its_subject():
            intent = self._tagging.choose("intent", OF_PEOPLE)
        if self._asks_the_same_person():
            return self._about_people(Intent.CHECK)
        if intent in OF_PEOPLE or (intent is Intent.SOLE_SKILLS and self._names):
            return self._about_people(intent)
        return self._about_everyone(intent)

    def conditions(self) -> Node:
        return self._read(self._labelled(keeps_people=False)).tree

    def _referent(self, span: Span) -> Referent:
        people = self._given if _ANYONE in span.text else tuple(sorted(people_named(span.text, self._lexicon)))
        if self._lexicon.is_empty and not people:
            people = (span.text,)
        return Referent(span.first, span.stop, people, is_plural=_ANYONE in span.text)

    def _labelled(self, *, keeps_people: bool) -> list[Span]:
        spans = self._tagging.labelled(self._spans)
        kept = [span for span in spans if keeps_people or span.kind is not Kind.PERSON]
        return [replace(kept[0], link=Link.AND), *kept[1:]] if kept else []

    def _read(self, spans: Sequence[Span]) -> doubts.Reading:
        read = doubts.reading(self._utterance, spans, self._lexicon)
        unchecked = tuple(span.text for span in self._found if span.kind is Kind.UNCHECKED)
        unused = read.unused + unchecked + doubts.passed_over(self._tagging, self._found)
        return read._replace(tree=map_leaves(read.tree, self._identified), unused=unused)

    def _identified(self, leaf: Node) -> Node:
        people = sorted(people_named(leaf.person, self._lexicon)) if isinstance(leaf, Named) else []
        return any_of(map(Named, people)) if people else leaf

    def _is_elliptical(self) -> bool:
        """As "and the phone number?" is, after a question about a person."""
        return bool(self._conversation.asked) and not self._spans and not self._other_words(())

    def _names_its_subject(self) -> bool:
        """A new search may leave someone out by name, but one that requires them is a question about them."""
        is_known = any(name.people for name in self._names) and not self._lexicon.is_empty
        if not is_known or self._edit() is not Edit.FRESH:
            return False
        return any(
            each.kind is Kind.PERSON and each.mood is Mood.REQUIRED for each in self._labelled(keeps_people=True)
        )

    def _edit(self) -> Edit:
        if self._compares_the_same_people():
            return Edit.NARROW
        return follow_up.kind_of_edit(self._tagging, self._earlier, self._spans) if self._earlier else Edit.FRESH

    def _compares_the_same_people(self) -> bool:
        """As "who has more audit experience?" does, after a comparison."""
        conversation, keys = self._conversation, self._utterance.keys
        is_comparative = "than" not in keys and any(key in keys for key in ("more", "better", "stronger", "longer"))
        return is_comparative and len(conversation.listed) > 1 and not conversation.queries

    def _asks_the_same_person(self) -> bool:
        """As "what about Python?" does, where no search has been made."""
        conversation, opening = self._conversation, " ".join(self._utterance.keys[:2])
        is_of_one = bool(conversation.asked) and len(conversation.focus) == 1 and not conversation.queries
        return is_of_one and opening in ("what about", "how about") and bool(self._spans) and not self._names

    def _other_words(self, referents: Sequence[Referent]) -> list[int]:
        """The words that are neither phrasing nor one of the referents."""
        utterance, covered = self._utterance, {at for each in referents for at in range(each.first, each.stop)}
        return [
            at
            for at in range(len(utterance))
            if utterance.is_content(at) and not utterance.cues[at] and at not in covered
        ]

    def _put_again(self) -> Request | None:
        """The last question, if this one only says of whom: "what about Bo?", or "the one in Leeds" among namesakes."""
        conversation, utterance = self._conversation, self._utterance
        referents = self._names or [
            each for each in self._pointers if not utterance.is_cue(each.first, "singular", "plural")
        ]
        covered = {at for each in referents for at in range(each.first, each.stop)}
        rest = [at for at in range(len(utterance)) if at not in covered and not utterance.words[at].is_mark]
        is_bare = all(
            utterance.is_cue(at, "swap", "courtesy") or utterance.keys[at] in ("and", "for", "no") for at in rest
        )
        if not conversation.asked or self._given:
            return None
        if referents and is_bare and (rest or conversation.choices):
            people = self._settled(referents, conversation.asked)
            if isinstance(people, Request):
                return people
        elif conversation.choices and not referents and self._spans and "one" in utterance.keys:
            people = tuple(self._lexicon.fitting(self.conditions(), conversation.choices))
        else:
            return None
        if not people:
            return None
        asked = Utterance(conversation.asked.replace(SOMEONE, _ANYONE), self._lexicon)
        again = _Question(
            Tagging(asked, self._tagging.network), conversation, self._lexicon, (*conversation.pending, *people)
        )
        return replace(again.request(), is_follow_up=True)

    def _settled(self, referents: Sequence[Referent], asked: str) -> tuple[str, ...] | Request:
        """The people meant, or the request to say that one of them is unknown or could be several."""
        conversation, people = self._conversation, list[str]()
        recent = conversation.choices or conversation.focus + conversation.listed
        for referent in referents:
            # A shared name means the one who was just talked about, if there is one.
            fitting = [person for person in referent.people if person in recent]
            fitting = fitting if fitting and not referent.is_plural else list(referent.people)
            text = self._utterance.slice(referent.first, referent.stop)
            if not fitting:
                return Request(intent=Intent.STRANGER if referent.is_name else Intent.NO_REFERENT, text=text)
            if len(fitting) > 1 and not referent.is_plural:
                others = tuple(each.people[0] for each in referents if len(each.people) == 1)
                return Request(intent=Intent.CHOOSE, people=others, choices=tuple(fitting), text=text, asked=asked)
            people += fitting
        return tuple(dict.fromkeys(people))

    def _about_people(self, intent: Intent) -> Request:
        utterance, conversation = self._utterance, self._conversation
        is_pair = intent in (Intent.COMPARE, Intent.COMMON) and len(self._names) == 1 and bool(conversation.focus)
        referents = sorted(self._names + self._pointers) if is_pair else self._names or self._pointers
        asked = with_someone(utterance, referents)
        request = Request(intent=intent, asked=asked, is_follow_up=referents != self._names or not referents)
        if intent is Intent.CHECK and not any(span.kind is not Kind.PERSON for span in self._spans):
            request = replace(request, intent=Intent.FACT)
        if request.intent is Intent.FACT:
            request = with_fact(request, self._tagging, self._outline)
        is_whole_list = any(
            each.is_plural and not each.is_name and each.people == conversation.focus for each in referents
        )
        if is_whole_list and self._earlier and (tally := self._of_a_long_list(request)):
            return tally
        people = self._settled(referents, asked) if referents else conversation.focus
        if isinstance(people, Request):
            return people
        if is_whole_list and conversation.total > len(people):
            request = replace(request, notes=(f"“They” are the first {len(people)} of {conversation.total:,} people.",))
        if intent is Intent.COLLEAGUES:
            request = replace(request, field=groups.field(self._tagging, self._outline))
        if request.intent in _WITH_A_TREE:
            request = _with_reading(request, self._read(self._labelled(keeps_people=False)))
        if intent in (Intent.PROFILE, Intent.COMPARE, Intent.COMMON):
            several = Intent.COMMON if intent is Intent.COMMON else Intent.COMPARE
            request = replace(request, intent=several if len(people) > 1 else Intent.PROFILE)
        return replace(request, people=people)

    def _of_a_long_list(self, request: Request) -> Request | None:
        """Where "they" are too many to go through one by one, they are counted or narrowed."""
        conversation = self._conversation
        if conversation.focus and conversation.total <= len(conversation.focus):
            return None
        if request.attribute is not Attribute.OTHER and (field := groups.FIELDS.get(request.attribute)):
            return Request(intent=Intent.TALLY, tree=self._earlier, field=field, is_follow_up=True)
        return None

    def _about_everyone(self, intent: Intent) -> Request:
        utterance, earlier = self._utterance, self._earlier
        edit = self._edit()
        if not earlier and utterance.keys[:3] == ["which", "of", "them"]:
            return Request(intent=Intent.NO_REFERENT, text=utterance.slice(2, 3))
        if intent is Intent.OFF_TOPIC and edit is not Edit.DROP and not self._is_a_known_term():
            return Request(intent=intent)
        intent = Intent.LIST if intent is Intent.OFF_TOPIC else intent
        spans = self._labelled(keeps_people=True)
        request, spans = groups.shaped(Request(intent=intent), self._tagging, spans)
        read = self._read(spans)
        if earlier and edit is not Edit.FRESH:
            tree = map_leaves(follow_up.edited(edit, earlier, utterance, spans, read.tree), self._identified)
            keeps_counting = intent is Intent.LIST and edit is not Edit.NARROW and self._conversation.is_counting
            request = replace(request, intent=Intent.COUNT if keeps_counting else request.intent, is_follow_up=True)
            if tree == earlier and edit is not Edit.NARROW and intent is Intent.LIST:
                request = replace(request, notes=("That was not understood as a change, so the search is the same.",))
            return _with_reading(request, read._replace(tree=tree, unused=read.unused if tree == earlier else ()))
        if not spans and intent in (Intent.LIST, Intent.COUNT):
            return self._without_conditions(request)
        return _with_reading(request, read)

    def _is_a_known_term(self) -> bool:
        """A word or two that someone's documents have are a search, however they sound."""
        utterance = self._utterance
        is_bare = all(
            (utterance.is_content(at) and not utterance.cues[at]) or utterance.words[at].is_mark
            for at in range(len(utterance))
        )
        return is_bare and len(self._spans) == 1 and self._lexicon.holds(self.conditions())

    def _without_conditions(self, request: Request) -> Request:
        """Everyone, unless there are words that may say who: those are then a need."""
        utterance = self._utterance
        words = self._other_words(())
        if len(words) == 1 and utterance.keys[words[0]].endswith(_ENDINGS_OF_TRADES):
            title = Span(Kind.TITLE, words[0], words[0] + 1, utterance.slice(words[0], words[0] + 1))
            return _with_reading(request, self._read([title])._replace(unused=()))
        if words:
            return replace(request, tree=About(utterance.slice(words[0], words[-1] + 1)))
        if self._pointers and not utterance.has_cue("people"):
            return Request(
                intent=Intent.NO_REFERENT, text=utterance.slice(self._pointers[0].first, self._pointers[0].stop)
            )
        return replace(request, tree=EVERYONE)


def _with_reading(request: Request, read: doubts.Reading) -> Request:
    return replace(request, tree=read.tree, unsure=read.unsure, unused=read.unused, notes=request.notes + read.notes)
