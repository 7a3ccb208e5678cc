"""`zero-shot` beside the same models in Python. A chat model's time is its server's."""

from huggingface_hub import snapshot_download

from harness import BUNDLED, Bench, Row, clean_posts, peer, require, write_texts
from quality.zero_shot import zero_shot
from scoring.command import scored_only
from scoring.rivals import converted

ENTAILMENT = "cross-encoder/nli-MiniLM2-L6-H768@b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"
LABELS = {subject: f"This text is about {subject}." for subject in ("sport", "politics")}
LEAST_AGREEMENT = 0.9


def run(bench: Bench) -> None:
    encoder = converted(bench, BUNDLED, "onnxruntime")
    for size in bench.sizes(400):
        compare(bench, size, "embedding", "ONNX Runtime and NumPy", BUNDLED, encoder)

    # Neither side's download is timed, nor the calibration that comes with a model's first use.
    name, commit = ENTAILMENT.split("@")
    snapshot_download(name, revision=commit, allow_patterns=["*.json", "*.txt", "*.safetensors"])
    zero_shot(write_texts(bench.work / "one.txt", ["Goal!"]), LABELS, "--method", "entailment")
    for size in bench.sizes(10):
        compare(bench, size, "entailment", "`transformers`", ENTAILMENT)


def compare(bench: Bench, size: int, method: str, beside: str, *model: object) -> None:
    tweets = scored_only(clean_posts(bench.data)["short"][:size], bench.work)
    texts = write_texts(bench.work / "texts.txt", tweets)
    descriptions = write_texts(bench.work / "descriptions.txt", LABELS.values())
    ours, given = zero_shot(texts, LABELS, "--method", method)
    theirs = peer("peers.zero_shot", texts, descriptions, method, *model)
    chosen = (list(LABELS)[int(place)] for place in theirs.output.split())
    agreement = sum(a == b for a, b in zip(given, chosen, strict=True)) / len(tweets)
    note = f"{agreement:.0%} get the same label"
    require(agreement >= LEAST_AGREEMENT, f"Only {note}.")
    feature = f"`zero-shot` by {method}"
    bench.report(Row(feature, "command", f"{size:,} tweets", ours, beside, theirs, note))
