"""A parsed roll of dice, with its lowest, highest and mean totals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

_NAMED_FACES: dict[str, Sequence[int]] = {
    "F": range(-1, 2),
    **{"6" * n: [int("".join(digits)) for digits in product("123456", repeat=n)] for n in (2, 3)},
}
Die = tuple[int, ...]  # one die as it fell: its face, and any extra rolls


@dataclass(frozen=True)
class Pool:
    """Dice of one kind, such as `4d6kh3`."""

    count: int
    die: str  # what follows the `d`
    explosions: int = 0
    keep: int | None = None
    keep_lowest: bool = False
    hit: tuple[str, int] | None = None  # ">=" or "<=", and a face
    factor: int = 1  # negative for dice that are taken away

    @property
    def faces(self) -> Sequence[int]:
        """From the lowest up."""
        if self.die.startswith("["):
            return sorted(map(int, self.die.strip("[]").split(",")))
        return _NAMED_FACES.get(self.die) or range(1, int(self.die) + 1)

    @property
    def kept(self) -> int:
        return self.count if self.keep is None else self.keep

    @cached_property
    def ways(self) -> dict[Die, int]:
        """Each way that one die can fall, with its weight."""
        faces, ways = self.faces, Counter[Die]()
        for extra in range(self.explosions + 1):
            for face in faces if extra == self.explosions else faces[:-1]:
                ways[(*[faces[-1]] * extra, face)] += len(faces) ** (self.explosions - extra)
        return ways

    @cached_property
    def lowest_die(self) -> Die:
        return min(self.ways, key=lambda die: (sum(die), die))

    @cached_property
    def by_total(self) -> dict[int, Die]:
        return {sum(die): die for die in reversed(self.ways)}

    def worth(self, die: Die) -> int:
        """What a kept die adds to the roll's result."""
        return sum(map(self.score, die)) * self.factor

    def score(self, face: int) -> int:
        if self.hit is None:
            return face
        return int(face >= self.hit[1] if self.hit[0] == ">=" else face <= self.hit[1])

    @property
    def ends(self) -> list[int]:
        """The lowest and highest totals."""
        *others, top = map(self.score, self.faces)
        one_die = [(self.explosions + 1) * top, *others, *(self.explosions * top + score for score in others)]
        return sorted(end(one_die) * self.kept * self.factor for end in (min, max))

    @property
    def mean_of_all(self) -> Fraction:
        """The mean if every die is kept."""
        sides = len(self.faces)
        rolls = sum(sides**n for n in range(self.explosions + 1))  # on average, in parts of `sides**explosions`
        total = sum(map(self.score, self.faces)) * rolls * self.count * self.factor
        return Fraction(total, sides ** (self.explosions + 1))

    def __str__(self) -> str:
        """Without its sign."""
        return (
            f"{self.count}d{self.die}"
            + (f"!{self.explosions}" if self.explosions else "")
            + (f"k{'l' if self.keep_lowest else 'h'}{self.keep}" if self.keep is not None else "")
            + (f"{self.hit[0]}{self.hit[1]}" if self.hit else "")
            + (f"×{abs(self.factor)}" if abs(self.factor) != 1 else "")
        )


@dataclass(frozen=True)
class Roll:
    pools: tuple[Pool, ...]
    modifier: int = 0

    @property
    def count(self) -> int:
        return sum(pool.count for pool in self.pools)

    @cached_property
    def dice(self) -> list[Die]:
        """Each way that any one of its dice can fall, from the lowest total up."""
        return sorted({die for pool in self.pools if pool.kept for die in pool.ways}, key=lambda die: (sum(die), die))

    @property
    def lowest(self) -> int:
        return sum(pool.ends[0] for pool in self.pools) + self.modifier

    @property
    def highest(self) -> int:
        return sum(pool.ends[1] for pool in self.pools) + self.modifier

    def __str__(self) -> str:
        """Notation that reads back as the same roll."""
        terms = [f"{'−' if pool.factor < 0 else '+'}{pool}" for pool in self.pools]
        modifier = f"{self.modifier:+}".replace("-", "−") if self.modifier else ""
        return ("".join(terms) + modifier).removeprefix("+") or "0"
