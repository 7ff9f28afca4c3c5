"""Invented papers of three plainly different categories."""

import random

from semanno.papers import Paper

SUBJECTS = {
    "Databases": "query optimization, relational databases, transactions, indexes, SQL joins, storage",
    "Oceans": "coral reefs, ocean currents, salinity, marine plankton, sea level, deep water",
    "Security": "access control, malware, encryption keys, intrusion detection, passwords, network attacks",
}
NEW = {
    "Databases": "Faster SQL joins for relational databases",
    "Oceans": "Salinity and plankton near coral reefs",
    "Security": "Malware that steals passwords and encryption keys",
}


def invented(number, *labels):
    draw = random.Random(f"{number}{labels}")
    a, b, c, d = (draw.choice(SUBJECTS[labels[n % len(labels)]].split(", ")) for n in range(4))
    return Paper(
        id=f"{'+'.join(labels)}-{number}",
        title=f"{a.capitalize()} and {b}, part {number}",
        abstract=f"We study {c} in the light of {d}. Our survey relates {a} to {c}.",
        categories=labels,
    )


PAPERS = [invented(number, label) for label in SUBJECTS for number in range(12)]
MIXED = [invented(number, "Databases", "Security") for number in range(12)]
