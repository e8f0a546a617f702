"""Call-outs, folded details and tabs. On paper they all lie open."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from rulebook.print.markup import apart, flag, literal, words
from rulebook.print.tree import classes, take, text_of

Inside = Callable[[Element], str]
_KINDS = ("rule", "example", "invariant", "source", "advice", "option", "gm", "term-entry")
_SMALL_PRINT = {"rb-working", "rb-code", "rb-inputs", "chart-numbers"}
# A longer box may break across pages, since keeping it whole would leave a hole.
_KEPT_WHOLE = {"rule": 650, "term-entry": 650}
_KEPT_WHOLE_OTHERWISE = 300


def write_box(box: Element, marks: str, inside: Inside) -> str:
    """`marks` go with the title, so that a reference finds the page on which the box starts."""
    kind = next((kind for kind in _KINDS if f"rb-{kind}" in classes(box)), "note")
    whole = len(text_of(box)) < _KEPT_WHOLE.get(kind, _KEPT_WHOLE_OTHERWISE) and box.find(".//img") is None
    title = next((each for each in box if each.tag == "summary" or "admonition-title" in classes(each)), None)
    title = Element("p") if title is None else take(box, title)
    if _SMALL_PRINT.intersection(classes(box)):
        heading = words("Working") if text_of(title) == "Show the working" else inside(title)
        return apart(f"#small-print[{marks}{heading}][{inside(box)}]")
    for quote in box.findall("blockquote") if kind in ("rule", "source") else ():
        quote.set("class", "rb-notation")
    parts = {
        name: "".join(text_of(take(title, each)) for each in list(title) if f"rb-{name}" in classes(each))
        for name in ("label", "origin")
    }
    settings = f"tag: {literal(parts['label'])}, origin: {literal(parts['origin'])}, whole: {flag(whole)}"
    return apart(f"#callout({literal(kind)}, {settings})[{marks}{inside(title).strip()}][{inside(box)}]")


def write_tabs(tabs: Element, inside: Inside) -> str:
    names = tabs.findall("./div[@class='tabbed-labels']/label")
    panes = tabs.findall("./div[@class='tabbed-content']/div")
    if not names or len(names) != len(panes):
        return inside(tabs)
    pairs = zip(names, panes, strict=True)
    return "".join(apart(f'#callout("note")[{inside(name)}][{inside(pane)}]') for name, pane in pairs)
