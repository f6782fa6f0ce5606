"""Email addresses and phone numbers."""

import re

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
PHONE = re.compile(r"(?<![\w/.-])(?=[+(0]|\d{3}[-.]\d{3}[-.])\+?\(?\d(?:[ ().-]{0,2}\d){8,13}(?![\w/-])")
