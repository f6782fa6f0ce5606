"""Compiles a pasted job advert, or an abstract, into conditions."""

from whoknows.questions.adverts.advert import Advert, SetAside, compile_advert
from whoknows.questions.adverts.recognition import is_advert
from whoknows.questions.request import Requirement

__all__ = ["Advert", "Requirement", "SetAside", "compile_advert", "is_advert"]
