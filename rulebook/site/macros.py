"""The module that mkdocs-macros-plugin loads. It runs the book's macros.py in the plugin's own environment."""

from mkdocs.exceptions import PluginError

from rulebook.engine.env import Env
from rulebook.engine.registry import PLUGIN_DID_NOT_RUN


def define_env(env: Env) -> None:
    plugin = env.conf.plugins.get("rulebook")
    if plugin is None:
        raise PluginError(PLUGIN_DID_NOT_RUN)
    # The plugin's built-in names don't exist outside MkDocs, so `rulebook check` could not agree with the site.
    for names in (env.variables, env.macros, env.filters):
        for name in list(names):
            if name != "config":
                del names[name]
    plugin.load_engine(env)
