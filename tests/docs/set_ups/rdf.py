def set_up(reader):
    reader.sh("semanno add papers.bib")
