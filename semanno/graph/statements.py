"""All that the RDF model can say of each kind of resource. `model` and `dblp` fill in the blanks."""

from semanno.graph.terms import Form

PAPER = Form(
    "base, iri, paper, abstract, keywords, venue, same, pages, people, positions, concepts, subjects",
    """<{iri}>
        a sioc:Post, bibo:AcademicArticle
        dcterms:identifier "{paper.id?}"
        dcterms:title "{paper.title?}"
        dcterms:abstract "{abstract?}"
        schema:keywords "{keywords*}"
        dcterms:issued "{paper.year?}"^^xsd:gYear
        sioc:has_container <{base}venue/{venue?}>
        bibo:doi "{paper.doi?}"
        owl:sameAs <{same*}>
        rdfs:seeAlso <{pages*}>
        dcterms:creator <{base}person/{people*}>
        dblp:hasSignature <{iri}/author/{positions*}>
        sioc:topic {concepts*}
        dcterms:subject {subjects*}""",
)
SIGNATURE = Form(
    "base, paper, position, person",
    """<{paper}/author/{position}>
        a dblp:AuthorSignature
        dblp:signatureOrdinal "{position}"^^xsd:integer
        dblp:signatureCreator <{base}person/{person}>""",
)
ANNOTATION = Form(
    "paper, name, target, topic, scheme, run",
    """<{paper}/topic/{name}>
        a oa:Annotation
        oa:hasTarget <{target}>
        oa:hasBody {topic.iri}
        itsrdf:taConfidence "{topic.score}"^^xsd:double
        semanno:main "{topic.main?}"^^xsd:boolean
        semanno:vocabulary {scheme}
        prov:wasGeneratedBy <{run}>""",
)
EVIDENCE = Form(
    "annotation, numbers",
    """<{annotation}>
        semanno:evidence <{annotation}#span-{numbers+}>""",
)
SPAN = Form(
    "annotation, number, target, field, keyword_index",
    """<{annotation}#span-{number}>
        a oa:SpecificResource
        oa:hasSource <{target}>
        semanno:field {field}
        semanno:keywordIndex "{keyword_index*}"^^xsd:integer
        oa:hasSelector <{annotation}#quote-{number}>, <{annotation}#position-{number}>""",
)
QUOTE = Form(
    "annotation, number, words",
    '''<{annotation}#quote-{number}>
        a oa:TextQuoteSelector
        oa:exact "{words.text}"''',
)
POSITION = Form(
    "annotation, number, words",
    """<{annotation}#position-{number}>
        a oa:TextPositionSelector
        oa:start "{words.start}"^^xsd:integer
        oa:end "{words.end}"^^xsd:integer""",
)
CORRECTED = Form(
    "paper, name",
    """<{paper}>
        semanno:correction <{paper}/correction/{name}>""",
)
CORRECTION = Form(
    "paper, name, correction, scheme",
    '''<{paper}/correction/{name}>
        a semanno:Correction
        semanno:concept {correction.concept}
        semanno:verdict "{correction.verdict}"
        semanno:vocabulary {scheme}
        prov:generatedAtTime "{correction.time}"^^xsd:dateTime
        semanno:corrector "{correction.corrector?}"''',
)
PERSON = Form(
    "base, person, same, dblp_names, scopus_ids, name_based",
    """<{base}person/{person.name}>
        a foaf:Person
        foaf:name "{person.full_name()}"
        owl:sameAs <{same*}>
        semanno:dblpName "{dblp_names*}"
        semanno:scopusAuthorId "{scopus_ids*}"
        semanno:nameBased "{name_based?}"^^xsd:boolean
        foaf:made <{base}paper/{person.publications()*}>
        foaf:knows <{base}person/{person.co_authors()*}>
        foaf:topic_interest {person.interests()*}""",
)
VENUE = Form(
    "base, name, title",
    '''<{base}venue/{name}>
        a sioc:Container
        dcterms:title "{title}"''',
)
RUN = Form(
    "base, run, settings",
    '''<{base}run/{run.id}>
        a prov:Activity
        prov:used {run.scheme.iri}
        semanno:vocabularyDigest "{run.vocabulary_digest}"
        semanno:method "{run.method}"
        semanno:model "{run.model}"
        semanno:setting "{settings*}"''',
)

DBLP_TOPICS = Form(
    "record, concepts, subjects",
    """<{record}>
        sioc:topic {concepts+}
        dcterms:subject {subjects+}""",
)
DBLP_INTERESTS = Form(
    "person, interests",
    """<{person}>
        foaf:topic_interest {interests+}""",
)
DBLP_PUBLICATION = Form(
    "iri, paper, classes, doi, count, people, positions, concepts, subjects",
    """<{iri}>
        a {classes+}
        dblp:title "{paper.title?}"
        dblp:publishedIn "{paper.venue?}"
        dblp:yearOfPublication "{paper.year?}"^^xsd:gYear
        dblp:doi <{doi?}>
        dblp:numberOfCreators "{count}"^^xsd:integer
        dblp:authoredBy <{people*}>
        dblp:hasSignature <{iri}/author/{positions*}>
        sioc:topic {concepts*}
        dcterms:subject {subjects*}""",
)
DBLP_SIGNATURE = Form(
    "paper, position, person, name",
    """<{paper}/author/{position}>
        a dblp:AuthorSignature
        dblp:signatureOrdinal "{position}"^^xsd:integer
        dblp:signatureCreator <{person}>
        dblp:signatureDblpName "{name}"
        dblp:signaturePublication <{paper}>""",
)
DBLP_CREATOR = Form(
    "base, person, orcids, same, interests",
    """<{base}person/{person.name}>
        a dblp:Creator, dblp:Person
        dblp:primaryCreatorName "{person.full_name()}"
        dblp:orcid <{orcids*}>
        owl:sameAs <{same*}>
        foaf:topic_interest {interests*}""",
)
