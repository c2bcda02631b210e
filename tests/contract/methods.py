"""Every built-in method, in each role that it plays."""

from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.methods.scorers._timed import TimedScorer

FORECASTERS = [name for name in method_modules() if issubclass(method_class(name), TimedScorer)]


def methods_playing(role):
    """On a plain graph."""
    return [m for m in method_modules() if method_class(m).plays(role) and m not in FORECASTERS]


METHODS_IN_ROLES = [(m, role) for role in (LinkScorer, Classifier) for m in methods_playing(role)]
NARROW = {"dimensions": 32, "width": 64}


def shortened(**limits):
    """Variants of all methods, with these parameters lowered to their limits."""
    return {
        name: {
            key: min(field.default or limits[key], limits[key])
            for key, field in method_class(name).model_fields.items()
            if key in limits
        }
        for name in method_modules()
    }
