"""Lists the mechanical faults that can be put into a C file. It counts on the layout that clang-format gives."""

import dataclasses
import re
from pathlib import Path

SWAPS = {
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "&&": "||", "||": "&&",
    "+": "-", "-": "+", "*": "/", "/": "*", "%": "/", "+=": "-=", "-=": "+=",
}
NOT_CODE = r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|^#include[^\n]*"""
ASSERTION = r"\b(?:static_assert|_Static_assert|assert)\([^;]*;"
# One that begins a line, and is not a declaration, a label or the head of a block.
STATEMENT = (r"(?:[;{}):]|\belse)\s*\n +(?=((?:return\b|(?!(?:if|else|for|while|switch)\b|\w+ +[\w*(]|\w+:|ARRAY\())"
             r"[\w*(](?:[^;{}]|(?<=\))\{[^;]*\})*;|return\b[^;]*;))")


@dataclasses.dataclass
class Fault:
    source: str
    text: str
    start: int
    old: str
    new: str
    line: int = 0
    function_line: int = 0  # Where the function around it is named, or 0.
    name: str = ""  # FILE:LINE:N, for the Nth fault of that line.
    key: str = ""

    def mutant(self):
        """The lines keep their numbers, which assertions put into the object."""
        new = self.new + "\n" * (self.old.count("\n") - self.new.count("\n"))
        return self.text[:self.start] + new + self.text[self.start + len(self.old):]

    def difference(self):
        old, new = (text.split("\n")[self.line - 1].strip() for text in (self.text, self.mutant()))
        return f"    - {old}\n    + {new}"


def blank(pattern, text):
    return re.sub(pattern, lambda found: re.sub(r"[^\n]", " ", found[0]), text, flags=re.S | re.M)


def closing_bracket(code, start):
    depth = 1
    for at in range(start, len(code)):
        depth += (code[at] == "(") - (code[at] == ")")
        if depth == 0:
            return at


def changes(text):
    """Yields where each change starts and ends, and what it puts there."""
    code = blank(ASSERTION, blank(NOT_CODE, text))
    for found in re.finditer(r"(?<= )[-+*/%<>=!&|]+(?=\s)", code):
        if found[0] in SWAPS:
            yield *found.span(), SWAPS[found[0]]
    for found in re.finditer(r"(?<![\w.])\d+(?=U?\b)", code):
        yield *found.span(), str(int(found[0]) + 1)
    for found in re.finditer(r"(?<=return )(true|false)(?=;)", code):
        yield *found.span(), "false" if found[0] == "true" else "true"
    for found in re.finditer(r"\b(if|while) \(", code):
        start, end = found.end(), closing_bracket(code, found.end())
        yield start, end, f"!({text[start:end]})"
    for found in re.finditer(STATEMENT, code):
        ends_function = found[1].startswith("return") and code.startswith("\n}", found.end(1))
        if found[1].count("(") == found[1].count(")") and not ends_function:
            yield *found.span(1), ";"


def faults_in(source):
    text = Path(source).read_text()
    lines = text.split("\n")
    functions = list(re.finditer(r"^\w[^;{}]*\)\n\{\n.*?^\}", text, re.S | re.M))
    last_line = number = 0
    for start, end, new in sorted(changes(text)):
        line = text.count("\n", 0, start) + 1
        last_line, number = line, number + 1 if line == last_line else 1
        around = next((found for found in functions if found.start() < start < found.end()), None)
        function_line = text.count("\n", 0, around.start()) + 1 if around else 0
        key = f"{source} {lines[function_line - 1]} {lines[line - 2]} {lines[line - 1]} {number}"
        yield Fault(source, text, start, text[start:end], new, line, function_line, f"{source}:{line}:{number}", key)
