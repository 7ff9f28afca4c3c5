import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pyoxigraph

from semanno.papers import paper_from_record
from semanno.review import Conference, Decisions
from semanno.review.publications import fetch_publications
from semanno.review.records import Reviewer, Upload

_PEOPLE = [
    ("1/1", "Wei Zhou", "Wei Zhou 0001"),
    ("1/2", "Wei Zhou", "Wei Zhou 0002"),
    ("2/1", "Otto Brandt", "Otto Brandt"),
]


@contextmanager
def dblp_stand_in(may_answer=None):
    """Its address, and the queries that it has had. It waits for the event `may_answer`."""
    store, queries = pyoxigraph.Store(), []
    for pid, name, signed in _PEOPLE:
        store.load(
            f"""PREFIX : <https://dblp.org/rdf/schema#> PREFIX who: <https://dblp.org/pid/{pid}>
            who: :creatorName "{name}" .
            <https://dblp.org/rec/conf/x/{pid}> :title "Quantum Circuits {pid}" ; :authoredBy who: ;
              :hasSignature [ a :AuthorSignature ; :signatureOrdinal 1 ;
                :signatureDblpName "{signed}" ; :signatureCreator who: ] .""",
            pyoxigraph.RdfFormat.TURTLE,
        )

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            queries.extend(parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["query"])
            if may_answer:
                may_answer.wait(30)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(store.query(queries[-1]).serialize(format=pyoxigraph.QueryResultsFormat.JSON))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", queries
        server.shutdown()


def titles(conference):
    return [[paper.title for paper in reviewer.papers] for reviewer in conference.reviewers]


def test_dblp_hears_only_names_and_pids_and_the_chair_settles_homonyms():
    members = [
        Reviewer(id="secret1", name="Wei Zhou", email="secret@fir.edu", affiliation="Secret Lab"),
        Reviewer(id="secret2", name="Secret Brandt", dblp_pid="2/1"),
        Reviewer(id="secret3", name='Al "} Fry\\'),
    ]
    with dblp_stand_in() as (url, queries):
        uploads = [Upload(name="pc", reviewers=members), fetch_publications(members, endpoint=url)]
    assert "secret" not in "".join(queries).lower()
    conference = Conference(uploads)
    assert not conference.problems
    assert titles(conference) == [[], ["Quantum Circuits 2/1"], []]
    assert [doubt.name for doubt in conference.doubts] == ["Wei Zhou 0001", "Wei Zhou 0002"]
    settled = Conference(uploads, Decisions(identities={"secret1": {"1/2": True, "1/1": False}}))
    assert titles(settled)[0] == ["Quantum Circuits 1/2"]


def test_a_bibliography_is_matched_by_orcid_or_full_name_but_not_by_initials():
    orcid, other = "0000-0002-1825-0097", "0000-0001-5109-3700"
    authors = {
        "renamed": {"name": "Mia Berg", "orcid": orcid},
        "spelt": "OEST, Mia",
        "initial": "M. Öst",
        "namesake": {"name": "Mia Öst", "orcid": other},
    }
    papers = [paper_from_record({"title": title, "authors": [author]}) for title, author in authors.items()]
    member = Reviewer(id="r", name="Mia Öst", orcid=orcid)
    conference = Conference([Upload(name="f", reviewers=[member], publications=papers)])
    assert titles(conference) == [["renamed", "spelt"]]
    assert [doubt.name for doubt in conference.doubts] == ["M. Öst"]
