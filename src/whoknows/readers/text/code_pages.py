"""Guesses the code page of text that is not Unicode.

Statistical detectors need more than the two or three accents of a typical profile, and often take Western text for
Baltic or Central European. So Latin code pages are judged by whether each word could be spelt in one language.
"""

import re

# Most common first, which settles ties.
_LATIN = ("cp1252", "cp1254", "cp1250", "mac_roman", "cp850", "cp1257")
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949", "cp950", "koi8_r"]
_ALPHABETS = tuple(
    frozenset(letters)
    for letters in (
        *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúüñ", "áâãàçéêíóôõú", "àèéìòù", "àçèéíïòóúü", "æøåé", "åäöé"),
        *("áðéíóúýþæö", "äöõüšž", "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű"),
        *("čćđšž", "ăâîşţ", "çğıöşüâ\u0307", "ąčęėįšųūž", "āčēģīķļņšūž"),
    )
)
_PUNCTUATION = "‘’‚“”„«»–—…•·€£¥©®™°±×§¿¡ºªµ²³½´"
_WORD = re.compile(r"[A-Za-z\x80-\x9f\xa1-\U0010ffff]+")
_INNER_PUNCTUATION = re.compile("[’´–—…·]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]{4,}")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")


def guess_code_page(sample: bytes) -> str:
    """The name of the codec that makes the most sense of the sample."""
    if 2 * sum(map(len, _HIGH_RUN.findall(sample))) > len(_HIGH_BYTE.findall(sample)):
        from charset_normalizer import from_bytes

        # The sample may end in the middle of a character, but a line does not.
        whole_lines = sample[: sample.rfind(b"\n") + 1] or sample
        if match := from_bytes(whole_lines, cp_isolation=_OTHER_SCRIPTS).best():
            return match.encoding
    return min(_LATIN, key=lambda codec: _odd_words(sample.decode(codec, "replace")))


def _odd_words(text: str) -> int:
    words = _WORD.findall(_INNER_PUNCTUATION.sub(" ", text))
    return sum(not _is_spellable(word) for word in words if not word.isascii())


def _is_spellable(word: str) -> bool:
    # Superscripts follow units, as in m²; at the end of a longer word they are a misread Polish letter.
    letters = word.strip(_PUNCTUATION if len(word) <= 3 else _PUNCTUATION.replace("³", "").replace("£", ""))
    if not letters[1:].isupper() and any(letter.isupper() and not letter.isascii() for letter in letters[1:]):
        return False
    if "þ" in letters[1:]:
        return False  # Icelandic rarely has it inside a word, and it is how a Turkish "ş" is misread.
    accented = {letter for letter in letters.lower() if not letter.isascii()}
    return any(accented <= alphabet for alphabet in _ALPHABETS)
