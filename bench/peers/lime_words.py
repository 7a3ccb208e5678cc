"""The lime package over a converted model. Prints each text's weights as a line of JSON.

Arguments: TEXTS SAMPLES RUNTIME TOKENS FOLDER
"""

import json
import sys
from functools import partial
from pathlib import Path

from lime.lime_text import LimeTextExplainer

from peers.classifiers.score import Classifier


def main(texts: str, samples: str, runtime: str, tokens: str, folder: str) -> None:
    score = partial(Classifier(runtime, Path(folder)).score, batch_tokens=int(tokens))
    labels = range(score(["a"]).shape[1])
    explainer = LimeTextExplainer(feature_selection="none", random_state=1)
    for text in Path(texts).read_text(encoding="utf-8").splitlines():
        explained = explainer.explain_instance(text, score, labels, num_samples=int(samples))
        print(json.dumps([dict(explained.as_list(label)) for label in labels]))


if __name__ == "__main__":
    main(*sys.argv[1:])
