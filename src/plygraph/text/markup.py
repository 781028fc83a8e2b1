"""Users' text, made safe for Markdown and for LaTeX."""

import re
import unicodedata

_LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&{}"},
    **{sign: f"\\texttt{{\\char{ord(sign)}}}" for sign in '\\^~_"`'},
    **{sign: f"${sign}$" for sign in "<>|"},
    **{"[": "{[}", "]": "{]}", "×": r"$\times$", "…": r"\ldots{}", "–": "--", "—": "---", "−": "$-$"},
    **{"‘": "`", "’": "'", "“": "``", "”": "''", "ß": r"\ss{}", "ø": r"\o{}", "æ": r"\ae{}"},
}
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENTS = dict(zip(_COMBINING, "`'^~=u.\"rHvc", strict=True))


def markdown(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&$!])", r"\\\1", text)
    return re.sub(r"^([0-9]*)([-+.)=])(?![0-9])", r"\1\\\2", escaped)


def _latex_sign(sign: str) -> str:
    letter, *accents = list(unicodedata.normalize("NFD", sign))
    if sign in _LATEX or sign.isascii():
        return _LATEX.get(sign, sign)
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return f"{{[}}U+{ord(sign):04X}{{]}}"  # pdflatex has no font for it


def latex(text: str) -> str:
    return "".join(map(_latex_sign, text)).replace(r"1/2\texttt{\char94}n", "$1/2^n$")
