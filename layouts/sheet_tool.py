"""The data behind the character sheet tool. It is in the player edition, so no opponent belongs here."""

from dataclasses import asdict
from typing import Any

from layouts.sheets import how_to_use
from rulebook import Engine
from rules.character import FORMAT
from rules.combat.attack import attack_roll
from rules.creation import Budget
from rules.gear import GEAR, HIGHEST_COST, Item
from rules.ladder import RUNGS
from rules.loading.cast import characters
from rules.loading.characters import MOST_ADVANCES, attribute_bill, levels_too_high, points_bill
from rules.ruleset import RULESET
from rules.scale import FACES, TRAITS
from rules.traits import ATTRIBUTES, SKILLS

MOST_ITEMS = 50  # The table of gear bills has to end somewhere.
SCRIPTS = ("vendor/js-yaml.min", "rules", "file", "store", "parts", "build", "play", "rolls", "roll", "app")
FILES = (
    "assets/tools/tools.css",
    "assets/tools/sheet/sheet.css",
    "assets/tools/sheet/vendor/js-yaml-LICENSE.txt",
    *(f"assets/tools/sheet/{script}.js" for script in SCRIPTS),
)


def sheet_data(book: Engine) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "faces": RULESET.die_faces,
        "track": RULESET.wound_boxes,
        "highest": max(TRAITS),
        "lowestAttribute": Budget().lowest_attribute,
        "mostAdvances": MOST_ADVANCES,
        "mostItems": MOST_ITEMS,
        "attributes": {name: list(attribute.skills) for name, attribute in ATTRIBUTES.items()},
        "dyingTrait": "Body",
        "gear": {name: asdict(item) | {"summary": _summary(item)} for name, item in GEAR.items()},
        "freeGear": [name for name, item in GEAR.items() if item.cost == 0],
        "attackValues": _attack_values(),
        "readyMade": [{key: value for key, value in vars(each).items() if key != "behaviour"} for each in characters()],
        **_spending(),
        "tables": {
            "task": book.answers(
                "task", ["target", "outcome", "value"], trait="all", difficulty="all", shift=range(-3, 4), roll="all"
            ),
            "training": book.answers("training", ["start", "cap", "cost"], attribute="all", skill="all"),
            "wounds": book.answers("wounds", ["state", "shift"], boxes="all"),
            "deathwish": book.answers("deathwish", ["price", "shift", "boxes_after"], trait=[0], boxes="all"),
            "gear": book.answers("gear", ["shift", "mishap", "outcome"], item="all", trait=[0], roll="all"),
            "damage": book.answers(
                "damage", ["target", "ticks", "grazes"], weapon="all", armour="all", shift="all", roll="all"
            ),
            "dying": book.answers("dying", ["outcome", "wakes_with"], trait="all", roll="all"),
        },
    }


def _summary(item: Item) -> str:
    return " ".join(dict.fromkeys([item.description, how_to_use(item)]))


def _attack_values() -> dict[int, list[int | None]]:
    """For each target, the Value of each face of the die."""
    rolls = ([attack_roll(trait, rung, 0, 1, face) for face in FACES] for trait in TRAITS for rung in RUNGS)
    return {faces[0].target: [each.value for each in faces] for faces in rolls}


def _spending() -> dict[str, Any]:
    """The starting points, and the advances owed for each total that could be spent."""
    budget, top = Budget(), max(TRAITS)
    too_high = [levels_too_high(level) for level in TRAITS]
    excesses = range(len(ATTRIBUTES) * max(too_high) + 1)
    return {
        "points": {"attributes": budget.attribute_points, "skills": budget.skill_points, "gear": budget.gear_points},
        "tooHigh": too_high,
        "bills": {
            "attributes": [[attribute_bill(n, over) for over in excesses] for n in range(len(ATTRIBUTES) * top + 1)],
            "skills": [points_bill(n, budget.skill_points) for n in range(len(SKILLS) * top + 1)],
            "gear": [points_bill(n, budget.gear_points) for n in range(MOST_ITEMS * HIGHEST_COST + 1)],
        },
    }
