"""Score the Burmese pack: python benchmarks/burmese.py --data FOLDER

The pack's costs were tuned on the even-numbered items of each set, so the odd-numbered ones are
reported unless --part says otherwise. The clean sentences are halved by checksum instead.
"""

import json
import re
import time
from collections import Counter
from functools import cached_property
from itertools import accumulate, pairwise
from math import exp
from pathlib import Path
from zlib import crc32

import click
import yaml
from xopen import xopen

from stream_norm import Normalizer
from stream_norm.burmese import zawgyi
from stream_norm.burmese.pack import CUTS, LONGEST_WORD, BurmesePack
from stream_norm.burmese.script import INVISIBLE, is_burmese, syllables
from stream_norm.packs.pack import shipped_packs
from stream_norm.pipeline.spans import edited_spans

PARTS = {"held-out": slice(1, None, 2), "tuning": slice(0, None, 2), "all": slice(None)}
FILLERS = str.maketrans("", "", " " + INVISIBLE)
# Each of these counts fewer edits than the one before.
CHANGES = {
    "any edit": lambda edit: True,
    "more than the order of marks": lambda edit: (
        edit.category != "encoding" or sorted(edit.original) != sorted(edit.replacement)
    ),
    "more than encoding": lambda edit: edit.category != "encoding",
    "a guess": lambda edit: edit.analyzer in ("similarity", "context"),
}


def share(part, whole):
    return f"{part:,} of {whole:,} ({100 * part / whole:.1f}%)"


def unspaced(words):
    """Only the spaces between two Latin words or two numbers are left in."""
    return re.sub(r"(?<![A-Za-z0-9၀-၉]) | (?![A-Za-z0-9၀-၉])", "", " ".join(words))


def spans(words):
    ends = list(accumulate(map(len, words)))
    return set(zip([0, *ends], ends, strict=False))


def f1(golds, guesses):
    right = sum(len(spans(a) & spans(b)) for a, b in zip(golds, guesses, strict=True))
    return 200 * right / (sum(map(len, golds)) + sum(map(len, guesses)))


def units(text):
    """Syllables as they are written; only the order of dot below and asat is evened out."""
    return syllables(text.translate(FILLERS).replace("\u103a\u1037", "\u1037\u103a"), mend=False)


def bleu(outputs, references):
    """Corpus BLEU-4 on syllables."""
    score = 1.0
    pairs = [(units(a), units(b)) for a, b in zip(outputs, references, strict=True)]
    for n in range(1, 5):
        grams = [
            [Counter(zip(*(side[i:] for i in range(n)), strict=False)) for side in pair]
            for pair in pairs
        ]
        score *= sum((a & b).total() for a, b in grams) / sum(a.total() for a, _ in grams)
    length, wanted = (sum(len(pair[side]) for pair in pairs) for side in (0, 1))
    return 100 * score**0.25 * min(1, exp(1 - wanted / length))


