"""Users' text, made safe for Markdown and for LaTeX."""

import re
import unicodedata

# The names of LaTeX's commands, in the order of the characters that they are paired with below.
_LETTERS = "ss o O ae AE oe OE l L i j S P dag ddag"
_T1_LETTERS = "dj DJ dh DH th TH ng NG guillemotleft guillemotright"
_MATHS = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon varphi chi "
    "psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega pm leq geq neq rightarrow"
)
_IN_T1 = r"{\fontencoding{T1}\selectfont%s}"  # for what LaTeX's default encoding lacks; it needs no package


def _commands(signs: str, names: str, form: str) -> dict[str, str]:
    """Returns the LaTeX for each sign: the command whose name is in the same place in `names`, put into `form`."""
    return {sign: form % f"\\{name}" for sign, name in zip(signs, names.split(), strict=True)}


_LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&{}"},
    **{sign: f"\\texttt{{\\char{ord(sign)}}}" for sign in '\\^~_"`'},
    **{sign: f"${sign}$" for sign in "<>|"},
    **{"[": "{[}", "]": "{]}", "×": r"$\times$", "…": r"\ldots{}", "–": "--", "—": "---", "−": "$-$"},
    **{"‘": "`", "’": "'", "“": "``", "”": "''", "„": ",,", "¡": "!`", "¿": "?`", "°": r"$^\circ$", "·": r"$\cdot$"},
    **_commands("ßøØæÆœŒłŁıȷ§¶†‡", _LETTERS, "%s{}"),
    **_commands("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ±≤≥≠→", _MATHS, "$%s$"),
    **_commands("đĐðÐþÞŋŊ«»", _T1_LETTERS, _IN_T1),
}
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING DOT BELOW}": "d",
    "\N{COMBINING COMMA BELOW}": "textcommabelow",
    "\N{COMBINING CEDILLA}": "c",
    "\N{COMBINING MACRON BELOW}": "b",
    "\N{COMBINING OGONEK}": "k",
}


def markdown(text: str) -> str:
    """Returns the text with Markdown's signs escaped, and any start that would read as a list or a heading."""
    escaped = re.sub(r"([\\`*_\[\]<>#|~&$!])", r"\\\1", text)
    return re.sub(r"^([0-9]*)([-+.)=])(?![0-9])", r"\1\\\2", escaped)


def _latex_sign(sign: str) -> str:
    """Returns the LaTeX for one character, or its code point in brackets if pdflatex has no font for it."""
    if sign in _LATEX or sign.isascii():
        return _LATEX.get(sign, sign)
    letter, *accents = list(unicodedata.normalize("NFD", sign))
    takes_accents = letter.isalpha() and (letter.isascii() or letter in "øØæÆ")
    if not (accents and takes_accents and set(accents) <= set(_ACCENTS)):
        return f"{{[}}U+{ord(sign):04X}{{]}}"
    typeset = _LATEX.get(letter, letter)
    for accent in accents:
        typeset = f"\\{_ACCENTS[accent]}{{{typeset}}}"
    return _IN_T1 % typeset if "\N{COMBINING OGONEK}" in accents else typeset


def latex(text: str) -> str:
    """Returns LaTeX that prints the text."""
    return "".join(map(_latex_sign, unicodedata.normalize("NFC", text)))


def printable(text: str) -> str:
    """Returns the text with U+FFFD for each character that no table, page or figure could hold.

    A file's name or a user's code may give such characters.
    """
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
