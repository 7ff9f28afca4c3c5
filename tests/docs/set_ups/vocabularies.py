import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

from pyoxigraph import QueryResultsFormat, RdfFormat, Store, parse, serialize

# Invented, but for the IRI that the page names.
ONTOLOGY = """
@prefix : <http://edamontology.org/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:topic_0003 a owl:Class ; rdfs:label "Topic"@en .
:topic_a a owl:Class ; rdfs:label "Machine learning"@en ; rdfs:subClassOf :topic_0003 .
:topic_b a owl:Class ; rdfs:label "Genetics"@en ; rdfs:subClassOf :topic_0003 .
"""


def set_up(reader):
    store = Store()
    store.load(ONTOLOGY, RdfFormat.TURTLE)
    serialize(parse(ONTOLOGY, RdfFormat.TURTLE), "EDAM.owl", RdfFormat.RDF_XML)

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(200)
            self.end_headers()
            self.wfile.write(store.query(form["query"][0]).serialize(format=QueryResultsFormat.JSON))

    server = reader.cleanup.enter_context(HTTPServer(("127.0.0.1", 0), Endpoint))
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    reader.cleanup.callback(server.shutdown)
    reader.replacements["https://example.org"] = f"http://127.0.0.1:{server.server_port}"
