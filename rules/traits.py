"""The attributes and their skills, loaded from traits.yml."""

from dataclasses import dataclass
from pathlib import Path

from .loading.datafile import Entry, read_data

FORMAT = 1


@dataclass(frozen=True)
class Attribute:
    use: str
    skills: dict[str, str]  # what each is rolled for


def _read_attribute(entry: Entry) -> Attribute:
    return Attribute(**entry.record({"use": Entry.text, "skills": lambda skills: skills.each(Entry.text)}))


def load_attributes(path: Path) -> dict[str, Attribute]:
    root = read_data(path, FORMAT)
    found = root.record({"format": Entry.text, "attributes": lambda entry: entry.each(_read_attribute)})
    names: set[str] = set()
    for attribute in root.entries()["attributes"].entries().values():
        for trait in (attribute, *attribute.entries()["skills"].entries().values()):
            if trait.name.casefold() in names:
                raise trait.error(f"There is already a trait called `{trait.name}`. Rename one of them.")
            names.add(trait.name.casefold())
    return dict(found["attributes"])


ATTRIBUTES = load_attributes(Path(__file__).with_name("traits.yml"))

# Each skill's attribute.
SKILLS = {skill: name for name, attribute in ATTRIBUTES.items() for skill in attribute.skills}
