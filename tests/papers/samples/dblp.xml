<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<inproceedings key="conf/made/BergM21"><author>Wil van der Berg 0002</author><author orcid="0000-0002-1825-0097">Zo&euml; M&uuml;ller</author>
<title>Caf&eacute; graphs for <i>linked</i> data</title><year>2021</year><booktitle>MADE</booktitle><ee>https://example.org/1</ee><ee>https://doi.org/10.5555/one</ee></inproceedings>
<article key="journals/made/Liu22"><author>Fei Liu</author><title>Second paper</title><year>2022</year><journal>Invented Letters</journal></article>
<www key="homepages/00/1-2"><author>Wil van der Berg 0002</author><title>Home Page</title></www>
<www key="homepages/00/2"><author>Zoe Miller</author><author>Zo&euml; M&uuml;ller</author><title>Home Page</title></www>
<www key="homepages/00/3" publtype="disambiguation"><author>Fei Liu</author><title>Home Page</title></www>
</dblp>
