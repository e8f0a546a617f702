"""Where the book meets its rules: the mechanics that examples can name."""

from rules.risk import Risk

from rulebook import Env, register


def define_env(env: Env) -> None:
    register(env, mechanics={"risk": Risk}, default="risk")
