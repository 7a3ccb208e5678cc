"""The steering of `steer` in PyTorch: batched, with the same shortlist and the same factored shift.

Those make it several times as fast as the paper's code. Prints the tokens written, the time that
took, and their mean surprise. Arguments: GUIDANCE PROMPTS SAMPLES THREADS DTYPE
"""

import json
import re
import sys
import time
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.nn import functional

MODEL = "openai-community/gpt2"
LENGTH = 30
BATCH = 32
SENTENCE_END = re.compile(r'([^\W\d_]{4}\.|[!?])\)?"?$')

Layers = list[tuple[Tensor, ...]]


class Steered:
    def __init__(self, guidance: dict[str, Any], dtype: torch.dtype) -> None:
        self.guidance, self.dtype = guidance, dtype
        (layer,) = guidance["attributes"]
        self.direction = layer["strength"] * torch.tensor(layer["weights"])
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(MODEL)
        model: Any = transformers.GPT2Model.from_pretrained(MODEL).eval().requires_grad_(False)
        self.model, self.heads = model, model.config.n_head
        self.weights = {
            dense: dense.weight.T.contiguous().to(dtype)
            for block in model.h
            for dense in (block.attn.c_attn, block.attn.c_proj, block.mlp.c_fc, block.mlp.c_proj)
        }
        self.words = model.wte.weight - model.wte.weight.mean(0)
        self.predictions = self.words.to(dtype)
        self.spellings = self.tokenizer.batch_decode([[token] for token in range(len(self.words))])
        self.barred = torch.tensor([bool(re.search("[\0-\37\ufffd]", s)) for s in self.spellings])
        self.barred[self.tokenizer.eos_token_id] = True

    def dense(self, layer: Any, states: Tensor) -> Tensor:
        return functional.linear(states.to(self.dtype), self.weights[layer]).float() + layer.bias

    def forward(self, states: Tensor, cache: Layers, shift: Layers) -> tuple[Tensor, Layers]:
        """The last hidden state, and what each layer's attention made of the token."""
        kept: Layers = []
        for index, block in enumerate(self.model.h):
            keys, values = cache[index]
            parts = self.dense(block.attn.c_attn, block.ln_1(states)).chunk(3, 1)
            query, key, value = (part.view(len(states), self.heads, 1, -1) for part in parts)
            query = query * query.shape[-1] ** -0.5
            scores = query @ keys.mT
            if shift:
                scores = scores + query @ shift[index][1].mT @ shift[index][0]
            attention = torch.cat([scores, (query * key).sum(3, keepdim=True)], 3).softmax(3)
            past = attention[..., :-1]
            attended = past @ values + attention[..., -1:] * value
            if shift:
                attended = attended + past @ shift[index][2].mT @ shift[index][3]
            kept.append((scores, attended, *(each.detach() for each in (query, past, key, value))))
            states = states + self.dense(block.attn.c_proj, attended.flatten(1))
            inner = self.dense(block.mlp.c_fc, block.ln_2(states))
            states = states + self.dense(
                block.mlp.c_proj, functional.gelu(inner, approximate="tanh")
            )
        return self.model.ln_f(states), kept

    def descend(self, loss: Tensor, kept: Layers, shift: Layers, length: float) -> Layers:
        gradients = torch.autograd.grad(loss, [value for layer in kept for value in layer[:2]])
        shifted = []
        for index, (_, _, query, past, _, _) in enumerate(kept):
            to_scores, to_attended = gradients[2 * index : 2 * index + 2]
            a, b, c, d = (v.square().sum(3, True) for v in (to_scores, query, past, to_attended))
            factor = -length / ((a * b + c * d).sum(1, True).sqrt() + 1e-12)
            step = (to_scores * factor, query, past * factor, to_attended)
            earlier = zip(shift[index], step, strict=True) if shift else ((v,) for v in step)
            shifted.append(tuple(torch.cat(parts, 2) for parts in earlier))
        return shifted

    def draw(self, token: Tensor, cache: Layers, state: Tensor, kept: Layers) -> tuple[Tensor, ...]:
        """The next tokens, and the unsteered model's log probabilities of them."""
        guidance = self.guidance
        logits = functional.linear(state.detach().to(self.dtype), self.predictions)
        everything = logits.float().log_softmax(1)
        shortlist = everything.masked_fill(self.barred, -1e9).topk(guidance["shortlist"]).indices
        rows = self.words[shortlist]
        steered = (rows @ state[..., None])[..., 0].log_softmax(1)
        unsteered = steered.detach()
        shift: Layers = []
        for step in range(guidance["steps"]):
            divergence = (steered.exp() * (steered - unsteered)).sum()
            loss = guidance["klWeight"] * divergence - (state @ self.direction).sum()
            shift = self.descend(loss, kept, shift, guidance["stepSize"] / (step + 1))
            with torch.set_grad_enabled(step + 1 < guidance["steps"]):
                state, kept = self.forward(token, cache, shift)
                steered = (rows @ state[..., None])[..., 0].log_softmax(1)
        best = torch.lerp(unsteered, steered, guidance["fusion"]).topk(guidance["topK"])
        drawn = shortlist.gather(1, best.indices.gather(1, best.values.softmax(1).multinomial(1)))
        return drawn[:, 0], everything.gather(1, drawn)[:, 0]

    def write(self, prompts: list[list[int]]) -> list[list[float]]:
        """The surprise of each token of each continuation. The prompts are of one length."""
        given = torch.tensor([[self.tokenizer.eos_token_id, *prompt] for prompt in prompts])
        with torch.no_grad():
            past = self.model(given[:, :-1], use_cache=True).past_key_values
        cache: Layers = [(layer.keys, layer.values) for layer in past.layers]
        newest, open_rows = given[:, -1], list(range(len(prompts)))
        texts = [""] * len(prompts)
        surprises: list[list[float]] = [[] for _ in prompts]
        for added in range(1, LENGTH + 1):
            token = self.model.wte(newest) + self.model.wpe.weight[given.shape[1] + added - 2]
            state, kept = self.forward(token.requires_grad_(), cache, [])
            newest, chances = self.draw(token, cache, state, kept)
            cache = [
                (torch.cat([keys, layer[4]], 2), torch.cat([values, layer[5]], 2))
                for (keys, values), layer in zip(cache, kept, strict=True)
            ]
            for row, drawn, chance in zip(
                open_rows, newest.tolist(), chances.tolist(), strict=True
            ):
                texts[row] += self.spellings[drawn]
                surprises[row].append(-chance)
            going = [2 * added < LENGTH or not SENTENCE_END.search(texts[r]) for r in open_rows]
            if not any(going):
                break
            if not all(going):
                open_rows = [row for row, goes in zip(open_rows, going, strict=True) if goes]
                newest, cache = newest[going], [(k[going], v[going]) for k, v in cache]
        return surprises


def main(guidance: str, file: str, samples: str, threads: str, dtype: str) -> None:
    torch.set_num_threads(int(threads))
    torch.manual_seed(1)
    model = Steered(json.loads(Path(guidance).read_text(encoding="utf-8")), getattr(torch, dtype))
    lines = Path(file).read_text(encoding="utf-8").splitlines()
    prompts = [model.tokenizer.encode(line) for line in lines for _ in range(int(samples))]
    start, cpu = time.perf_counter(), time.process_time()
    texts = [t for i in range(0, len(prompts), BATCH) for t in model.write(prompts[i : i + BATCH])]
    times = {"seconds": time.perf_counter() - start, "cpu_seconds": time.process_time() - cpu}
    written = [{"tokens": len(text), "surprise": sum(text) / len(text)} for text in texts]
    print(json.dumps({"texts": written, **times}))


if __name__ == "__main__":
    main(*sys.argv[1:])
