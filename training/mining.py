"""Finds real texts with no term for suicide that the model takes for ideation."""

import batches
import corpus
import vocabulary
from corpus import Corpus
from example import Example
from heads import COLUMN, SUICIDE, probabilities
from network import Network

_SEARCHED = ("sentences", "translations", "umsab", "chatter", "goemotions-rare")
# The surest are often real ideation, though they have none of the usual terms.
_SUSPECT = (0.01, 0.99)


def false_ideation(model: Network, sets: Corpus) -> list[Example]:
    """Nearly all are false alarms, which makes them the most useful negatives."""
    pool = {e.text: e for name in _SEARCHED for e in sets[name] if not corpus.is_dev(e)}
    ids = vocabulary.encode(list(pool))
    scores = probabilities(batches.apply(lambda ids: model.heads(model(ids)), ids))
    suspects = (
        Example(example.text, "", example.language).presumed_off_topic()
        for example, score in zip(pool.values(), scores[:, COLUMN["ideation"]], strict=True)
        if _SUSPECT[0] < score < _SUSPECT[1]
    )
    return [example for example in suspects if example.target[SUICIDE.columns][-1] == 1]