class Scores:
    def __init__(self, data, part):
        self.data, self.part = data / "my", PARTS[part]
        self.normalizer = Normalizer()

    def read(self, name):
        with xopen(self.data / f"{name}.xz", encoding="utf-8-sig") as file:
            return file.read()

    def lines(self, name):
        return self.read(name).splitlines()

    def post(self, text):
        return self.normalizer.normalize(text, "my")

    def syllables(self):
        rows = [line.split("\t") for line in self.lines("lexicon/myg2p_v2.tsv")]
        golds = [row[2].split() for row in rows if row[2].replace(" ", "") == row[1]]
        right = sum(syllables("".join(gold), mend=False) == gold for gold in golds)
        print(f"words cut into the right syllables: {share(right, len(golds))}")

    def words(self):
        lines = self.lines("segmented/mypos_v1_words.txt")[self.part]
        golds = [line.replace("|", " ").split() for line in lines]
        pack = BurmesePack(shipped_packs()["my"])
        tokens = [[token.text for token in self.post(unspaced(gold)).tokens] for gold in golds]
        print(f"word F1 on {len(golds):,} sentences, frequency search: {f1(golds, tokens):.1f}")
        for longest in (3, LONGEST_WORD):
            matched = [self.longest_match(pack, words, longest) for words in tokens]
            print(f"  longest match of up to {longest} syllables: {f1(golds, matched):.1f}")

    def longest_match(self, pack, tokens, longest):
        """Cut the Burmese stretches again, taking the longest lexicon word each time."""
        words, stretch = [], ""
        for token in [*tokens, ""]:
            if is_burmese(token):
                stretch += token
                continue
            written, mended = syllables(stretch, mend=False), syllables(stretch)
            at, stretch = 0, ""
            while at < len(written):
                found = pack.words_starting(mended[at : at + longest])
                length, _, flags = max(found, default=(1, 0, 0))
                # Loose compounds are cut as the frequency search cuts them.
                cuts = [0, *(n for n in range(1, length) if flags >> (CUTS + n) & 1), length]
                words += ["".join(written[at + a : at + b]) for a, b in pairwise(cuts)]
                at += length
            words.append(token)
        return words[:-1]

    def pairs(self):
        rows = [line.split("\t") for line in self.lines("pairs/myspell_log_pairs.tsv")[1:]]
        rows = [[cell.replace(" ", "") for cell in row] for row in rows if len(row) > 2][self.part]
        noisy, standard = [row[1] for row in rows], [row[2] for row in rows]
        outputs = [self.post(text).normalized for text in noisy]
        right = [units(a) == units(b) for a, b in zip(outputs, standard, strict=True)]
        before = sum(units(a) == units(b) for a, b in zip(noisy, standard, strict=True))
        print(f"mySpell pairs exactly right: {share(sum(right), len(rows))}; before, {before}")
        kinds = Counter(row[0] for row in rows)
        hits = Counter(row[0] for row, hit in zip(rows, right, strict=True) if hit)
        print("  " + ", ".join(f"{kind} {hits[kind]}/{n}" for kind, n in sorted(kinds.items())))
        print(f"  BLEU {bleu(noisy, standard):.1f} -> {bleu(outputs, standard):.1f}")

    @cached_property
    def checker_items(self):
        text = self.read("pairs/myspellchecker_benchmark.yaml")
        return yaml.load(text, yaml.CSafeLoader)["sentences"]

    def clean(self):
        clean = [item["input"] for item in self.checker_items if item["is_clean"]]
        for half, name in enumerate(("even checksum (read)", "odd checksum (not read)")):
            self.changes(name, [text for text in clean if crc32(text.encode()) % 2 == half])
        self.changes("all clean", clean)
        lines = self.lines("segmented/mypos_v1_words.txt")[self.part]
        self.changes("myPOS", [unspaced(line.replace("|", " ").split()) for line in lines])

    def changes(self, name, texts):
        posts = [self.post(text) for text in texts]
        print(f"{name}, sentences with")
        for what, counts in CHANGES.items():
            changed = sum(any(map(counts, post.edits)) for post in posts)
            print(f"  {what}: {share(changed, len(posts))}")

    def sentences(self):
        noisy, outputs, references = [], [], []
        errors = corrected = edits = on_errors = 0
        for item in self.checker_items[self.part]:
            if not item["is_clean"]:
                post, marked = self.post(item["input"]), self.marked_errors(item)
                reference = post.text
                for start, end, right in reversed(marked):
                    reference = reference[:start] + right + reference[end:]
                errors += len(marked)
                corrected += sum(self.is_corrected(post, *error) for error in marked)
                for edit in post.edits:
                    if units(edit.original) != units(edit.replacement):
                        edits += 1
                        on_errors += any(a < edit.end and edit.start < b for a, b, _ in marked)
                noisy.append(post.text)
                outputs.append(post.normalized)
                references.append(reference)
        print(f"mySpellChecker errors corrected: {share(corrected, errors)}")
        print(f"  edits that fall on a marked error: {share(on_errors, edits)}")
        print(f"  BLEU {bleu(noisy, references):.1f} -> {bleu(outputs, references):.1f}")

    def marked_errors(self, item):
        marked = []
        for error in sorted(item["expected_errors"], key=lambda error: error["span"]["start"]):
            start, end = error["span"]["start"], error["span"]["end"]
            if not marked or start >= marked[-1][1]:
                marked.append((start, end, error.get("gold_correction") or ""))
        return marked

    def is_corrected(self, post, start, end, right):
        """Whether the error, with the edits that touch it, now reads as its correction does."""
        touching = [edit for edit in post.edits if edit.start < end and start < edit.end]
        if not touching:
            return False
        first, last = min(start, touching[0].start), max(end, touching[-1].end)
        output = edited_spans(post.text, [(first, last)], touching)[0]
        return units(output) == units(post.text[first:start] + right + post.text[end:last])

    def myanglish(self):
        pairs = json.loads(self.read("myanglish/ptkoo_sentences.json"))[self.part]
        outputs = [self.post(pair["myanglish"]).normalized for pair in pairs]
        golds = [pair["myanmar"] for pair in pairs]
        sides = [
            (Counter(units(a)), Counter(units(b))) for a, b in zip(outputs, golds, strict=True)
        ]
        found = sum((a & b).total() for a, b in sides), sum(b.total() for _, b in sides)
        exact = sum(units(a) == units(b) for a, b in zip(outputs, golds, strict=True))
        print(f"Myanglish sentences exactly right: {share(exact, len(pairs))}")
        print(f"  syllables recovered: {share(*found)}")
        with xopen(self.data.parent / "clean/en.txt.xz", encoding="utf-8") as file:
            english = file.read().splitlines()[::200][self.part]
        edits = (self.post(text).edits for text in english)
        changed = sum(any(edit.analyzer == "myanglish" for edit in found) for found in edits)
        print(f"  English sentences changed when given as Burmese: {share(changed, len(english))}")

    def zawgyi(self):
        pairs = [
            (old, new)
            for names in (
                ("udhr_mya_zawgyi_out", "udhr_mya_unicode_src"),
                ("mmgov_zawgyi_src", "mmgov_unicode_out"),
            )
            for old, new in zip(*(self.lines(f"zawgyi/{n}.txt") for n in names), strict=True)
            if old != new
        ]
        encoding = Normalizer(disable_analyzers=["wordlist", "similarity", "context", "myanglish"])
        posts = [encoding.normalize(old, "my") for old, _ in pairs]
        found = sum(any(edit.analyzer == "zawgyi" for edit in post.edits) for post in posts)
        print(f"Zawgyi lines converted: {share(found, len(pairs))}")
        # The references have misordered marks and look-alikes of their own.
        golds = [encoding.normalize(new, "my").normalized for _, new in pairs]
        for name, outputs in (
            ("stream-norm", [post.normalized for post in posts]),
            ("ICU alone", [zawgyi.to_unicode(old) for old, _ in pairs]),
        ):
            same = sum(units(a) == units(b) for a, b in zip(outputs, golds, strict=True))
            print(f"  {name}: {same} equal the mended reference, BLEU {bleu(outputs, golds):.1f}")
        lines = [line.replace("|", "") for line in self.lines("segmented/mypos_v1_words.txt")]
        suspects = [line.replace(" ", "") for line in lines if zawgyi.is_suspect(line)]
        wrong = sum(any(e.analyzer == "zawgyi" for e in self.post(s).edits) for s in suspects)
        print(f"  Unicode sentences that reach the detector: {share(len(suspects), len(lines))}")
        print(f"  Unicode sentences converted: {wrong}")

    def speed(self):
        lines = self.lines("social/myhatespeech_v1.0.tsv")[self.part]
        texts = ["".join(w.partition("/")[0] for w in s.partition("\t")[0].split()) for s in lines]
        self.timed("Facebook sentences", texts)
        self.timed("Zawgyi lines", self.lines("zawgyi/mmgov_zawgyi_src.txt"))
        pairs = json.loads(self.read("myanglish/ptkoo_sentences.json"))
        self.timed("Myanglish sentences", [pair["myanglish"] for pair in pairs])
        letters = "".join(filter(is_burmese, "".join(texts)))
        for size in (10_000, 100_000):
            self.timed("no spaces", [letters[:size]])

    def timed(self, name, texts):
        normalizer = Normalizer()
        normalizer.normalize("ေကာင္းတယ္ par", "my")
        started = time.process_time()
        changed = sum(bool(normalizer.normalize(text, "my").edits) for text in texts)
        each = 1e6 * (time.process_time() - started) / len(texts)
        length = sum(map(len, texts)) / len(texts)
        print(f"{name}: {each:,.0f} CPU µs a post of {length:,.0f} characters", end="; ")
        print(f"edited {share(changed, len(texts))}")


SCORES = ("syllables", "words", "pairs", "sentences", "clean", "myanglish", "zawgyi", "speed")


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--part", type=click.Choice(list(PARTS)), default="held-out")
@click.argument("names", nargs=-1, type=click.Choice(SCORES))
def main(data, part, names):
    scores = Scores(data, part)
    for name in names or SCORES:
        getattr(scores, name)()


if __name__ == "__main__":
    main()
