def set_up(reader):
    reader.sh("gzip < examples/computing/papers.jsonl > papers.jsonl.gz")
    reader.replacements["zcat"] = "gzip -dc"  # macOS's zcat wants names that end in .Z.
