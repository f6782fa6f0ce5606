"""What the model that finds spans is told about each word."""

from whoknows.language.vocabulary import is_common, is_english
from whoknows.questions.amounts import is_year, numeral
from whoknows.questions.tokenizer import CLAUSE_ENDS, SENTENCE_ENDS
from whoknows.questions.utterance import GRAMMAR, JOB_NOUN, Utterance

_JOINERS = frozenset((",", "and", "or", "/", "&", "+", "nor", "a", "an", "the"))
_LONG_QUESTION = 18


def word_features(utterance: Utterance) -> list[list[str]]:
    """For each word: itself, its neighbours, the cue that governs it and where it stands in the question."""
    size = len(utterance)
    keys = ["^", "^", *map(general_key, utterance.keys), "$", "$"]
    types = [["^"], ["^"], *_types(utterance), ["$"], ["$"]]
    classes = ["^", "^", *(each[0] for each in types[2:-2]), "$", "$"]
    shapes = ["^", "^", *_shapes(utterance), "$", "$"]
    governors, places = _governors(utterance), _places(utterance)
    every = []
    for at in range(size):
        before2, before, key, after, after2 = keys[at : at + 5]
        own, shape = classes[at + 2], shapes[at + 2]
        features = [f"w={key}", f"w-1={before}", f"w+1={after}", f"w-2={before2}", f"w+2={after2}", f"shape={shape}"]
        features += [f"w-2-1={before2} {before}", f"w-1+0={before} {key}", f"w0+1={key} {after}"]
        features += [f"w+1+2={after} {after2}", f"w-1,c={before} {own}", f"c,w+1={own} {after}"]
        features += [f"t{step}={each}" for step in (-2, -1, 0, 1, 2) for each in types[at + 2 + step]]
        features += [f"c-1+0={classes[at + 1]} {own}", f"c0+1={own} {classes[at + 3]}", f"c,shape={own} {shape}"]
        features += [f"c3={' '.join(classes[at + 1 : at + 4])}", f"shapes={' '.join(shapes[at + 1 : at + 4])}"]
        features += [*governors[at], *places[at], f"{governors[at][0]},c={own}"]
        if utterance.is_content(at):
            features += [f"end3={key[-3:]}", f"end2={key[-2:]}", f"start4={key[:4]}"]
            run = _run(utterance, at, classes[2:])
            features += run + [f"{each},c={own}" for each in run + places[at][:2]]
        every.append(features)
    return every


def general_key(key: str) -> str:
    """A word's key, with all numbers alike."""
    if is_year(key[:4]) and key[4:5] in ("", "-"):
        return "<year>"
    return "<number>" if key != "one" and numeral(key) is not None else key


def _types(utterance: Utterance) -> list[list[str]]:
    """Each word's places in known names, the longest name first, and then its cues or how ordinary it is."""
    types: list[list[str]] = [[] for _ in utterance.words]
    covered: dict[int, int] = {}
    for name, first, stop in sorted(utterance.names, key=lambda mark: (mark[1] - mark[2], mark[0] != JOB_NOUN)):
        is_inside_a_longer = all(covered.get(at, 0) > stop - first for at in range(first, stop))
        for at in range(first, stop):
            position = "U" if stop - first == 1 else "B" if at == first else "L" if at == stop - 1 else "I"
            types[at].append(f"in-{name}" if is_inside_a_longer else f"{position}-{name}")
            covered.setdefault(at, stop - first)
    for at, word in enumerate(utterance.words):
        types[at] += sorted(dict.fromkeys(utterance.cues[at]), key=lambda cue: cue == GRAMMAR)
        if word.is_mark or general_key(word.key) != word.key:
            types[at].insert(0, general_key(word.key))
        elif not utterance.cues[at] and not any(each.endswith("-tool") for each in types[at]):
            types[at].append("common" if is_common(word.key) else "english" if is_english(word.key) else "unknown")
    return types


