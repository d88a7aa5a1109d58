"""What an e-mail address, a phone number, a postcode and a year look like.

Stored signatures cut texts by these patterns, so none may change its meaning.
"""

import re

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(
    r"(?<![\w/.-])(?!\d\d?[./]\d\d?[./]\d{4}\b|\d{4}-\d\d-\d\d\b)\+?\(?\d(?:[-()./ ]{0,2}\d){6,14}(?!\w)"
)
POSTCODE = re.compile(
    r"(?<![\w.,/])(?:\d{5}-\d{3,4}|\d{2,4}-\d{3,4}|\d{3} \d\d|\d{4} ?[A-Z]{2}|\d{4,6}"
    r"|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)(?![\w-])(?!.*\b\d{4,6}\b)"
)
MODERN_YEAR = "(?:19|20)[0-9]{2}"  # for use in other patterns
YEAR = re.compile(r"(?<![\d.,])(?:1[5-9]|20)\d\d(?!\d)")
