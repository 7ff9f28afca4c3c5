<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"><title>Query</title>
<entry><id>http://arxiv.org/abs/2101.00001v2</id><title>Café graphs for
  linked data</title><summary>We rank 50\% of R&amp;D graphs. It works.</summary><published>2021-01-01T00:00:00Z</published>
<author><name>Wil van der Berg</name></author><author><name>Zoë Müller</name></author><arxiv:doi>10.5555/one</arxiv:doi><category term="cs.DB"/></entry>
<entry><id>http://arxiv.org/abs/2201.00002v1</id><title>Second paper</title><published>2022-01-01T00:00:00Z</published><author><name>Fei Liu</name></author></entry>
</feed>
