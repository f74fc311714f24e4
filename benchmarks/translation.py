"""Translate RoCS-MT to German from the raw text, from our output and from the reference
normalization, and score each with BLEU.

Needs three packages that the project does not: pip install torch transformers sacrebleu
The model, google-t5/t5-small, is downloaded from Hugging Face on first use. Translations are
cached, so a second run translates only the sentences that the normalizer now writes differently.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from rocs_mt import GERMAN, NORMALIZED, RAW, sentences
from sacrebleu.metrics import BLEU, CHRF

from stream_norm import Normalizer

MODEL = "google-t5/t5-small"
PROMPT = "translate English to German: "
BATCH = 48


def translate(texts: list[str]) -> Iterator[tuple[str, str]]:
    """Greedily, in batches of about one length."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
    lengths = {text: len(tokenizer(text).input_ids) for text in texts}
    texts = sorted(texts, key=lengths.__getitem__)
    # A sentence's own limit, so that its translation does not depend on its batch.
    limits = {text: 3 * length // 2 + 8 for text, length in lengths.items()}
    for start in range(0, len(texts), BATCH):
        batch = texts[start : start + BATCH]
        inputs = tokenizer([PROMPT + text for text in batch], padding=True, return_tensors="pt")
        with torch.inference_mode():
            outputs = model.generate(
                **inputs, num_beams=1, do_sample=False, max_new_tokens=limits[batch[-1]]
            )
        for text, output in zip(batch, outputs, strict=True):
            yield text, tokenizer.decode(output[: limits[text] + 1], skip_special_tokens=True)
        print(f"translated {start + len(batch):,} of {len(texts):,}", file=sys.stderr)


def cached_translations(texts: set[str], cache: Path) -> dict[str, str]:
    cache.parent.mkdir(parents=True, exist_ok=True)
    with cache.open("a+", buffering=1) as file:
        file.seek(0)
        done = dict(map(json.loads, file))
        if missing := sorted(texts - done.keys()):
            for text, german in translate(missing):
                done[text] = german
                file.write(json.dumps([text, german]) + "\n")
    return done


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--cache", type=Path, default=Path(".cache/t5-small.jsonl"))
    parser.add_argument("--style", choices=["standard", "expanded"], default="standard")
    arguments = parser.parse_args()
    raw = sentences(arguments.data, RAW)
    posts = list(Normalizer(style=arguments.style).normalize_many(raw, lang="en"))
    sources = {
        "raw": raw,
        f"stream-norm ({posts[0].pack})": [post.normalized for post in posts],
        "reference normalization": sentences(arguments.data, NORMALIZED),
    }
    german = cached_translations({s for side in sources.values() for s in side}, arguments.cache)
    references = [sentences(arguments.data, GERMAN)]
    bleu, chrf = BLEU(references=references), CHRF(references=references)
    print("| Source | Sentences changed | BLEU | chrF |\n|---|---|---|---|")
    for name, side in sources.items():
        changed = sum(one != other for one, other in zip(raw, side, strict=True))
        outputs = [german[sentence] for sentence in side]
        scores = (f"{metric.corpus_score(outputs, None).score:.1f}" for metric in (bleu, chrf))
        print(f"| {name} | {changed:,} | {' | '.join(scores)} |")
    print(bleu.get_signature())


if __name__ == "__main__":
    main()
