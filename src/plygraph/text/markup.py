"""Users' text, made safe for Markdown and for LaTeX."""

import re
import unicodedata

_LETTERS = "ss o O ae AE oe OE l L i j S P dag ddag"
_T1_LETTERS = "dj DJ dh DH th TH ng NG guillemotleft guillemotright"
_MATHS = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon varphi chi "
    "psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega pm leq geq neq rightarrow"
)
_IN_T1 = r"{\fontencoding{T1}\selectfont%s}"  # for what LaTeX's default encoding lacks; it needs no package
_LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&{}"},
    **{sign: f"\\texttt{{\\char{ord(sign)}}}" for sign in '\\^~_"`'},
    **{sign: f"${sign}$" for sign in "<>|"},
    **{"[": "{[}", "]": "{]}", "×": r"$\times$", "…": r"\ldots{}", "–": "--", "—": "---", "−": "$-$"},
    **{"‘": "`", "’": "'", "“": "``", "”": "''", "„": ",,", "¡": "!`", "¿": "?`", "°": r"$^\circ$", "·": r"$\cdot$"},
    **{sign: f"\\{name}{{}}" for sign, name in zip("ßøØæÆœŒłŁıȷ§¶†‡", _LETTERS.split(), strict=True)},
    **{
        sign: f"$\\{name}$" for sign, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ±≤≥≠→", _MATHS.split(), strict=True)
    },
    **{sign: _IN_T1 % f"\\{name}" for sign, name in zip("đĐðÐþÞŋŊ«»", _T1_LETTERS.split(), strict=True)},
}
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0331\u0328"
_ACCENTS = dict(zip(_COMBINING, [*"`'^~=u.\"rHvd", "textcommabelow", *"cbk"], strict=True))


def markdown(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&$!])", r"\\\1", text)
    return re.sub(r"^([0-9]*)([-+.)=])(?![0-9])", r"\1\\\2", escaped)


def _latex_sign(sign: str) -> str:
    letter, *accents = list(unicodedata.normalize("NFD", sign))
    if sign in _LATEX or sign.isascii():
        return _LATEX.get(sign, sign)
    if not (accents and (letter.isascii() or letter in "øØæÆ") and letter.isalpha() and set(accents) <= set(_ACCENTS)):
        return f"{{[}}U+{ord(sign):04X}{{]}}"  # pdflatex has no font for it
    typeset = _LATEX.get(letter, letter)
    for accent in accents:
        typeset = f"\\{_ACCENTS[accent]}{{{typeset}}}"
    return _IN_T1 % typeset if "\u0328" in accents else typeset


def latex(text: str) -> str:
    return "".join(map(_latex_sign, unicodedata.normalize("NFC", text))).replace(r"1/2\texttt{\char94}n", "$1/2^n$")


def printable(text: str) -> str:
    """A file's name or a user's code may give characters that no table, page or figure could hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
