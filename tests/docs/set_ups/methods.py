def set_up(reader):
    reader.sh("mkdir papers && cp labelled.csv papers.bib papers")
