"""Invented papers by the thousand."""

import json
import random

from semanno.papers import paper_from_record

TOPICS = [
    "linked data",
    "semantic web",
    "neural networks",
    "image segmentation",
    "wireless sensor networks",
    "cryptography",
    "query optimization",
    "recommender systems",
    "machine translation",
    "software testing",
    "sea level rise",
    "drought",
]
FRAMES = ("We study {} for {}.", "Results on {} outdo “{}” in Zürich.", "A survey links {} and {}.")
NAMES = [f"{given} {family}" for given in ("Ada", "Bo", "Chloé", "Dev") for family in ("Quill", "Ng", "Öz")]


def records(count, *, sentences=30):
    """A piece of work has about 400 of them."""
    draw = random.Random(count).sample
    for number in range(count):
        some = draw(TOPICS, 3)
        yield {
            "id": f"p{number}",
            "title": f"On {some[0]}, part {number}",
            "abstract": " ".join(FRAMES[n % 3].format(*draw(some, 2)) for n in range(sentences)),
            "keywords": some[1:],
            "authors": [*draw(NAMES, 2), f"Eve Number{number}"],
            "year": 2000 + number % 25,
            "venue": f"Journal {number % 3}",
            "identifiers": {"arxiv": f"2401.{number:05}"} if number % 2 else {},
            "categories": [some[0]],
        }


def papers(count, **options):
    return list(map(paper_from_record, records(count, **options)))


def saved(path, count, **options):
    path.write_text("".join(json.dumps(record) + "\n" for record in records(count, **options)), "utf-8")
    return path