def _shapes(utterance: Utterance) -> list[str]:
    """A capital means little where every word has one, and so does its lack where none has."""
    texts = [word.text for word in utterance.words if word.text[0].isalpha()]
    has_case = any(map(str.islower, texts)) and not all(map(str.islower, texts))
    shapes = []
    for at, word in enumerate(utterance.words):
        text = word.text
        if word.is_mark or any(map(str.isdigit, text)):
            shapes.append("." if word.is_mark else "9" if text[0].isdigit() else "a9")
        elif text.removesuffix("s").isupper() and len(text) > 1 and not utterance.text.isupper():
            shapes.append("AA" if text.isupper() else "AAs")
        elif not has_case:
            shapes.append("?")
        else:
            shapes.append("Aa" if utterance.is_capitalised(at) else "a" if text.islower() else "^a")
    return shapes


def _governors(utterance: Utterance) -> list[list[str]]:
    """The last words of phrasing before each word, which in a list may be far back."""
    every: list[list[str]] = []
    last, pair, cues, joiner, is_quoted = "^", "^", ["^"], "", False
    for at, key in enumerate(utterance.keys):
        every.append([f"gov={last}", f"gov2={pair}", *(f"govcue={cue}{joiner}" for cue in cues)])
        is_quoted ^= key == '"'
        if is_quoted:
            every[-1].append("quoted")
        if key in SENTENCE_ENDS:
            last, pair, cues, joiner = "^", "^", ["^"], ""
        elif key in _JOINERS:
            joiner = "," if key == "," else joiner
        elif utterance.cues[at]:
            last, pair, cues, joiner = key, f"{last} {key}", list(dict.fromkeys(utterance.cues[at])), ""
    return every


def _places(utterance: Utterance) -> list[list[str]]:
    """Small talk comes before the request, or in a sentence or clause of its own."""
    asking = [first for cue, first, _ in utterance.cue_phrases if cue in ("seeking", "people", "wish", "must", "not")]
    seeking = min((first for cue, first, _ in utterance.cue_phrases if cue == "seeking"), default=None)
    is_fragment = not any(GRAMMAR in cues for cues in utterance.cues)
    style = "fragment" if is_fragment else "long" if len(utterance) > _LONG_QUESTION else "short"
    every = []
    for at in range(len(utterance)):
        sentence, clause = utterance.sentence(at), utterance.clause(at)
        stage = "unasked" if seeking is None else "asked" if seeking <= at else "to-ask"
        cues = "".join(
            "yes" if any(each in part for each in asking) else "no"
            for part in (range(sentence.start, at), range(clause.start, at), range(at, clause.stop))
        )
        features = [f"stage={style} {stage}", f"asking={style} {stage} {cues}"]
        features.append(f"opens={utterance.key(clause.start)}")
        features.append(f"opens2={' '.join(utterance.keys[sentence.start : sentence.start + 2])}")
        earlier = {cue for each in range(clause.start, at) for cue in utterance.cues[each]}
        features += [f"earlier={cue}" for cue in sorted(earlier & {"reason", "able", "asker", "study", "past_job"})]
        every.append(features)
    return every


def _run(utterance: Utterance, at: int, classes: list[str]) -> list[str]:
    """Where a word stands in its run of content words: "senior" and "payroll" belong to the "clerk" after them."""
    first, stop = at, at + 1
    while utterance.is_content(first - 1):
        first -= 1
    while utterance.is_content(stop):
        stop += 1
    nouns = [each for name, each, _ in utterance.names if name == JOB_NOUN and first <= each < stop]
    ahead = min((each - at for each in nouns if each > at), default=0)
    behind = min((at - each for each in nouns if each < at), default=0)
    closer = "$" if utterance.key(stop) in CLAUSE_ENDS else general_key(utterance.key(stop))
    head = classes[stop - 1] if at < stop - 1 else "itself"
    return [f"noun={min(ahead, 4)} {min(behind, 2)}", f"closer={closer}", f"head={head}"]
