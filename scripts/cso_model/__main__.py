"""Train the model that ships in semanno/annotate/cso/model.npz. Train the ranker after it.

Usage: python -m scripts.cso_model DATA_FOLDER [--without-second-part]

The network must learn how far to trust the words' evidence on papers that the words were not learnt from.
So the words are learnt from the first part, the network from the second, and the words again from both.
With --without-second-part that last step is left out, and the second part can be tuned on.
"""

import sys
from dataclasses import replace
from pathlib import Path

from scripts.cso_model import corpus
from scripts.cso_model.corpus import Part
from scripts.cso_model.network import examples, main_chances, with_network
from scripts.cso_model.words import learn_words, term_index
from semanno.annotate import Annotator
from semanno.annotate.cso.model import MODEL_FILE


def main(data: Path, *, with_second_part: bool) -> None:
    annotator, papers, off_topic = Annotator("cso"), corpus.corpus(data), corpus.off_topic()
    both, both_off_topic = (each[Part.FIRST] + each[Part.SECOND] for each in (papers, off_topic))
    terms = term_index(annotator, corpus.without_keywords(both))

    # Authors' keywords and titles teach a first model. The main topics that it finds teach a better one.
    guessed = None
    for _ in range(2):
        words = learn_words(annotator, terms, papers[Part.FIRST], off_topic[Part.FIRST], guessed)
        model = with_network(words, examples(annotator, words, papers[Part.SECOND], off_topic[Part.SECOND]))
        all_guessed = main_chances(annotator, model, both)
        guessed = all_guessed[: len(papers[Part.FIRST])]
    if with_second_part:
        words = learn_words(annotator, terms, both, both_off_topic, all_guessed)
        model = replace(words, features=model.features, hidden=model.hidden, output=model.output)
    model.save(MODEL_FILE)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--without-second-part"]):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), with_second_part=len(sys.argv) == 2)
