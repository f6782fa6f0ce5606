"""Fits the two models of the sentence tagger."""

from dataclasses import replace
from random import Random

from training.bios.markup import Sentence
from training.bios.sentences import sentences
from training.crf import Example, fit
from whoknows.profiles.prose.features import span_features, word_features
from whoknows.profiles.prose.tagger import RECORD_MODEL, SPAN_MODEL, could_hold_a_fact
from whoknows.profiles.prose.words import PLAIN, SELF, SMALL_CLASSES, Word

_SENTENCES = 48_000
_UNSPELT, _UNCLASSED = 0.35, 0.03


def train() -> None:
    """Writes both models into the package."""
    random = Random(0)
    examples = [
        replace(sentence, words=[_blurred(word, random) for word in sentence.words])
        for sentence in sentences(_SENTENCES, seed=1)
        if could_hold_a_fact(sentence.words, sentence.setting)
    ]
    fit(map(_span_example, examples), SPAN_MODEL.path, l1=0.2, l2=0.15, rounds=100)
    fit((_record_example(each) for each in examples if each.states), RECORD_MODEL.path, l1=0.1, l2=0.5)


def _blurred(word: Word, random: Random) -> Word:
    """Real text has words that the grammar lacks, so the model must at times do with a class, or with less."""
    chance, traits = random.random(), word.traits
    if traits.kind in SMALL_CLASSES or traits.kind in (SELF, "number", "date", "tongue", "year") or chance > _UNSPELT:
        return word
    return word._replace(traits=traits._replace(spelling="", kind=PLAIN if chance < _UNCLASSED else traits.kind))


def _span_example(sentence: Sentence) -> Example:
    return word_features(sentence.words, sentence.setting), sentence.labels


def _record_example(sentence: Sentence) -> Example:
    return span_features(sentence.words, sentence.joinable, sentence.setting), sentence.states
