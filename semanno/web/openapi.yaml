openapi: 3.1.0
info:
  title: semanno
  version: "1"
  description: Topics for research papers. SPARQL is at `sparql`, by the SPARQL 1.1 Protocol.
servers:
  - url: .
paths:
  /api/annotate:
    post:
      operationId: annotate
      summary: The topics of one paper. Nothing is stored.
      parameters: &selection
        - &vocab
          name: vocab
          in: query
          description: A vocabulary's name. With several, each topic names its `vocabulary`.
          schema: &names {type: array, items: {type: string}}
        - &count
          name: top
          in: query
          description: This many topics of each vocabulary, whatever their scores.
          schema: &top {type: integer, minimum: 1, maximum: 1000}
        - &least {name: min_score, in: query, schema: &score {type: number, minimum: 0, maximum: 1}}
        - &broader {name: broader, in: query, description: Which super-topics., schema: {enum: [fitting, direct, all, none]}}
        - &branch
          name: branch
          in: query
          description: Only topics under this label or IRI.
          schema: {type: string, maxLength: 500}
      requestBody: &paper
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Paper"}}
      responses:
        "200":
          description: The paper's topics, best first.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Annotated"}}
        "400": &invalid {$ref: "#/components/responses/Invalid"}
        "403": &forbidden {$ref: "#/components/responses/Forbidden"}
        "404": &unknown {$ref: "#/components/responses/Unknown"}
        "413": &tooLarge {$ref: "#/components/responses/TooLarge"}
        "415": &notJson {$ref: "#/components/responses/NotJson"}
        "503": &unavailable {$ref: "#/components/responses/Unavailable"}
  /api/annotate-batch:
    post:
      operationId: annotateBatch
      summary: The topics of many papers. Nothing is stored.
      parameters: *selection
      requestBody: &batch
        required: true
        content:
          application/json:
            schema: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Paper"}}
      responses:
        "200":
          description: One result for each paper, in order.
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Annotated"}}}
        "400": *invalid
        "403": *forbidden
        "404": *unknown
        "413": *tooLarge
        "415": *notJson
        "503": *unavailable
  /api/papers:
    post:
      operationId: addPapers
      summary: Annotate papers and add them to the collection. In public mode this needs the secret.
      security: [{}, {secret: []}]
      parameters:
        - *vocab
        - *count
        - *least
        - *broader
        - *branch
        - {name: categories, in: query, description: Also classify with these., schema: *names}
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: array, items: {$ref: "#/components/schemas/Paper"}}
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: array, items: {type: string, format: binary}}
      responses:
        "200":
          description: What was stored. Records of a file that could not be read are in `problems`.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Added"}}
        "400": *invalid
        "401": &needsSecret {$ref: "#/components/responses/NeedsSecret"}
        "403": *forbidden
        "404": *unknown
        "413": *tooLarge
        "415": *notJson
        "503": *unavailable
  /api/vocabularies:
    get:
      operationId: vocabularies
      summary: The names that `vocab` takes, each with its scheme's IRI, title, version, credit and licence.
      responses: &named
        "200":
          description: One object for each name.
          content:
            application/json:
              schema: {type: array, items: {type: object, required: [name], properties: {name: {type: string}}}}
        "403": *forbidden
        "503": *unavailable
  /api/categories:
    get:
      operationId: categories
      summary: The trained classifiers, each with the `iri` and `label` of its `categories`.
      responses: *named
  /api/categories/{name}/predict:
    parameters: &classifier
      - {name: name, in: path, required: true, schema: {type: string}}
    post:
      operationId: predict
      summary: The categories of one paper. Nothing is stored.
      requestBody: *paper
      responses:
        "200":
          description: The chosen categories, and a score for every category.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Prediction"}}
        "400": *invalid
        "403": *forbidden
        "404": *unknown
        "413": *tooLarge
        "415": *notJson
        "503": *unavailable
  /api/categories/{name}/predict-batch:
    parameters: *classifier
    post:
      operationId: predictBatch
      summary: The categories of many papers. Nothing is stored.
      requestBody: *batch
      responses:
        "200":
          description: One result for each paper, in order.
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Prediction"}}}
        "400": *invalid
        "403": *forbidden
        "404": *unknown
        "413": *tooLarge
        "415": *notJson
        "503": *unavailable
  /v1/:
    get:
      operationId: annifInfo
      summary: "Annif's API: the service's title and version."
      responses:
        "200":
          description: About the service.
          content:
            application/json:
              schema: {type: object, properties: {title: {type: string}, version: {type: string}}}
        "403": *forbidden
  /v1/projects:
    get:
      operationId: annifProjects
      summary: "Annif's API: one project for each vocabulary."
      responses:
        "200":
          description: The projects.
          content:
            application/json:
              schema:
                type: object
                properties:
                  projects: {type: array, items: {$ref: "#/components/schemas/Project"}}
        "403": *forbidden
        "503": *unavailable
  /v1/projects/{name}:
    parameters: &project
      - {name: name, in: path, required: true, schema: {type: string}, example: cso}
    get:
      operationId: annifProject
      summary: "Annif's API: one project."
      responses:
        "200":
          description: The project.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Project"}}
        "403": *forbidden
        "404": *unknown
        "503": *unavailable
  /v1/projects/{name}/suggest:
    parameters: *project
    post:
      operationId: annifSuggest
      summary: "Annif's API: the topics of a text."
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [text]
              properties: {text: {type: string}, limit: *top, threshold: *score, language: {type: string}}
      responses:
        "200":
          description: The best `limit` topics (10 by default) that reach `threshold`.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Suggestions"}}
        "400": *invalid
        "403": *forbidden
        "404": *unknown
        "413": *tooLarge
        "503": *unavailable
  /v1/projects/{name}/suggest-batch:
    parameters: *project
    post:
      operationId: annifSuggestBatch
      summary: "Annif's API: the topics of many texts."
      parameters:
        - {name: limit, in: query, schema: *top}
        - {name: threshold, in: query, schema: *score}
        - {name: language, in: query, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [documents]
              properties:
                documents:
                  type: array
                  maxItems: 1000
                  items:
                    type: object
                    required: [text]
                    properties: {text: {type: string}, document_id: &optional {type: [string, "null"]}}
      responses:
        "200":
          description: One result for each document, in order.
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Suggestions"}}}
        "400": *invalid
        "403": *forbidden
        "404": *unknown
        "413": *tooLarge
        "415": *notJson
        "503": *unavailable
components:
  securitySchemes:
    secret: {type: http, scheme: bearer}
  responses:
    Invalid:
      description: A parameter or a paper cannot be read.
      content: &problem
        application/problem+json: &problemBody {schema: {$ref: "#/components/schemas/Problem"}}
    NeedsSecret: {description: The secret is missing or wrong., content: *problem}
    Forbidden: {description: "The service is private, or read-only.", content: *problem}
    Unknown: {description: No vocabulary or classifier has this name., content: *problem}
    TooLarge:
      description: Too many papers or bytes. Past twice the size of an upload, the answer is plain text.
      content: {application/problem+json: *problemBody, text/plain: {schema: {type: string}}}
    NotJson: {description: The body has another media type., content: *problem}
    Unavailable: {description: The workspace cannot be used now., content: *problem}
  schemas:
    Problem:
      description: What went wrong, and what to do.
      type: object
      required: [title, status, detail]
      properties: {title: {type: string}, status: {type: integer}, detail: {type: string}}
    Paper:
      description: A record as `semanno read` prints it. It needs a title, an abstract, keywords or `text`.
      type: object
      properties:
        id: {type: [string, integer, "null"]}
        text: {type: [string, "null"], description: "Read where there is no abstract. Without a title, it gives both."}
        title: *optional
        abstract: *optional
        keywords: {type: [array, string, "null"], items: *optional}
        authors:
          type: [array, string, "null"]
          items:
            type: [string, object, "null"]
            properties: {name: *optional, given: *optional, family: *optional, orcid: *optional}
        year: {type: [number, string, "null"]}
        venue: *optional
        doi: *optional
      examples:
        - {title: Ontology matching for linked data}
    Annotated:
      type: object
      required: [id, title, topics, broader]
      properties:
        id: {type: string}
        title: {type: string}
        topics:
          type: array
          items:
            type: object
            required: [iri, label, score, evidence]
            properties:
              iri: {type: string}
              label: {type: string}
              score: *score
              vocabulary: {type: string, description: Only when several were asked for.}
              named: {type: boolean, description: Whether the paper uses one of the topic's labels.}
              main: {type: boolean, description: Whether it is among the leading topics that say what the paper is about.}
              evidence:
                type: array
                items:
                  type: object
                  required: [field, start, end, text]
                  properties:
                    field: {enum: [title, abstract, keywords]}
                    start: {type: integer}
                    end: {type: integer}
                    text: {type: string}
                    index: {type: integer, description: "Which keyword, from 0."}
        broader:
          type: array
          items: {type: object, required: [iri, label], properties: {iri: {type: string}, label: {type: string}}}
    Prediction:
      type: object
      required: [id, title, categories, scores]
      properties:
        id: {type: string}
        title: {type: string}
        categories:
          type: array
          items:
            type: object
            required: [label, score]
            properties: {label: {type: string}, score: {type: number}, terms: {type: array}}
        scores: {type: object, additionalProperties: {type: number}}
        flagged: {type: boolean, description: Whether it fits no category well.}
    Added:
      type: object
      required: [added, updated, unchanged, shared_ids, problems]
      properties:
        added: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        annotated_again: {type: integer}
        shared_ids:
          description: Ids that a different paper already had. Both papers are kept.
          type: array
          items: {type: string}
        problems:
          type: array
          items:
            type: object
            properties:
              file: {type: string}
              place: {type: string}
              message: {type: string}
              skipped: {type: boolean}
    Project:
      type: object
      required: [project_id, name, language]
      properties: {project_id: {type: string}, name: {type: string}, language: {type: string}}
    Suggestions:
      type: object
      required: [results]
      properties:
        document_id: *optional
        results:
          type: array
          items:
            type: object
            required: [uri, label, score]
            properties: {uri: {type: string}, label: {type: string}, notation: *optional, score: *score}
