"""CTranslate2: its BERT encoder in int8, with a replica on each core."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2
import numpy as np
import torch
from transformers import BertModel, PreTrainedTokenizerFast

from harness import CORES
from peers.batching import SortedBatches
from peers.exported import cached
from scoring.encoders import Classifier, Scores


class CTranslate2:
    name = "CTranslate2"

    def __init__(self, model: Classifier) -> None:
        self.model = model
        folder = cached(model, f"ctranslate2-{ctranslate2.__version__}", self.convert)
        self.encoder = ctranslate2.Encoder(
            str(folder / "int8"), compute_type="int8", inter_threads=CORES, intra_threads=1
        )

    def convert(self, folder: Path) -> None:
        # The converter wants a pooler, whose output is not used.
        bert = BertModel(self.model.bert.config)
        bert.load_state_dict(self.model.bert.state_dict(), strict=False)
        bert.save_pretrained(folder)
        file = str(self.model.folder / "tokenizer.json")
        PreTrainedTokenizerFast(tokenizer_file=file, unk_token="[UNK]").save_pretrained(folder)
        converter = ctranslate2.converters.TransformersConverter(str(folder))
        converter.convert(str(folder / "int8"), quantization="int8")
        (folder / "model.safetensors").unlink()

    def score(self, texts: list[str], batch_tokens: int) -> Scores:
        def run(batch: list[list[int]]) -> Scores:
            return np.array(self.encoder.forward_batch(batch).last_hidden_state)[:, 0]

        posts = SortedBatches(self.model.tokenize(texts), batch_tokens)
        with ThreadPoolExecutor(CORES) as pool:
            states = posts.restore(pool.map(run, posts.batches))
        return self.model.probabilities(torch.from_numpy(states)).numpy()
